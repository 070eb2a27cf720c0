"""Good tiers, without proof, for a question with too many answers to search."""

from collections.abc import Iterator
from itertools import chain

from common.arrays import Ints
from surveys.hierarchy.fit import explained

MAX_SWEEPS = 4


def improve_tiers(matrix: Ints, supporters: Ints, tiers: list[list[int]], least_gain: float) -> list[list[int]]:
    value = explained(tiers, matrix, supporters)
    for _ in range(MAX_SWEEPS):
        before = value
        for answer in range(len(matrix)):
            for changed in chain(_moves(tiers, answer), _merges(tiers, answer)):
                if (new_value := explained(changed, matrix, supporters)) > value + least_gain:
                    tiers, value = changed, new_value
        if value == before:
            break
    return tiers


def _moves(tiers: list[list[int]], answer: int) -> Iterator[list[list[int]]]:
    """The answer in each other tier, and alone between each two."""
    rest = [others for tier in tiers if (others := [other for other in tier if other != answer])]
    for level, tier in enumerate(rest):
        yield [*rest[:level], [answer], *rest[level:]]
        yield [*rest[:level], [*tier, answer], *rest[level + 1 :]]
    yield [*rest, [answer]]


def _merges(tiers: list[list[int]], answer: int) -> Iterator[list[list[int]]]:
    """The answer's tier joined with those next below. Many answers may fit one tier where no two of them do."""
    start = next(level for level, tier in enumerate(tiers) if answer in tier)
    for end in range(start + 2, len(tiers) + 1):
        yield [*tiers[:start], list(chain(*tiers[start:end])), *tiers[end:]]
