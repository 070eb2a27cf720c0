"""The grid of turn rates, and what is believed about them before the changes of vote are counted."""

import numpy as np

from common.arrays import Floats, Ints
from scoring.informed.adjusted.groups import IDLE_CHANGES, IDLE_STAYS, Groups, idle_rate

# Cells are narrow near 0 and 1, where votes measure a rate most finely.
_POINTS = np.sin(np.linspace(0, np.pi / 2, 65)) ** 2
RATES, EDGES = _POINTS[1::2], _POINTS[::2]
WIDTHS = np.diff(EDGES)
IDLE_PRIOR = np.diff(EDGES**IDLE_CHANGES) * (1 - RATES) ** (IDLE_STAYS - 1)

# Chances that a lone reply moves the rate, where it argues against the group's side and where it argues for it.
PERSUADES, REBUTS = 2 / 3, 3 / 4
# Someone who returns to their first vote is this many times likelier to have done so if the reply moves the rate.
WON_BACK_ODDS = 10.0
# Readers who kept their vote but follow another path count in part, as the ones who turned there do not count at all.
UNMOVED_WEIGHT = 0.5
# The interval allows that only this share of readers would show a change of mind by changing their vote.
SURE_TO_SHOW = 1 / 8

_AT_OR_BELOW = np.tri(len(RATES))
_WIDTH_ABOVE = WIDTHS @ _AT_OR_BELOW
# By [cell of the idle rate, rate].
_FALL_TO = WIDTHS * np.where(_AT_OR_BELOW.T, 1, 1e-9)
_FALL_FROM = 1 / (_FALL_TO @ _AT_OR_BELOW.T)


class Moves:
    """How each group's rate depends on the rate above it.

    It stays the same, rises to anywhere up to 1, or falls to anywhere down to the rate of those who read no reply.
    """

    def __init__(self, groups: Groups, top: Groups, in_thread: Floats, among_siblings: Floats) -> None:
        """The last two arguments are each pair's prominence, which scales its chances of a rise and of a fall."""
        rises = (PERSUADES * in_thread[groups.pair] * groups.opposes)[:, None]
        falls = (REBUTS * among_siblings[groups.pair] * (1 - groups.opposes))[:, None]
        idle = idle_rate(top.outcomes[groups.top])
        idle_cell = np.searchsorted(EDGES[1:], idle)
        kept_vote = np.minimum(np.log1p(-RATES) - np.log1p(-idle[:, None]), 0)

        # A move's chance is the product of a factor for the rate that it leaves and one for the rate that it reaches.
        self._same: Floats = (1 - rises - falls) * WON_BACK_ODDS ** -groups.won_back[:, None]
        self._rise_from = rises / _WIDTH_ABOVE
        self._rise_to = WIDTHS * np.exp(UNMOVED_WEIGHT * groups.unmoved[:, None] * kept_vote)
        self._fall_to = _FALL_TO[idle_cell]
        self._fall_from = falls * _FALL_FROM[idle_cell]

    def up(self, likelihood: Floats) -> Floats:
        """From a likelihood of each group's rate to one of the rate above."""
        risen: Floats = self._rise_from * ((likelihood * self._rise_to) @ _AT_OR_BELOW)
        fallen: Floats = self._fall_from * ((likelihood * self._fall_to) @ _AT_OR_BELOW.T)
        return self._same * likelihood + risen + fallen + 1e-100

    def down(self, belief: Floats) -> Floats:
        """From a belief about the rate above to one about each group's rate."""
        risen: Floats = self._rise_to * ((belief * self._rise_from) @ _AT_OR_BELOW.T)
        fallen: Floats = self._fall_to * ((belief * self._fall_from) @ _AT_OR_BELOW)
        return self._same * belief + risen + fallen + 1e-100


def hidden_rise(in_thread: Floats, readers: Ints) -> Floats:
    """By [pair, side], the mean square of a rise that does not show among this many readers on that side.

    It is the posterior when none of those who would show it has turned, at even odds that the reply opposes the side.
    """
    prior, stayed = PERSUADES * in_thread[:, None] / 2, SURE_TO_SHOW * readers
    chance = prior / (prior + (1 - prior) * (stayed + 1))
    squares: Floats = chance * 2 / ((stayed + 2) * (stayed + 3))
    return squares
