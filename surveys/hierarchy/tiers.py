"""The variant: answers may share a tier."""

from typing import NamedTuple

import numpy as np

from common.arrays import Floats, Ints
from surveys.hierarchy.fit import explained, tier_matrix, weights
from surveys.hierarchy.local_search import improve_tiers
from surveys.hierarchy.order import Order, best_order
from surveys.hierarchy.sets import listed, members

MAX_SEARCHED = 12  # the bounds take 3ⁿ steps
MAX_BRANCHES = 30_000

# Both are shares of the matrix's sum of squares. Sharing has a tiny cost, so that it must be strictly better.
SHARING_COST = 1e-10
TOLERANCE = 1e-12


class Tiering(NamedTuple):
    tiers: list[list[int]]
    leaders: list[list[int]]  # every tier that is first in some equally good order
    optimal: bool

    @classmethod
    def of(cls, order: Order) -> "Tiering":
        return cls([[answer] for answer in order.answers], [[answer] for answer in order.leaders], order.optimal)


def best_tiers(matrix: Ints, supporters: Ints, default: Tiering) -> Tiering:
    """Improve on the default's order by sharing tiers, where that is possible."""
    total = float(np.square(matrix).sum())
    if explained(default.tiers, matrix, supporters) == total:
        return default
    if len(matrix) <= MAX_SEARCHED:
        tiers, optimal = _Search(matrix, supporters, default.tiers).run()
    else:
        tiers, optimal = improve_tiers(matrix, supporters, default.tiers, SHARING_COST * total), False
    if len(tiers) == len(matrix):
        return default._replace(optimal=optimal)

    # Ordering the tiers afresh applies the default's tie rule to them.
    tiers = sorted(map(sorted, tiers))
    order = best_order(np.round(np.square(tier_matrix(tiers, matrix, supporters)) / (total * TOLERANCE)))
    return Tiering([tiers[index] for index in order.answers], [tiers[index] for index in order.leaders], optimal)


class _Search:
    """Branch and bound from the top tier down. Arrays are indexed by set of answers.

    A tier can gain no more from those below it than if each of their answers stood alone, which gives the bound.
    """

    def __init__(self, matrix: Ints, supporters: Ints, start: list[list[int]]) -> None:
        total = float(np.square(matrix).sum())
        self.sets = np.arange(1 << len(matrix))
        self.members = members(self.sets, len(matrix))
        self.weights = weights(self.members, supporters)
        self.rows = self.weights @ matrix
        self.squares = np.square(self.rows)
        sharing = SHARING_COST * total * (self.members.sum(axis=1) - 1)
        self.within = np.square((self.rows * self.weights).sum(axis=1)) - sharing
        self.tolerance = TOLERANCE * total
        self.best, self.best_value = start, explained(start, matrix, supporters)
        self.branches_left = MAX_BRANCHES
        self.subsets = [self.sets[:0]]
        self.ceiling = np.zeros(len(self.sets))
        for waiting in range(1, len(self.sets)):
            highest = 1 << waiting.bit_length() - 1
            without = self.subsets[waiting ^ highest]
            self.subsets.append(np.concatenate([without, [highest], without | highest]))
            self.ceiling[waiting] = (self.within[self.subsets[waiting]] + self._outlook(waiting, 0)).max()

    def run(self) -> tuple[list[list[int]], bool]:
        self._branch([], len(self.sets) - 1, 0)
        return self.best, self.branches_left >= 0

    def _outlook(self, waiting: int, from_above: Floats | float) -> Floats:
        """For each choice of the next tier, the most that the answers left over could add."""
        tiers = self.subsets[waiting]
        rest = waiting ^ tiers
        outlook: Floats = self.ceiling[rest] + np.einsum(
            "ta,ta->t", self.squares[tiers] + from_above, self.members[rest]
        )
        return outlook

    def _branch(self, placed: list[int], waiting: int, value: float) -> None:
        if not waiting:
            self.best, self.best_value = [listed(tier) for tier in placed], value
            return
        self.branches_left -= 1
        tiers = self.subsets[waiting]
        values = value + self.within[tiers] + np.square(self.weights[tiers] @ self.rows[placed].T).sum(axis=1)
        bounds = values + self._outlook(waiting, self.squares[placed].sum(axis=0))
        for index in np.argsort(-bounds, kind="stable"):
            if bounds[index] <= self.best_value + self.tolerance or self.branches_left < 0:
                return
            self._branch([*placed, int(tiers[index])], waiting ^ int(tiers[index]), values[index])
