"""What ranking one question takes and gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

MIN_PEOPLE = 8


class Response(NamedTuple):
    answer: str | None  # None is "I don't know"
    predictions: Collection[str] = ()


class Verdict(StrEnum):
    AGREES = "agrees"
    OVERRULES = "clearly_overrules"
    TOO_CLOSE = "too_close"
    TOO_LITTLE = "too_little"


class Shortfall(StrEnum):
    """Why there is too little to rank."""

    FEW_PEOPLE = "few_people"
    FEW_ANSWERS = "few_answers"
    NO_PREDICTIONS = "no_predictions"


@dataclass(frozen=True)
class Comparison:
    """The top answer against the most given one or, where that is on top, against the next in rank."""

    answer: str
    rival: str
    foresaw_rival: int  # supporters of the answer who predicted the rival
    foreseen_by_rival: int  # supporters of the rival who predicted the answer


@dataclass(frozen=True)
class Hierarchy:
    algorithm: str
    respondents: int
    dont_know: int
    tiers: tuple[tuple[str, ...], ...]  # from the top down; the default algorithm has one answer in each
    top: tuple[str, ...]  # several in a tie or a shared tier
    supporters: Mapping[str, int]  # of the ranked answers, in rank order
    rare: Mapping[str, int]  # supporters of the answers too rare to rank, most first
    matrix: tuple[tuple[int, ...], ...]  # [answer][prediction] in rank order; the diagonal is who predicted their own
    lack_of_fit: float
    optimal: bool  # False where the search stopped at its limit with the best that it had found
    plurality: tuple[str, ...]  # several in a tie
    surprisingly_popular: str | None
    top_shares: Mapping[str, float]  # how often each ranked answer came out on top in resamples; empty with a shortfall
    comparison: Comparison | None
    shortfall: Shortfall | None
    verdict: Verdict

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Gives the fields back the types that JSON lacks."""
        typed: dict[str, Any] = {
            **{name: tuple(fields[name]) for name in ("top", "plurality")},
            **{name: tuple(map(tuple, fields[name])) for name in ("tiers", "matrix")},
            "comparison": fields["comparison"] and Comparison(**fields["comparison"]),
            "shortfall": fields["shortfall"] and Shortfall(fields["shortfall"]),
            "verdict": Verdict(fields["verdict"]),
        }
        return cls(**fields | typed)

    @property
    def answers(self) -> tuple[str, ...]:
        """The ranked answers, from the top down."""
        return tuple(self.supporters)

    @property
    def picture(self) -> tuple[tuple[int, ...], ...]:
        """The matrix as it is drawn, with supporters on the diagonal."""
        return tuple(
            (*row[:index], supporters, *row[index + 1 :])
            for index, (row, supporters) in enumerate(zip(self.matrix, self.supporters.values(), strict=True))
        )

    def rank_of(self, answer: str) -> int | None:
        """Counted from 1, which all of a tie for the top share. None for an answer that is not ranked."""
        if answer in self.top:
            return 1
        lower = [tier for tier in self.tiers if tier[0] not in self.top]
        return next((rank for rank, tier in enumerate(lower, 2) if answer in tier), None)
