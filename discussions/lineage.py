"""Where a post sits in its thread, and the one rule for what a member has considered."""

from collections.abc import Iterable
from functools import lru_cache

Ancestors = tuple[int, ...]


@lru_cache(maxsize=20_000)
def ancestors_in(path: str) -> Ancestors:
    return tuple(map(int, path.split("/")[:-1]))


def path_below(parent_path: str, parent_id: int) -> str:
    return f"{parent_path}{parent_id}/"


def considered(voted: Iterable[tuple[int, str]]) -> dict[int, Ancestors]:
    """Given the id and path of each post with a standing vote: those posts and all above them, with their ancestors."""
    found: dict[int, Ancestors] = {}
    for post, path in voted:
        above = ancestors_in(path)
        while post not in found:
            found[post] = above
            if above:
                post, above = above[-1], above[:-1]
    return found
