"""Chooses which replies of a thread fit on one page, and in what order."""

import heapq
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

SortKey = tuple[float, int]

ORDERS: dict[str, Callable[[int, float], SortKey]] = {
    "best": lambda post, rank: (-rank, post),
    "new": lambda post, rank: (0, -post),
    "old": lambda post, rank: (0, post),
}
PAGE_POSTS = 60
PAGE_DEPTH = 8


@dataclass
class Branch:
    """A post with the replies to it that are shown. `more` counts the direct replies that follow them."""

    post: int
    replies: list["Branch"] = field(default_factory=list)
    more: int = 0
    resume_after: SortKey | None = None

    def below(self) -> Iterator["Branch"]:
        for reply in self.replies:
            yield reply
            yield from reply.below()


def outline(rows: Iterable[tuple[int, int, float, bool]], focus: int, order: str, after: SortKey | None) -> Branch:
    """`rows` holds each reply's id, parent, rank and whether it is visible."""
    replies = _Replies(rows, ORDERS[order])
    root = Branch(focus)
    start = bisect_right(replies.to(focus), after, key=lambda entry: entry[0]) if after else 0
    root.more = len(replies.to(focus)) - start

    # Cheapest first: a step down or along costs more the deeper it is, so that no one branch fills the page.
    waiting = [(0, focus, start, 1, root)] if root.more else []
    for _count in range(PAGE_POSTS):
        if not waiting:
            break
        cost, _post, position, depth, parent = heapq.heappop(waiting)
        parent.resume_after, post = replies.to(parent.post)[position]
        branch = Branch(post, more=len(replies.to(post)))
        parent.replies.append(branch)
        parent.more -= 1
        if parent.more:
            heapq.heappush(waiting, (cost + 2 * depth - 1, parent.post, position + 1, depth, parent))
        if branch.more and depth < PAGE_DEPTH:
            heapq.heappush(waiting, (cost + 2, post, 0, depth + 1, branch))
    return root


class _Replies:
    """A withdrawn reply is left out unless there is a visible one below it."""

    def __init__(self, rows: Iterable[tuple[int, int, float, bool]], key: Callable[[int, float], SortKey]) -> None:
        self.key = key
        self.children: dict[int, list[tuple[int, float, bool]]] = defaultdict(list)
        self.sorted: dict[int, list[tuple[SortKey, int]]] = {}
        for post, parent, rank, is_visible in rows:
            self.children[parent].append((post, rank, is_visible))

    def to(self, parent: int) -> list[tuple[SortKey, int]]:
        if parent not in self.sorted:
            self.sorted[parent] = sorted(
                (self.key(post, rank), post)
                for post, rank, is_visible in self.children.get(parent, ())
                if is_visible or self.to(post)
            )
        return self.sorted[parent]
