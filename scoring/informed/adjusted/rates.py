"""The posterior of each group's *turn rate*: the chance that one of its members has left the side they started on.

Rates lie on a grid. Each group's rate depends on that of the group above, so one pass up the levels and one pass
down give the exact posterior.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from common.arrays import Floats, last_of_runs
from scoring.informed.adjusted.groups import Groups
from scoring.informed.adjusted.latecomers import VOTE_FIRST
from scoring.informed.adjusted.priors import IDLE_PRIOR, RATES, WIDTHS, Moves

# The least rise over the idle rate that is worth telling anyone about.
NOTABLE_RISE = 0.1

# An early reader who is turned shows it. A late one shows it only if they voted first. By [turned, share, rate].
_UNSEEN = (1 - VOTE_FIRST[:, None]) * RATES
_UNSEEN_PER_SEEN = _UNSEEN / (1 - _UNSEEN)
_LOG_EARLY = np.log([1 - RATES, RATES])
_LOG_LATE = np.log([(1 - RATES) / (1 - _UNSEEN), (RATES - _UNSEEN) / (1 - _UNSEEN)])


@dataclass(frozen=True)
class Posterior:
    """A row for each group of a level."""

    rate: Floats  # the mean
    variance: Floats
    unseen: Floats  # the expected number who were turned before their first vote, and so sit with the other side
    notable: Floats  # the chance that the rate is notably above the idle rate


def infer(levels: list[Groups], moves: Callable[[Groups], Moves], vote_first: Floats) -> list[Posterior]:
    """`vote_first` has a row for each top group."""
    logs, unseen = map(list, zip(*(_likelihood(groups, vote_first[groups.top]) for groups in levels), strict=True))

    # Going up, each group's likelihood takes in those of the groups below it.
    passed: list[tuple[Floats, Moves]] = []
    for groups in levels[:0:-1]:
        likelihood, move = _from_logs(logs.pop()), moves(groups)
        passed.append((likelihood, move))
        starts = np.flatnonzero(np.roll(last_of_runs(groups.above), 1))
        logs[-1][groups.above[starts]] += np.add.reduceat(np.log(move.up(likelihood)), starts)

    belief = _normalised(_from_logs(logs.pop()) * IDLE_PRIOR)
    idle = belief @ RATES
    posteriors = [_summarise(belief, unseen[0], idle)]
    for groups, converts in zip(levels[1:], unseen[1:], strict=True):
        likelihood, move = passed.pop()
        elsewhere = belief[groups.above] / move.up(likelihood)
        belief = _normalised(likelihood * move.down(elsewhere))
        posteriors.append(_summarise(belief, converts, idle[groups.top]))
    return posteriors


def _summarise(belief: Floats, unseen: Floats, idle: Floats) -> Posterior:
    mean = belief @ RATES
    variance = belief @ (RATES**2 + WIDTHS**2 / 12) - mean**2
    return Posterior(mean, variance, np.vecdot(belief, unseen), np.vecdot(belief, idle[:, None] + NOTABLE_RISE < RATES))


def _likelihood(groups: Groups, vote_first: Floats) -> tuple[Floats, Floats]:
    """At each rate, the log likelihood of each group's outcomes and its expected number of unseen converts."""
    early, late = groups.outcomes[:, 0], groups.outcomes[:, 1]
    # Most groups are small, so few distinct counts occur.
    _, example, kind = np.unique(late[:, 0] << 32 | late[:, 1], return_index=True, return_inverse=True)
    logs = np.tensordot(late[example], _LOG_LATE, 1)
    peak = logs.max(1)
    scaled = np.exp(logs - peak[:, None])
    total, unseen = np.vecmat(vote_first, scaled[kind]), np.vecmat(vote_first, (scaled * _UNSEEN_PER_SEEN)[kind])
    return early @ _LOG_EARLY + peak[kind] + np.log(total), unseen / total * late.sum(1, keepdims=True)


def _normalised(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum(1, keepdims=True)
    return chances


def _from_logs(logs: Floats) -> Floats:
    scaled: Floats = np.exp(logs - logs.max(1, keepdims=True))
    return scaled
