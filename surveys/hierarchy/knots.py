"""Orders answers whose margins form cycles, by dynamic programming over sets, from the bottom of the order up.

Each step keeps only the most promising sets. The result is proven best when no dropped set could have beaten it.
The work is bounded by a count, not a clock, so a busy machine gives the same result as an idle one.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from common.arrays import Bools, Floats, Ints
from surveys.hierarchy.bounds import LossBound, triangle_bound
from surveys.hierarchy.sets import listed, members

NARROW, WIDE = 1_000, 8_000  # sets kept at each step
MAX_FOR_WIDE = 40  # beyond this many answers the wide search is slow and seldom proves more


@dataclass(frozen=True)
class Solution:
    layers: list[tuple[Ints, Ints]]  # for each size: sorted sets, and the members that can head each one's best order
    loss: float
    least_dropped: float

    @property
    def optimal(self) -> bool:
        return self.loss <= self.least_dropped

    def heads(self, waiting: Bools) -> list[int]:
        sets, heads = self.layers[np.count_nonzero(waiting)]
        return listed(int(heads[np.searchsorted(sets, (1 << np.flatnonzero(waiting)).sum())]))


def untangle(margins: Floats) -> Solution:
    """Try harder until no set that could even tie was dropped, or the widest search is done."""
    best = _search(margins, None, NARROW, inf)
    if best.loss < best.least_dropped:
        return best
    bound = triangle_bound(margins)
    for width in (NARROW, WIDE) if len(margins) <= MAX_FOR_WIDE else (NARROW,):
        found = _search(margins, bound, width, best.loss)
        if found.loss <= best.loss:
            best = found
        if best.loss < best.least_dropped:
            break
    return best


def _search(margins: Floats, bound: LossBound | None, width: int, ceiling: float) -> Solution:
    size = len(margins)
    losses = np.maximum(margins, 0)
    sets, loss, least_dropped = np.zeros(1, dtype=np.int64), np.zeros(1), inf
    layers = [(sets, sets)]
    for _ in range(size):
        higher = members(~sets, size)
        # An answer with a net margin over all those above it would do better at the top.
        source, answer = np.nonzero((higher > 0) & (higher @ margins.T <= 0))
        sets, heads, loss = _merge(
            sets[source] | 1 << answer, 1 << answer, loss[source] + (higher @ losses.T)[source, answer]
        )
        outlook = loss + bound(~sets) if bound else loss
        promising = np.lexsort((-sets, outlook))[: np.count_nonzero(outlook <= ceiling)]
        if not len(promising):
            return Solution([], inf, least_dropped)
        if len(promising) > width:
            least_dropped = min(least_dropped, outlook[promising[width]])
        kept = np.sort(promising[:width])
        sets, loss = sets[kept], loss[kept]
        layers.append((sets, heads[kept]))
    return Solution(layers, float(loss[0]), float(least_dropped))


def _merge(sets: Ints, heads: Ints, loss: Floats) -> tuple[Ints, Ints, Floats]:
    """Each set once, with its least loss and all the heads that reach it."""
    order = np.argsort(sets)
    sets, heads, loss = sets[order], heads[order], loss[order]
    is_first = np.append(True, sets[1:] != sets[:-1])
    starts = np.flatnonzero(is_first)
    least = np.minimum.reduceat(loss, starts)
    best_heads = np.where(loss == least[np.cumsum(is_first) - 1], heads, 0)
    return sets[starts], np.bitwise_or.reduceat(best_heads, starts), least
