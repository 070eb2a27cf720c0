"""One question's result, as every screen shows it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import orjson

from surveys.board import Board
from surveys.explanation import VERDICTS, explain
from surveys.hierarchy import Hierarchy


@dataclass(frozen=True)
class Tally:
    """The first step of the reveal. Nothing in it, not even its order, hints at the hierarchy."""

    counts: dict[str, int]  # every answer's supporters, most first
    common: list[str]  # what one or two people typed is left out, unless there is little else
    plurality: tuple[str, ...]
    dont_know: int


@dataclass(frozen=True)
class Result:
    hierarchy: Hierarchy
    right_answer: str  # as the teacher typed it
    right_label: str | None  # the answer that it is grouped with, if anyone gave it
    aliases: dict[str, str]  # the label of each answer that is counted under another text

    @classmethod
    def of(cls, board: Board, algorithm: str, right_answer: str) -> Self:
        from surveys.hierarchy.ranking import rank

        right_label = board.label_of(right_answer) if right_answer else None
        aliases = {text: label for text, label in board.answer_labels().items() if text != label}
        return cls(rank(board.grouped_responses(), algorithm), right_answer, right_label, aliases)

    @classmethod
    def from_json(cls, text: str) -> Self:
        hierarchy, *others = orjson.loads(text)
        return cls(Hierarchy.from_json(hierarchy), *others)

    def to_json(self) -> str:
        return orjson.dumps([self.hierarchy, self.right_answer, self.right_label, self.aliases]).decode()

    @cached_property
    def tally(self) -> Tally:
        found = self.hierarchy
        counts = dict(sorted({**found.supporters, **found.rare}.items(), key=lambda item: (-item[1], item[0])))
        common = [answer for answer in counts if answer in found.supporters]
        return Tally(counts, common if len(common) > 1 else list(counts), found.plurality, found.dont_know)

    @property
    def is_ranked(self) -> bool:
        return self.hierarchy.shortfall is None

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.hierarchy.verdict])

    @property
    def explanation(self) -> str:
        return explain(self.hierarchy)

    def label_of(self, answer: str) -> str | None:
        """What a student's answer is counted as. None where it is hidden, or says that they do not know."""
        label = self.aliases.get(answer, answer)
        return label if label in self.tally.counts else None

    def rank_of(self, label: str | None) -> int | None:
        return self.hierarchy.rank_of(label) if label and self.is_ranked else None

    @property
    def last_rank(self) -> int:
        return max((self.rank_of(answer) or 0 for answer in self.hierarchy.answers), default=0)

    @property
    def misses_right_answer(self) -> bool:
        """Whether people answered, and no group has the right answer's spelling."""
        return bool(self.right_answer and self.hierarchy.plurality and not self.right_label)

    @property
    def plurality_is_right(self) -> bool:
        """A tie is not a right answer, here or for the hierarchy."""
        return self.hierarchy.plurality == (self.right_label,)

    @property
    def hierarchy_is_right(self) -> bool:
        """With too little to rank, the most given answer stands."""
        return self.hierarchy.top == (self.right_label,) if self.is_ranked else self.plurality_is_right
