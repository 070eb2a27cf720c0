"""The posterior of each group's *turn rate*: the chance that one of its members has left the side they started on.

Rates lie on a grid. Each group's rate depends on that of the group above, so one pass up the levels and one pass
down give the exact posterior.
"""

from dataclasses import dataclass

import numpy as np

from common.arrays import Floats, last_of_runs
from scoring.informed.adjusted.groups import IDLE_CHANGES, IDLE_STAYS, Groups
from scoring.informed.adjusted.latecomers import VOTE_FIRST

# Cells are narrow near 0 and 1, where votes measure a rate most finely.
_POINTS = np.sin(np.linspace(0, np.pi / 2, 65)) ** 2
RATES, _EDGES = _POINTS[1::2], _POINTS[::2]
_WIDTHS = np.diff(_EDGES)
_IDLE_PRIOR = np.diff(_EDGES**IDLE_CHANGES) * (1 - RATES) ** (IDLE_STAYS - 1)

# Chances that a reply moves the rate, where it argues against the group's side and where it argues for it.
PERSUADES, REBUTS = 0.5, 0.75
# Each vote on a reply doubles the odds that it argues for that voter's side, up to 20 to 1.
LOG_ODDS_PER_VOTE, MAX_LOG_ODDS = np.log(2), np.log(20)
# The least rise over the idle rate that is worth telling anyone about.
NOTABLE_RISE = 0.1

# An early reader who is turned shows it. A late one shows it only if they voted first. By [turned, share, rate].
_UNSEEN = (1 - VOTE_FIRST[:, None]) * RATES
_UNSEEN_PER_SEEN = _UNSEEN / (1 - _UNSEEN)
_LOG_EARLY = np.log([1 - RATES, RATES])
_LOG_LATE = np.log([(1 - RATES) / (1 - _UNSEEN), (RATES - _UNSEEN) / (1 - _UNSEEN)])


def _evenly_over(cells: Floats) -> Floats:
    chances: Floats = cells * _WIDTHS / (cells @ _WIDTHS)[:, None]
    return chances


_RISE = _evenly_over(np.tri(len(RATES)).T)
_FALL = _evenly_over(np.tri(len(RATES)))


@dataclass(frozen=True)
class Posterior:
    """A row for each group of a level."""

    mean: Floats
    variance: Floats
    unseen: Floats  # the expected number who were turned before their first vote, and so sit with the other side
    notable: Floats  # the chance that the rate is notably above the idle rate


def infer(levels: list[Groups], prominence: Floats, vote_first: Floats) -> list[Posterior]:
    """`prominence` scales each pair's prior chance of moving a rate. `vote_first` has a row for each top group."""
    moves = [_move_chances(groups, prominence, direct=depth == 1) for depth, groups in enumerate(levels)]
    logs, unseen = map(list, zip(*(_likelihood(groups, vote_first[groups.top]) for groups in levels), strict=True))

    # Going up, each group's likelihood takes in those of the groups below it.
    likelihoods: list[Floats] = []
    for groups, move in zip(levels[:0:-1], moves[:0:-1], strict=True):
        likelihoods.append(_from_logs(logs.pop()))
        starts = np.flatnonzero(np.roll(last_of_runs(groups.above), 1))
        logs[-1][groups.above[starts]] += np.add.reduceat(np.log(_step(likelihoods[-1], move, upward=True)), starts)

    belief = _normalised(_from_logs(logs.pop()) * _IDLE_PRIOR)
    idle = belief @ RATES
    posteriors = [_summarise(belief, unseen[0], idle)]
    for groups, move, converts in zip(levels[1:], moves[1:], unseen[1:], strict=True):
        likelihood = likelihoods.pop()
        elsewhere = belief[groups.above] / _step(likelihood, move, upward=True)
        belief = _normalised(likelihood * _step(elsewhere, move, upward=False))
        posteriors.append(_summarise(belief, converts, idle[groups.top]))
    return posteriors


def _summarise(belief: Floats, unseen: Floats, idle: Floats) -> Posterior:
    mean = belief @ RATES
    variance = belief @ (RATES**2 + _WIDTHS**2 / 12) - mean**2
    return Posterior(mean, variance, np.vecdot(belief, unseen), np.vecdot(belief, idle[:, None] + NOTABLE_RISE < RATES))


def _move_chances(groups: Groups, prominence: Floats, direct: bool) -> tuple[Floats, Floats]:
    """The prior chances that each group's rate is above, and below, that of the group above."""
    supports = 1 / (1 + np.exp(-np.clip(groups.support * LOG_ODDS_PER_VOTE, -MAX_LOG_ODDS, MAX_LOG_ODDS)))
    scale = prominence[groups.pair]
    return (PERSUADES * scale * (1 - supports))[:, None], ((0 if direct else REBUTS) * scale * supports)[:, None]


def _step(values: Floats, moves: tuple[Floats, Floats], upward: bool) -> Floats:
    """Carry a function of the rate between groups and the groups above them."""
    rises, falls = moves
    rise, fall = (_RISE.T, _FALL.T) if upward else (_RISE, _FALL)
    return (1 - rises - falls) * values + rises * (values @ rise) + falls * (values @ fall) + 1e-100


def _likelihood(groups: Groups, vote_first: Floats) -> tuple[Floats, Floats]:
    """At each rate, the log likelihood of each group's outcomes and its expected number of unseen converts."""
    early, late = groups.outcomes[:, 0], groups.outcomes[:, 1]
    # Most groups are small, so few distinct counts occur.
    _, example, kind = np.unique(late[:, 0] << 32 | late[:, 1], return_index=True, return_inverse=True)
    logs = np.tensordot(late[example], _LOG_LATE, 1)
    peak = logs.max(1)
    scaled = np.exp(logs - peak[:, None])
    total, unseen = np.zeros((2, len(groups), len(RATES)))
    for share, chance in enumerate(vote_first.T):
        joint = scaled[kind, share] * chance[:, None]
        total += joint
        unseen += joint * _UNSEEN_PER_SEEN[share]
    return early @ _LOG_EARLY + peak[kind] + np.log(total), unseen / total * late.sum(1, keepdims=True)


def _normalised(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum(1, keepdims=True)
    return chances


def _from_logs(logs: Floats) -> Floats:
    scaled: Floats = np.exp(logs - logs.max(1, keepdims=True))
    return scaled
