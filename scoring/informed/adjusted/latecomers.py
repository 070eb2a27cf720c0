"""Estimates what share of those who arrive after a reply vote on the post before they read it.

The others, if the reply turns them, cast their first vote on their new side. No change of vote shows, but the side
that they left runs short of latecomers. That shortfall, against the changes that do show, measures the share.
"""

import numpy as np

from common.arrays import Floats, count_by, last_of_runs
from scoring.informed.adjusted.groups import Groups
from scoring.informed.evidence import Evidence

# The share's possible values, and a Beta(2, 2) prior on them.
VOTE_FIRST = (np.arange(6) + 0.5) / 6
_PRIOR = VOTE_FIRST * (1 - VOTE_FIRST)
# The chance that latecomers are a different crowd, and the standard deviation of the difference in their leaning.
OTHER_CROWD, CROWD_SPREAD = 0.25, 0.25


def vote_first_chances(evidence: Evidence, top: Groups, direct: Groups) -> Floats:
    """For each top group, the chance of each share in `VOTE_FIRST`. Late is after the reply that turned the most."""
    forest, ballots = evidence.forest, evidence.ballots
    reply = evidence.tallies.reply[direct.pair]
    order = np.lexsort((forest.ids[reply], direct.members, direct.outcomes[:, :, 1].sum(1), direct.above))
    leading = order[last_of_runs(direct.above[order])]
    since = np.zeros(len(top), np.int64)
    since[direct.above[leading]] = forest.posted_at[reply[leading]]

    rows = np.isin(ballots.post, top.above)
    first_value, changed = ballots.first_value[rows], ballots.value[rows] != ballots.first_value[rows]
    group_of = np.full((len(forest), 2), -1)
    group_of[top.above, top.side] = top.top
    counts = np.zeros((len(top), 2, 2))  # by [group, late, first vote on this group's side]
    turned = np.zeros(len(top))
    for side, group in enumerate(group_of[ballots.post[rows]].T):
        late, own = ballots.first_at[rows] >= since[group], (first_value > 0) == side
        counts += count_by(group * 4 + late * 2 + own, group >= 0, counts.size).reshape(counts.shape)
        turned += count_by(group, late & own & changed, len(top))

    early, arrived = counts.sum(2).T
    leaning = (counts[:, 0, 1] + 1) / (early + 2)
    shortfall = leaning * arrived - counts[:, 1, 1]
    sampling = leaning * (1 - leaning) * arrived * (1 + arrived / (early + 3))
    # Negative binomial: the converts who did not show, given those who did.
    expected = (turned[:, None] + 0.5) * (1 - VOTE_FIRST) / VOTE_FIRST
    error, variance = shortfall[:, None] - expected, sampling[:, None] + expected / VOTE_FIRST + 1
    drifted = _normal(error, variance + (CROWD_SPREAD * arrived[:, None]) ** 2)
    chances: Floats = _PRIOR * ((1 - OTHER_CROWD) * _normal(error, variance) + OTHER_CROWD * drifted + 1e-100)
    chances /= chances.sum(1, keepdims=True)
    return chances


def _normal(error: Floats, variance: Floats) -> Floats:
    density: Floats = np.exp(-(error**2) / (2 * variance)) / np.sqrt(variance)
    return density
