"""A question's groups: the ones that its teachers settled, and all other texts grouped by spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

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


@dataclass(frozen=True)
class Group:
    label: str
    counts: dict[str, int]  # how often each text was given, as an answer or a prediction; most first
    supporters: int
    settled: Settled | None

    @property
    def predictions(self) -> int:
        return sum(self.counts.values()) - self.supporters

    @property
    def is_hidden(self) -> bool:
        return bool(self.settled and self.settled.is_hidden)


class Board:
    def __init__(self, responses: Sequence[Response], settled: Sequence[Settled]) -> None:
        self.responses, self.settled = responses, settled
        # An exact text outranks a spelling, so that two spellings of one answer can be kept apart.
        self._by_text = {text: index for index, each in enumerate(settled) for text in (*each.texts, each.label)}
        self._by_spelling = {spelling_key(text): index for text, index in reversed(self._by_text.items())}

        answers = Counter(answer for answer, _predictions in responses if answer)
        texts = answers + Counter(text for _answer, predictions in responses for text in predictions)
        homes: defaultdict[int | str, dict[str, int]] = defaultdict(dict)
        for text, count in texts.most_common():
            homes[self._home(text)][text] = count
        self._groups = {home: self._group(home, counts, answers) for home, counts in homes.items()}
        self.groups = sorted(self._groups.values(), key=lambda each: (-each.supporters, -each.predictions, each.label))

    def _home(self, text: str) -> int | str:
        """The index of a settled group, or else the spelling's key."""
        if text in self._by_text:
            return self._by_text[text]
        key = spelling_key(text)
        return self._by_spelling.get(key, key)

    def _group(self, home: int | str, counts: dict[str, int], answers: Counter[str]) -> Group:
        settled = self.settled[home] if isinstance(home, int) else None
        label = settled.label if settled else grouping.Group(counts).label
        return Group(label, counts, sum(answers[text] for text in counts), settled)

    def group_of(self, text: str) -> Group | None:
        """Found by its label or by any spelling of one of its texts."""
        return self._groups.get(self._home(text))

    def label_of(self, text: str) -> str | None:
        """None for a text that is hidden, or that nobody gave."""
        group = self.group_of(text)
        return group.label if group and not group.is_hidden else None

    def grouped_responses(self) -> Iterator[Response]:
        """What is ranked. A hidden answer takes its whole response out, and a hidden prediction only itself."""
        labels = {text: group.label for group in self.groups if not group.is_hidden for text in group.counts}
        for answer, predictions in self.responses:
            if answer is None or answer in labels:
                yield Response(answer and labels[answer], {labels[text] for text in predictions if text in labels})

    def replacing(self, old: Iterable[Group], new: Sequence[Settled]) -> list[Settled]:
        """The settled groups after an edit. One that nobody's text is left in gives way to a new one of its name."""
        gone = {group.label for group in old} | {each.label for each in new}
        return [*(each for each in self.settled if each.label not in gone), *new]
