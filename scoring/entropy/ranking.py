"""Scores in the forms that people read."""

from typing import NamedTuple

import numpy as np

from common.arrays import Floats, Ints

# Multiples of the average that agree this far differ only by rounding error.
TIE_DECIMALS = 9


class Ranking(NamedTuple):
    order: Ints
    ranks: Ints
    percentiles: Floats


def ranking(scores: Floats) -> Ranking:
    """Equal scores share the better rank. A percentile counts those behind, and half of those level."""
    multiples = np.round(scores * len(scores), TIE_DECIMALS)
    ascending = np.sort(multiples)
    behind, not_ahead = np.searchsorted(ascending, multiples), np.searchsorted(ascending, multiples, side="right")
    percentiles = 50 * (behind + not_ahead) / max(len(scores), 1)
    return Ranking(np.argsort(-multiples, kind="stable"), len(scores) - not_ahead + 1, percentiles)
