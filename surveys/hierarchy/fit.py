"""How well tiers explain the matrix."""

from collections.abc import Sequence

import numpy as np

from common.arrays import Floats, Ints

Tiers = Sequence[Sequence[int]]


def weights(membership: Floats, supporters: Ints) -> Floats:
    """W: a row for each tier, with √(an answer's share of the tier's supporters) at each of its answers."""
    support = membership * supporters
    shares: Floats = support / np.maximum(support.sum(axis=1, keepdims=True), 1)
    return np.sqrt(shares)


def tier_matrix(tiers: Tiers, matrix: Ints, supporters: Ints) -> Floats:
    """W·M·Wᵀ."""
    membership = np.zeros((len(tiers), len(matrix)))
    for level, tier in enumerate(tiers):
        membership[level, list(tier)] = 1
    tier_weights = weights(membership, supporters)
    return tier_weights @ matrix @ tier_weights.T


def explained(tiers: Tiers, matrix: Ints, supporters: Ints) -> float:
    return float(np.square(np.triu(tier_matrix(tiers, matrix, supporters))).sum())


def lack_of_fit(tiers: Tiers, matrix: Ints, supporters: Ints) -> float:
    """‖N − Wᵀ·upper(W·N·Wᵀ)·W‖. The rows of W are orthonormal, so this is what is left of the sum of squares."""
    left = np.square(matrix).sum() - explained(tiers, matrix, supporters)
    return float(np.sqrt(max(left, 0)) / max(matrix.sum(), 1))
