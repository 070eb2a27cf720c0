from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from discussions import lineage


class Cast(NamedTuple):
    post: int
    path: str
    value: int
    moment: int


class VotingRecord:
    """One member's vote events in one thread, oldest first."""

    def __init__(self, events: Iterable[tuple[int, str, int, int]] = ()) -> None:
        self.events = list(events)
        self.standing = {post: value for post, _path, value, _moment in self.events}

    def followed_by(self, casts: Iterable[Cast]) -> "VotingRecord":
        return VotingRecord([*self.events, *casts])

    def vote_on(self, post: int) -> int:
        return self.standing.get(post, 0)

    def informed_vote(self, target: int, reply: int) -> int:
        """The vote on `target`, if the member has considered `reply`."""
        return self.standing.get(target, 0) if reply in self.considered else 0

    def vote_when_posted(self, target: int, reply: int) -> int:
        """The vote on `target` that stood when `reply` was posted."""
        for _post, _path, value, moment in reversed(self._by_post[target]):
            if moment < reply:
                return value
        return 0

    @cached_property
    def voted(self) -> dict[int, str]:
        """The path of each post with a standing vote."""
        return {post: path for post, path, _value, _moment in self.events if self.standing[post]}

    @cached_property
    def considered(self) -> dict[int, lineage.Ancestors]:
        return lineage.considered(self.voted.items())

    @cached_property
    def _by_post(self) -> dict[int, list[tuple[int, str, int, int]]]:
        by_post = defaultdict(list)
        for event in self.events:
            by_post[event[0]].append(event)
        return by_post
