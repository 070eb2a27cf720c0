"""A question's groups: the ones that its teachers settled, and all other texts grouped by spelling."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from surveys import grouping
from surveys.hierarchy import Response

spelling_key = lru_cache(maxsize=20_000)(grouping.spelling_key)


@dataclass(frozen=True)
class Settled:
    """A group that a teacher has edited. It keeps its label, whatever is typed later."""

    label: str
    texts: list[str]
    is_hidden: bool = False
    merged_at: float | None = None  # answers first given after this time may fall into it by meaning


class Group(NamedTuple):
    label: str
    counts: dict[str, int]  # how often each text was given, as an answer or a prediction; most first
    supporters: int
    predictions: int
    settled: Settled | None

    @property
    def is_hidden(self) -> bool:
        return bool(self.settled and self.settled.is_hidden)


class Typed:
    """What a class typed, grouped by spelling alone. It is most of a board's cost, and outlasts the teacher's edits."""

    def __init__(self, responses: Sequence[tuple[Response, int]]) -> None:
        """Each response comes with the number of people who gave it."""
        self.responses = responses
        self._answers: dict[str, int] = {}
        given: dict[str, int] = {}
        for (answer, predictions), people in responses:
            if answer:
                self._answers[answer] = self._answers.get(answer, 0) + people
            for text in (answer, *predictions) if answer else predictions:
                given[text] = given.get(text, 0) + people
        spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for text, count in given.items():
            spellings[spelling_key(text)][text] = count
        groups = [(key, self.group(counts)) for key, counts in spellings.items()]
        self.by_spelling = dict(sorted(groups, key=lambda item: _place(item[1])))

    def group(self, counts: dict[str, int], settled: Settled | None = None) -> Group:
        if len(counts) > 1:
            counts = dict(Counter(counts).most_common())
        label = settled.label if settled else grouping.label_for(counts)
        supporters = sum(map(self._answers.get, counts, repeat(0)))
        return Group(label, counts, supporters, sum(counts.values()) - supporters, settled)


class Board:
    def __init__(self, typed: Typed, settled: Sequence[Settled]) -> None:
        self._typed, self._settled = typed, settled
        # An exact text outranks a spelling, so that two spellings of one answer can be kept apart.
        self._by_text = {text: index for index, each in enumerate(settled) for text in (*each.texts, each.label)}
        self._by_spelling = {spelling_key(text): index for text, index in reversed(self._by_text.items())}

        self.groups: list[Group] = []
        taken: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for key, group in typed.by_spelling.items():
            if key in self._by_spelling:
                for text, count in group.counts.items():
                    taken[self._by_text.get(text, self._by_spelling[key])][text] = count
            else:
                self.groups.append(group)
        self._edited = {index: typed.group(counts, settled[index]) for index, counts in taken.items()}
        for group in self._edited.values():
            insort(self.groups, group, key=_place)

    @property
    def has_hidden(self) -> bool:
        return any(group.is_hidden for group in self._edited.values())

    def search(self, wanted: str) -> list[Group]:
        """The groups with these letters in their label or one of their texts."""
        if not (wanted := wanted.strip().casefold()):
            return self.groups
        return [group for group in self.groups if wanted in "\n".join([group.label, *group.counts]).casefold()]

    def group_of(self, text: str) -> Group | None:
        """Found by its label or by any spelling of one of its texts."""
        if text in self._by_text:
            return self._edited.get(self._by_text[text])
        if (key := spelling_key(text)) in self._by_spelling:
            return self._edited.get(self._by_spelling[key])
        return self._typed.by_spelling.get(key)

    def label_of(self, text: str) -> str | None:
        """None for a text that is hidden, or that nobody gave."""
        group = self.group_of(text)
        return group.label if group and not group.is_hidden else None

    def answer_labels(self) -> Mapping[str, str]:
        """The label of each text that may have been given as an answer, unless it is hidden."""
        shown = (group for group in self.groups if group.supporters and not group.is_hidden)
        return {text: group.label for group in shown for text in group.counts}

    def grouped_responses(self) -> Iterator[Response]:
        """What is ranked. A hidden answer takes its whole response out, and a hidden prediction only itself."""
        labels = self.answer_labels()
        for (answer, predictions), people in self._typed.responses:
            if answer is None or answer in labels:
                predicted = frozenset([labels[text] for text in predictions if text in labels])
                yield from repeat(Response(answer and labels[answer], predicted), people)

    def replacing(self, old: Iterable[Group], new: Sequence[Settled]) -> list[Settled]:
        """The settled groups after an edit. One that nobody's text is left in gives way to a new one of its name."""
        gone = {group.label for group in old} | {each.label for each in new}
        return [*(each for each in self._settled if each.label not in gone), *new]


def _place(group: Group) -> tuple[int, int, str]:
    return -group.supporters, -group.predictions, group.label
