"""The default formula: entropy weights, on counts that flooding cannot inflate."""

import numpy as np

from common.arrays import Bools, Floats
from scoring.entropy.plain import Scores, combine, gains_of, ratio, shares_of

CAP_QUANTILE = 0.99
# Anyone may give as much as the average member does, plus this many times what they receive.
GIVEN_PER_RECEIVED = 2
# A column is worth at most this many times as much to each of its holders as the typical column.
MAX_LEVERAGE = 2
# Keeps a column in which everyone is equal from counting for nothing beside a rare one.
MIN_GAIN = 0.001
NEGLIGIBLE = 1e-9


def guarded(counts: Floats, given: Bools, received: Bools) -> Scores:
    """`given` and `received` mark the data points on each side. One on neither side is only damped."""
    counts = np.where(counts > NEGLIGIBLE, counts, 0)
    damped = _damp(counts)
    damped[:, :, given] *= credit(counts.sum(axis=1), given, received)[:, None, None]
    shares = shares_of(damped)
    gains = gains_of(shares)
    return combine(shares, gains, _limit_leverage(np.maximum(gains, MIN_GAIN), np.count_nonzero(shares, axis=0)))


def credit(totals: Floats, given: Bools, received: Bools) -> Floats:
    """The part of each account's giving that counts. Past the allowance, giving more earns less."""
    if not totals[:, received].any():
        return np.ones(len(totals))
    allowance = 1 + GIVEN_PER_RECEIVED * level(totals[:, received])
    return np.minimum(ratio(allowance, level(totals[:, given]), otherwise=1), 1)


def level(totals: Floats) -> Floats:
    """Each account's counts as a multiple of those of the average account that has any, over all the columns."""
    usual = ratio(np.minimum(totals, _caps(totals)).sum(axis=0), np.count_nonzero(totals, axis=0).astype(np.float64))
    return ratio(ratio(totals, usual).sum(axis=1), int(np.count_nonzero(usual)))


def _damp(counts: Floats) -> Floats:
    """The square root, up to the column's cap. No count beyond can double that, though more is still more."""
    capped = np.minimum(counts, _caps(counts))
    damped: Floats = np.sqrt(capped) * (2 - ratio(capped, counts) ** 0.25)
    return damped


def _caps(counts: Floats) -> Floats:
    """Near the top of each column's holders, and never set by one outlier."""
    caps = np.zeros(counts.shape[1:])
    for place in np.ndindex(caps.shape):
        column = counts[:, *place]
        if column.any():
            caps[place] = np.quantile(column[column > 0], CAP_QUANTILE, method="lower")
    return caps


def _limit_leverage(gains: Floats, holders: Floats) -> Floats:
    """A rare column, or a quiet period, has a high gain and few to share it among."""
    held = holders > 0
    if not held.any():
        return np.zeros_like(gains)
    # Weighted, so that many rare columns cannot pass for typical; by the root, so that one common column cannot.
    typical = np.quantile(gains[held] / holders[held], 0.5, weights=np.sqrt(holders[held]), method="inverted_cdf")
    limited: Floats = np.minimum(gains, MAX_LEVERAGE * typical * holders)
    return limited
