"""Groups of answers, and their labels."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    """One answer: how often each of its texts was given, and whether the teacher has settled it."""

    counts: Mapping[str, int]
    settled: bool = False

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def label(self) -> str:
        return label_for(self.counts)


def label_for(counts: Mapping[str, int]) -> str:
    """The most common spelling; of equally common ones, the shortest."""
    if len(counts) == 1:
        return next(iter(counts)).strip()
    spellings: Counter[str] = Counter()
    for text, count in counts.items():
        spellings[text.strip()] += count
    return min(spellings, key=lambda text: (-spellings[text], len(text), text))


def group_by(given: Mapping[str, int], key: Callable[[str], str]) -> list[Group]:
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for text, count in given.items():
        counts[key(text)][text] = count
    return [Group(each) for each in counts.values()]
