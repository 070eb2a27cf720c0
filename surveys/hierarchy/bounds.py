"""A floor under the margin that any order of a set of answers must go against.

Every order goes against at least one step of each round trip a → b → c → a. So a round trip can be charged a price,
taken out of its three steps; each pair then costs at least the cheaper of its two directions. Any prices give a valid
floor, and the duals of the linear relaxation give the highest.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from common.arrays import Floats, Ints
from surveys.hierarchy.sets import members

MAX_ROUNDS = 12
MAX_PIVOTS = 10_000  # over all rounds
TRIPS_PER_ROUND = 1_000
TOLERANCE = 1e-6
BLOCK = 100  # sets at a time, which keeps the arrays in the processor's cache


@dataclass(frozen=True)
class LossBound:
    trips: Ints  # as sets
    prices: Floats
    pair_costs: Floats

    def __call__(self, sets: Ints) -> Floats:
        floor = np.concatenate([self._floor(sets[start : start + BLOCK]) for start in range(0, len(sets), BLOCK)])
        return np.ceil(floor * (1 - TOLERANCE**2) - TOLERANCE)  # losses are whole numbers

    def _floor(self, sets: Ints) -> Floats:
        inside = members(sets, len(self.pair_costs))
        pairs = np.einsum("sa,sa->s", inside @ self.pair_costs, inside)
        floor: Floats = pairs + ((~sets[:, None] & self.trips) == 0) @ self.prices
        return floor


def triangle_bound(margins: Floats) -> LossBound:
    trips, prices = _priced_trips(margins)
    left = np.maximum(margins, 0)
    np.subtract.at(left, (trips, np.roll(trips, -1, axis=1)), prices[:, None])
    return LossBound((1 << trips).sum(axis=1), prices, np.triu(np.minimum(left, left.T)))


def _priced_trips(margins: Floats) -> tuple[Ints, Floats]:
    """Solve the relaxation, with a variable for "a is above b" for each a < b, adding round trips as it takes them."""
    from scipy.optimize import linprog
    from scipy.sparse import csr_array

    size = len(margins)
    pairs = np.triu_indices(size, 1)
    variable = np.zeros((size, size), dtype=np.int64)
    variable[pairs] = variable.T[pairs] = np.arange(len(pairs[0]))
    triples = np.array(list(combinations(range(size), 3)))
    trips = np.concatenate([triples, triples[:, ::-1]])
    following = np.roll(trips, -1, axis=1)
    signs = np.sign(following - trips)
    steps = csr_array((signs.ravel(), (np.arange(len(trips)).repeat(3), variable[trips, following].ravel())))
    most = 2 - (signs < 0).sum(axis=1)

    above, used, prices = (margins[pairs] > 0).astype(np.float64), np.zeros(0, dtype=np.int64), np.zeros(0)
    pivots_left = MAX_PIVOTS
    for _ in range(MAX_ROUNDS):
        excess = steps @ above - most
        broken = np.argsort(-excess, kind="stable")[: min(np.count_nonzero(excess > TOLERANCE), TRIPS_PER_ROUND)]
        if not len(broken):
            break
        rows = np.append(used, broken)
        result = linprog(  # type: ignore[call-overload]  # the stubs leave out sparse constraints
            -margins[pairs], steps[rows], most[rows], bounds=(0, 1), options={"maxiter": pivots_left}
        )
        if not result.success:
            break
        pivots_left -= result.nit
        above, used, prices = np.asarray(result.x), rows, -result["ineqlin"].marginals
    return trips[used[prices > 0]], prices[prices > 0]
