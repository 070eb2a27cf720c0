"""Counts ballots and tallies from a whole vote history at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from common.arrays import Ints, count_by, last_of_runs, locate
from scoring.informed.considered import considered_slots, slot_above
from scoring.informed.evidence import Ballots, Evidence, Forest, Tallies

METHODS = (1, 2, 3)


@dataclass(frozen=True)
class History:
    """A row for each vote event, oldest first. A value of 0 clears a vote."""

    member: Ints
    post: Ints
    value: Ints
    moment: Ints


def recount(forest: Forest, history: History, method: int) -> Evidence:
    """Method 2 compares votes with each other, so it needs every event to have a moment of its own."""
    log = _Log(forest, history)
    ballots = log.ballots()
    voted = ballots.member * len(forest) + ballots.post
    considered = considered_slots(forest, voted)
    ballot, consideration = _informed_ballots(forest, voted, considered)
    target, reply = ballots.post[ballot], considered[consideration] % len(forest)

    if method == 1:
        earlier = np.zeros(len(ballot), np.int64)
    elif method == 2:
        earlier = log.held(voted[ballot], log.came_to_consider(considered)[consideration])
    else:
        earlier = log.held(voted[ballot], forest.posted_at[reply])

    pairs, pair = np.unique(target * len(forest) + reply, return_inverse=True)
    informed = ballots.value[ballot]
    counts = (count_by(pair, chosen, len(pairs)) for chosen in (informed > 0, informed != 0, earlier > 0, earlier != 0))
    return Evidence(forest, ballots, Tallies(pairs // max(len(forest), 1), pairs % max(len(forest), 1), *counts))


class _Log:
    """The history sorted by slot, and then by time."""

    def __init__(self, forest: Forest, history: History) -> None:
        slot = history.member * len(forest) + history.post
        order = np.argsort(slot, kind="stable")
        self.forest = forest
        self.slot, self.value, self.moment = slot[order], history.value[order], history.moment[order]

    def ballots(self) -> Ballots:
        latest = np.flatnonzero(last_of_runs(self.slot) & (self.value != 0))
        cast = np.flatnonzero(self.value)
        first = cast[np.searchsorted(self.slot[cast], self.slot[latest])]
        # Repeating a vote changes nothing, so a ballot dates from its last change.
        changes = np.flatnonzero(self.value != self._previous)
        changed = changes[np.searchsorted(changes, latest, side="right") - 1]
        member, post = np.divmod(self.slot[latest], max(len(self.forest), 1))
        return Ballots(member, post, self.value[latest], self.moment[changed], self.value[first], self.moment[first])

    def held(self, slots: Ints, moments: Ints) -> Ints:
        """The vote that stood in each slot just before each moment."""
        span = max(self.moment.max(initial=0), moments.max(initial=0)) + 1
        timeline = np.searchsorted(self.slot, self.slot) * span + self.moment
        start = np.searchsorted(self.slot, slots)
        row = np.searchsorted(timeline, start * span + moments) - 1
        return np.where(row >= start, self.value[row], 0)

    def came_to_consider(self, considered: Ints) -> Ints:
        """The last moment at which each slot went from having no vote at or below it to having one."""
        step = np.abs(self.value) - np.abs(self._previous)
        slots, row = _with_ancestors(self.forest, self.slot)
        order = np.lexsort((self.moment[row], slots))
        slots, row = slots[order], row[order]
        before = np.cumsum(step[row]) - step[row]
        began = (step[row] > 0) & (before == before[np.searchsorted(slots, slots)])
        latest: Ints = row[began][np.searchsorted(slots[began], considered, side="right") - 1]
        return self.moment[latest]

    @cached_property
    def _previous(self) -> Ints:
        return np.where(np.roll(last_of_runs(self.slot), 1), 0, np.roll(self.value, 1))


def _with_ancestors(forest: Forest, slots: Ints) -> tuple[Ints, Ints]:
    """Each slot and the same member's slots on the posts above it, with the row that each came from."""
    found, rows = [slots], [np.arange(len(slots))]
    while len(found[-1]):
        above = slot_above(forest, found[-1])
        found.append(above[above >= 0])
        rows.append(rows[-1][above >= 0])
    return np.concatenate(found), np.concatenate(rows)


def _informed_ballots(forest: Forest, voted: Ints, considered: Ints) -> tuple[Ints, Ints]:
    """Pair each considered slot with each of that member's ballots on a post above it, as rows of the two arrays."""
    ballot_in = locate(voted, considered)
    above = locate(considered, slot_above(forest, considered))
    # Skip the posts that the member passed without voting, so that the work follows the number of pairs.
    while (passed := (above >= 0) & (ballot_in[above] < 0)).any():
        above[passed] = above[above[passed]]

    ballots, considerations = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    rows, current = np.arange(len(considered)), above
    while (going := current >= 0).any():
        rows, current = rows[going], current[going]
        ballots.append(ballot_in[current])
        considerations.append(rows)
        current = above[current]
    return np.concatenate(ballots), np.concatenate(considerations)
