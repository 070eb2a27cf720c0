"""Guards that need to know who supported whom. A matrix has a row for the receiver and a column for the giver."""

import numpy as np
from scipy.sparse import csr_array

from common.arrays import Floats, Ints

# However much one member gives another in a period, it counts for less than this.
MAX_FROM_ONE = 3
MAX_RING = 30
# A circle that holds more of the site's members than this is the community itself.
MAX_RING_SHARE = 0.25
MIN_SHARED_SUPPORTERS = 2
# Support counts in full up to the first overlap, and not at all from the second.
USUAL_OVERLAP, RING_OVERLAP = 0.25, 0.7
PAIRS_AT_ONCE = 50_000


def pair_totals(receivers: Ints, givers: Ints, amounts: Floats, size: int) -> csr_array:
    totals = csr_array((amounts, (receivers, givers)), shape=(size, size))
    totals.eliminate_zeros()
    return totals


def row_sums(pairs: csr_array) -> Floats:
    return np.asarray(pairs.sum(axis=1), np.float64)


def column_sums(pairs: csr_array) -> Floats:
    return np.asarray(pairs.sum(axis=0), np.float64)


def with_repeats_damped(pairs: csr_array) -> csr_array:
    damped = pairs.copy()
    damped.data = MAX_FROM_ONE * pairs.data / (np.maximum(np.abs(pairs.data), 1) + MAX_FROM_ONE - 1)
    return damped


def without_rings(pairs: csr_array, discounts: csr_array) -> csr_array:
    kept: csr_array = pairs - pairs.multiply(discounts)
    return kept


def ring_discounts(support: csr_array) -> csr_array:
    """The part of each pair's support that is not counted, because it circles inside a small, closed group.

    It applies where two members support each other and the giver's other supporters are mostly the receiver's own.
    Only support from outside lifts it, so a ring cannot hide by voting for strangers.
    """
    links = support.sign()
    supporters = row_sums(links)
    taking_part = np.count_nonzero(supporters + column_sums(links))
    is_small = supporters < min(MAX_RING, MAX_RING_SHARE * taking_part)

    receivers, givers = links.multiply(links.T).nonzero()
    suspect = is_small[receivers] & is_small[givers]
    receivers, givers = receivers[suspect], givers[suspect]
    shared = np.zeros(len(givers))
    for start in range(0, len(givers), PAIRS_AT_ONCE):
        some = slice(start, start + PAIRS_AT_ONCE)
        shared[some] = row_sums(links[receivers[some]].multiply(links[givers[some]]))

    # The receiver is one of the giver's supporters, too.
    overlap = np.where(shared >= MIN_SHARED_SUPPORTERS, (shared + 1) / supporters[givers], 0)
    weights = np.clip((RING_OVERLAP - overlap) / (RING_OVERLAP - USUAL_OVERLAP), 0, 1) ** 2
    return csr_array((1 - weights, (receivers, givers)), shape=support.shape)
