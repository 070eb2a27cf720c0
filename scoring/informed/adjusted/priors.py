"""The grid of turn rates, and what is believed about them before the changes of vote are counted."""

import numpy as np

from common.arrays import Floats
from scoring.informed.adjusted.groups import IDLE_CHANGES, IDLE_STAYS, Groups, idle_rate

# Cells are narrow near 0 and 1, where votes measure a rate most finely.
_POINTS = np.sin(np.linspace(0, np.pi / 2, 65)) ** 2
RATES, _EDGES = _POINTS[1::2], _POINTS[::2]
WIDTHS = np.diff(_EDGES)
IDLE_PRIOR = np.diff(_EDGES**IDLE_CHANGES) * (1 - RATES) ** (IDLE_STAYS - 1)

# Chances that a lone reply moves the rate, where it argues against the group's side and where it argues for it.
PERSUADES, REBUTS = 2 / 3, 3 / 4
# Each vote on a reply doubles the odds that it argues for that voter's side, up to 20 to 1.
LOG_ODDS_PER_VOTE, MAX_LOG_ODDS = np.log(2), np.log(20)
# Readers who kept their vote but follow another path count in part, as the ones who turned there do not count at all.
UNMOVED_WEIGHT = 0.5

_AT_OR_BELOW = np.tri(len(RATES))
_WIDTH_ABOVE = WIDTHS @ _AT_OR_BELOW


class Moves:
    """How each group's rate depends on the rate above it.

    It stays the same, rises to anywhere up to 1, or falls to anywhere down to the rate of those who read no reply.
    """

    def __init__(self, groups: Groups, top: Groups, in_thread: Floats, among_siblings: Floats) -> None:
        """The last two arguments are each pair's prominence, which scales its chances of a rise and of a fall."""
        supports = 1 / (1 + np.exp(-np.clip(groups.support * LOG_ODDS_PER_VOTE, -MAX_LOG_ODDS, MAX_LOG_ODDS)))
        rises = (PERSUADES * in_thread[groups.pair] * (1 - supports))[:, None]
        falls = (REBUTS * among_siblings[groups.pair] * supports)[:, None]
        idle = idle_rate(top.outcomes[groups.top])[:, None]
        kept_vote = np.minimum(np.log1p(-RATES) - np.log1p(-idle), 0)

        # A move's chance is the product of a factor for the rate that it leaves and one for the rate that it reaches.
        self._same: Floats = 1 - rises - falls
        self._rise_from = rises / _WIDTH_ABOVE
        self._rise_to = WIDTHS * np.exp(UNMOVED_WEIGHT * groups.unmoved[:, None] * kept_vote)
        self._fall_to = WIDTHS * np.where(idle <= _EDGES[1:], 1, 1e-9)
        self._fall_from = falls / (self._fall_to @ _AT_OR_BELOW.T)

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
