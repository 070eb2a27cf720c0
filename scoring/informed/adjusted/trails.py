"""Which posts each member considered, arranged for walking down the reply tree."""

import numpy as np

from common.arrays import Ints, locate
from scoring.informed.considered import considered_slots, slot_above
from scoring.informed.evidence import Ballots, Forest

NEVER = np.iinfo(np.int64).max


class Trails:
    """A *place* is a member and a post that they considered."""

    def __init__(self, forest: Forest, ballots: Ballots) -> None:
        voted = np.unique(ballots.member, return_inverse=True)[1] * len(forest) + ballots.post
        keys = considered_slots(forest, voted)
        above = locate(keys, slot_above(forest, keys))
        self._by_above = np.argsort(above, kind="stable")
        self._bounds = np.cumsum(np.bincount(above + 1, minlength=len(keys) + 1))

        self.of_ballot = np.searchsorted(keys, voted)
        self.post = keys % len(forest)
        self.vote, self.first_voted_at = np.zeros(len(keys), np.int64), np.full(len(keys), NEVER)
        self.vote[self.of_ballot], self.first_voted_at[self.of_ballot] = ballots.value, ballots.first_at

    def below(self, places: Ints) -> tuple[Ints, Ints]:
        """Each step from one of these places to a direct reply, as the row it leaves and the place it reaches."""
        first, count = self._bounds[places], self._bounds[places + 1] - self._bounds[places]
        row = np.repeat(np.arange(len(places)), count)
        return row, self._by_above[np.arange(len(row)) + (first + count - np.cumsum(count))[row]]
