"""The posterior of each group's *turn rate*: the chance that one of its members has left the side they started on.

Rates lie on a grid. Each group's rate depends on that of the group above, so one pass up the levels and one pass
down give the exact posterior.
"""

from dataclasses import dataclass

import numpy as np

from common.arrays import Floats, Ints, last_of_runs
from scoring.informed.adjusted.groups import IDLE_CHANGES, IDLE_STAYS, Groups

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

# The unknown share of late voters who vote before they read, with a Beta(2, 2) prior.
_VOTE_FIRST = np.linspace(0.1, 0.9, 5)[:, None]
_VOTE_FIRST_PRIOR = _VOTE_FIRST * (1 - _VOTE_FIRST)
_UNSEEN = (1 - _VOTE_FIRST) * RATES
_SEEN_TURNING = np.stack(np.broadcast_arrays(RATES, _VOTE_FIRST * RATES / (1 - _UNSEEN)))
_LOG_CHANCES = np.log(np.stack([1 - _SEEN_TURNING, _SEEN_TURNING], axis=1)).reshape(4, -1)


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


def infer(levels: list[Groups], prominence: Floats) -> list[Posterior]:
    """`prominence` scales, for each pair, the prior chance that the reply moves a rate."""
    moves = [_move_chances(groups, prominence, direct=depth == 1) for depth, groups in enumerate(levels)]
    # Most groups are small, so few patterns of outcomes occur.
    patterns, pattern = _distinct_rows(np.concatenate([groups.outcomes.reshape(-1, 4) for groups in levels]))
    log_likelihood, unseen = _likelihood(patterns)
    pattern_of = np.split(pattern, np.cumsum([len(groups) for groups in levels]))

    likelihoods: list[Floats] = []
    logs = log_likelihood[pattern_of[len(levels) - 1]]
    for depth in reversed(range(len(levels))):
        likelihoods.append(np.exp(logs - logs.max(1, keepdims=True)))
        if depth:
            above = levels[depth].above
            starts = np.flatnonzero(np.roll(last_of_runs(above), 1))
            logs = log_likelihood[pattern_of[depth - 1]]
            logs[above[starts]] += np.add.reduceat(np.log(_step(likelihoods[-1], moves[depth], upward=True)), starts)

    posteriors: list[Posterior] = []
    for depth, groups in enumerate(levels):
        likelihood = likelihoods.pop()
        if depth == 0:
            belief = _normalised(likelihood * _IDLE_PRIOR)
            idle = belief @ RATES
        else:
            elsewhere = belief[groups.above] / _step(likelihood, moves[depth], upward=True)
            belief = _normalised(likelihood * _step(elsewhere, moves[depth], upward=False))
            idle = idle[groups.above]
        mean = belief @ RATES
        posteriors.append(
            Posterior(
                mean,
                variance=belief @ (RATES**2 + _WIDTHS**2 / 12) - mean**2,
                unseen=np.vecdot(belief, unseen[pattern_of[depth]]),
                notable=np.vecdot(belief, idle[:, None] + NOTABLE_RISE < RATES),
            )
        )
    return posteriors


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


def _likelihood(outcomes: Ints) -> tuple[Floats, Floats]:
    """At each rate, the log likelihood of the outcomes and the expected number of unseen converts."""
    logs = (outcomes @ _LOG_CHANCES).reshape(len(outcomes), len(_VOTE_FIRST), len(RATES))
    peak = logs.max(1)
    joint = np.exp(logs - peak[:, None]) * _VOTE_FIRST_PRIOR
    unseen_per_seen = (joint * _UNSEEN / (1 - _UNSEEN)).sum(1) / joint.sum(1)
    return peak + np.log(joint.sum(1)), unseen_per_seen * outcomes[:, 2:].sum(1, keepdims=True)


def _distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """As `np.unique(axis=0, return_inverse=True)`, which is many times slower."""
    order = np.lexsort(rows.T)
    new = np.diff(rows[order], axis=0, prepend=-1).any(1)
    inverse = np.empty(len(rows), np.int64)
    inverse[order] = np.cumsum(new) - 1
    return rows[order[new]], inverse


def _normalised(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum(1, keepdims=True)
    return chances
