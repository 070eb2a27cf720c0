"""The published formula. Counts are indexed by account, period and data point."""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from common.arrays import Floats

# A gain below this is rounding error in a column of equal counts.
NO_GAIN = 1e-12


@dataclass(frozen=True)
class Scores:
    """`gains` and `weights` are indexed by period and data point, and `parts` by account and data point."""

    gains: Floats
    weights: Floats
    parts: Floats

    @property
    def scores(self) -> Floats:
        """They sum to 1. Where nobody did anything, all are equal."""
        totals: Floats = self.parts.sum(axis=1)
        return totals if totals.any() else np.ones_like(totals) / max(len(totals), 1)


def plain(counts: Floats) -> Scores:
    shares = shares_of(counts)
    gains = gains_of(shares)
    return combine(shares, gains, gains if gains.any() else np.sign(shares.sum(axis=0)))


def shares_of(counts: Floats) -> Floats:
    """Each account's share of each column. An empty column stays empty."""
    return ratio(counts, counts.sum(axis=0))


def gains_of(shares: Floats) -> Floats:
    """One less the entropy of each column, in base n. An empty column gains nothing."""
    if len(shares) < 2:
        return np.zeros(shares.shape[1:])
    gains = 1 - entr(shares).sum(axis=0) / np.log(len(shares))
    return np.where(shares.any(axis=0) & (gains > NO_GAIN), gains, 0)


def combine(shares: Floats, gains: Floats, importance: Floats) -> Scores:
    """Sharing the weight among all periods' columns at once weights each period by its total."""
    weights = ratio(importance, importance.sum())
    return Scores(gains, weights, np.einsum("apd,pd->ad", shares, weights))


def ratio(part: Floats, whole: Floats | float, otherwise: float = 0) -> Floats:
    return np.divide(part, whole, out=np.full(part.shape, otherwise, np.float64), where=np.not_equal(whole, 0))
