"""What an estimator returns, and the formulas that all of them share."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Floats, Ints, last_of_runs, sum_by
from scoring.informed.evidence import Evidence

NO_WEIGHT = 1e-12
Z_90 = 1.6448536269514722


@dataclass(frozen=True)
class Effects:
    """A row for each of the evidence's pairs (T, X): chances of upvoting T, and how much X matters to it."""

    p: Floats  # having considered X and what is below it
    q: Floats  # having considered X's parent but not X
    r: Floats  # having considered X and nothing below it
    weight: Floats


@dataclass(frozen=True)
class Estimate:
    """Each post's informed probability with its 90% interval, and each reply's effects."""

    p: Floats
    low: Floats
    high: Floats
    effects: Effects


def overall_probability(evidence: Evidence) -> Floats:
    return (0.25 + evidence.upvotes) / (0.5 + evidence.votes)


def divergence(p: Floats, q: Floats) -> Floats:
    """Relative entropy, in bits, of one Bernoulli distribution from another."""
    # A long, unanimous chain takes a probability to 1 in floating point.
    p, q = np.clip(p, 1e-15, 1 - 1e-15), np.clip(q, 1e-15, 1 - 1e-15)
    return np.maximum(p * np.log2(p / q) + (1 - p) * np.log2((1 - p) / (1 - q)), 0)


def wilson_interval(p: Floats, votes: Ints | Floats) -> tuple[Floats, Floats]:
    """The 90% interval for a share measured on this many votes."""
    centre = p * votes + Z_90**2 / 2
    spread = Z_90 * np.sqrt(p * (1 - p) * votes + Z_90**2 / 4)
    return (centre - spread) / (votes + Z_90**2), (centre + spread) / (votes + Z_90**2)


def information(evidence: Evidence, effects: Effects) -> Floats:
    """For each post, the bits by which it informs a voter on the posts above it."""
    bits = divergence(effects.p, effects.q) - divergence(effects.p, effects.r)
    return sum_by(evidence.tallies.reply, bits, len(evidence.forest))


def top_pairs(evidence: Evidence, effects: Effects) -> Ints:
    """For each post, the row of the pair with its top reply, or -1. The earlier reply wins a tie."""
    rows = np.flatnonzero((evidence.pair_above < 0) & (effects.weight > NO_WEIGHT))
    posted_at = evidence.forest.posted_at[evidence.tallies.reply[rows]]
    rows = rows[np.lexsort((-posted_at, effects.weight[rows], evidence.tallies.target[rows]))]
    rows = rows[last_of_runs(evidence.tallies.target[rows])]
    top = np.full(len(evidence.forest), -1)
    top[evidence.tallies.target[rows]] = rows
    return top
