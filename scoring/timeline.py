"""How a post's raw share moved, in steps too coarse to give away any one vote."""

from collections.abc import Iterable
from dataclasses import dataclass

MAX_STEPS = 32


@dataclass(frozen=True)
class Step:
    """The tally just after one event."""

    event: int
    upvotes: int
    votes: int


def steps(events: Iterable[tuple[int, int, int]], min_voters: int) -> list[Step]:
    """`events` holds the id, member and value of each vote on the post. Each step takes in `min_voters` or more."""
    standing: dict[int, int] = {}
    since_last: set[int] = set()
    found: list[Step] = []
    upvotes = votes = 0
    for event, member, value in events:
        old, standing[member] = standing.get(member, 0), value
        if value == old:
            continue
        upvotes, votes, latest = upvotes + (value > 0) - (old > 0), votes + abs(value) - abs(old), event
        since_last.add(member)
        if len(since_last) >= min_voters:
            found.append(Step(event, upvotes, votes))
            since_last.clear()
    if found and since_last:
        # The present tally is public, so the few votes after the last step could be had by subtraction.
        found[-1] = Step(latest, upvotes, votes)
    stride = -(-len(found) // MAX_STEPS) or 1
    return [step for step in found[::-stride][::-1] if step.votes]
