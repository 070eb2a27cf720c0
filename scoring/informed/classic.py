"""The estimator of GlobalBrain.jl, worked a level of the reply tree at a time."""

import numpy as np

from common.arrays import Floats, Ints
from scoring.informed.estimate import (
    NO_WEIGHT,
    Effects,
    Estimate,
    divergence,
    overall_probability,
    top_pairs,
    wilson_interval,
)
from scoring.informed.evidence import Evidence

PRIOR_VOTES = 5


def estimate(evidence: Evidence) -> Estimate:
    tallies, posts = evidence.tallies, len(evidence.forest)
    # Posts and pairs share one numbering, so that a direct reply hangs below its target as any other pair does.
    above = np.where(evidence.pair_above >= 0, posts + evidence.pair_above, tallies.target)
    r = np.concatenate([overall_probability(evidence), np.zeros(len(tallies))])
    for rows in evidence.levels:
        r[posts + rows] = _update(r[above[rows]], tallies.informed_upvotes[rows], tallies.informed_votes[rows])
    q = _update(r[above], evidence.uninformed_upvotes, evidence.uninformed_votes)

    p, weight = r.copy(), np.zeros(len(tallies))
    total, weighted = np.zeros(len(r)), np.zeros(len(r))
    for rows in reversed(evidence.levels):
        weight[rows] = divergence(p[posts + rows], q[rows]) * tallies.informed_votes[rows]
        np.add.at(total, above[rows], weight[rows])
        np.add.at(weighted, above[rows], weight[rows] * p[posts + rows])
        moved = above[rows][total[above[rows]] > NO_WEIGHT]
        p[moved] = weighted[moved] / total[moved]

    effects = Effects(p=p[posts:], q=q, r=r[posts:], weight=weight)
    top = top_pairs(evidence, effects)
    sample = evidence.votes.copy()
    sample[top >= 0] = tallies.informed_votes[top[top >= 0]]
    return Estimate(p[:posts], *wilson_interval(p[:posts], sample), effects)


def _update(prior: Floats, upvotes: Ints, votes: Ints) -> Floats:
    return (PRIOR_VOTES * prior + upvotes) / (PRIOR_VOTES + votes)
