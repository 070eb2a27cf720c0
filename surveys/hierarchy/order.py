"""The default algorithm: the order with the greatest sum of squares above the diagonal.

That is the order that goes against the least margin, where a's margin over b is M[a, b]² − M[b, a]². Only answers
whose margins form cycles need a search, so each such knot is solved apart from the rest.
"""

from typing import NamedTuple

import numpy as np

from common.arrays import Bools, Floats, Ints
from surveys.hierarchy.knots import untangle


class Order(NamedTuple):
    answers: list[int]
    leaders: list[int]  # every answer that is first in some equally good order
    optimal: bool


def best_order(squares: Floats) -> Order:
    """Of equally good orders, the one that puts lower numbers first. `squares` must hold whole numbers."""
    margins = squares - squares.T
    together = _same_knot(margins > 0)
    knots = [np.flatnonzero(row) for row in np.unique(together, axis=0)]
    solutions = [untangle(margins[np.ix_(knot, knot)]) for knot in knots]
    above = (margins > 0) & ~together
    waiting = np.ones(len(squares), dtype=bool)

    def may_come_next() -> list[int]:
        free = waiting & ~above[waiting].any(axis=0)
        heads: list[Ints] = [
            knot[solution.heads(waiting[knot])] for knot, solution in zip(knots, solutions, strict=True)
        ]
        return sorted(int(answer) for head in heads for answer in head if free[answer])

    leaders, answers = may_come_next(), []
    while waiting.any():
        answers.append(may_come_next()[0])
        waiting[answers[-1]] = False
    return Order(answers, leaders, all(solution.optimal for solution in solutions))


def _same_knot(beats: Bools) -> Bools:
    reaches = beats | np.eye(len(beats), dtype=bool)
    for via in range(len(beats)):
        reaches |= np.outer(reaches[:, via], reaches[via])
    return reaches & reaches.T
