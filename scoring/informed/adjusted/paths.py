"""Sorts voters into groups. Each follows one path only, so that many replies cannot all take credit for one change."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from common.arrays import Bools, Floats, Ints, count_by, locate, sum_by
from scoring.informed.adjusted.groups import Groups, idle_rate
from scoring.informed.adjusted.trails import Trails
from scoring.informed.estimate import divergence
from scoring.informed.evidence import Evidence

# Each vote on a reply doubles the odds that it argues for that voter's side, up to 20 to 1.
MAX_DOUBLINGS = np.log2(20)


@dataclass(frozen=True)
class _Voters:
    """A row for each voter on a target who is still on their way down."""

    ballot: Ints
    place: Ints
    group: Ints
    turned: Bools
    late: Bools  # first voted after the path's first reply was posted, and so may have been turned before voting

    def where(self, kept: Bools | Ints) -> Self:
        return type(self)(**{name: column[kept] for name, column in vars(self).items()})

    def count(self, groups: int) -> Ints:
        return np.bincount(self.group * 4 + self.late * 2 + self.turned, minlength=groups * 4).reshape(-1, 2, 2)


def sort_voters(evidence: Evidence, trails: Trails, heard: Ints, changed: Bools) -> list[Groups]:
    """The groups level by level, nearest the targets first. Paths follow only the `heard` rows of pairs."""
    walk = _Walk(evidence, trails, heard, changed)
    groups, voters = walk.start()
    levels: list[Groups] = []
    while len(groups):
        settled, groups, voters = walk.descend(groups, voters, direct=not levels)
        levels.append(settled)
    return levels


class _Walk:
    def __init__(self, evidence: Evidence, trails: Trails, heard: Ints, changed: Bools) -> None:
        self.forest, self.ballots, self.tallies = evidence.forest, evidence.ballots, evidence.tallies
        self.trails, self.heard, self.changed = trails, heard, changed
        self.heard_keys = self.tallies.target[heard] * len(self.forest) + self.tallies.reply[heard]

    def start(self) -> tuple[Groups, _Voters]:
        ballots = self.ballots
        ballot = np.flatnonzero(np.isin(ballots.post, self.tallies.target[self.heard]))
        keys, group = np.unique(ballots.post[ballot] * 2 + (ballots.first_value[ballot] > 0), return_inverse=True)
        turned = ballots.value[ballot] != ballots.first_value[ballot]
        voters = _Voters(ballot, self.trails.of_ballot[ballot], group, turned, np.zeros_like(turned))
        outcomes = voters.count(len(keys))
        size, none = outcomes.sum((1, 2)), np.zeros(len(keys), np.int64)
        top = Groups(
            top=np.arange(len(keys)),
            above=keys // 2,
            pair=none - 1,
            side=keys % 2,
            readers=size,
            turned=outcomes[:, 0, 1],
            opposes=np.zeros(len(keys)),
            unmoved=none,
            won_back=none,
            witnesses=count_by(group, self.changed[ballot], len(keys)),
            members=size,
            outcomes=outcomes,
        )
        return top, voters

    def descend(self, groups: Groups, voters: _Voters, direct: bool) -> tuple[Groups, Groups, _Voters]:
        """Returns these groups without those who go further down, then the next level's groups and voters."""
        row, place, found = self._open_to(groups, voters)
        keys, option = np.unique(voters.group[row] * len(self.heard) + found, return_inverse=True)
        above, which = np.divmod(keys, len(self.heard))
        pair, side = self.heard[which], groups.side[above]
        ending = voters.where(np.bincount(row, minlength=len(voters.ballot)) == 0).count(len(groups))
        readers, turned = np.bincount(option), count_by(option, voters.turned[row], len(keys))

        # An upvote from someone for the target, or a downvote from someone against it, marks a reply as for it.
        agrees = self.trails.vote[place] * self.ballots.value[voters.ballot[row]]
        support = sum_by(found, 1.0 * agrees, len(self.heard))[which] * (2 * side - 1)
        opposes = 1 / (1 + np.exp2(support.clip(-MAX_DOUBLINGS, MAX_DOUBLINGS)))

        # Each voter takes the most telling of the replies that they considered, favouring those against their side.
        surprise = _surprise(groups, ending, above, readers, turned, direct) + direct * np.log2(opposes)
        rank = np.argsort(np.lexsort((self.forest.ids[self.tallies.reply[pair]], -readers, -surprise)))[option]
        best = np.full(len(voters.ballot), len(keys))
        np.minimum.at(best, row, rank)
        taken = rank == best[row]
        unmoved = count_by(option, ~taken & ~voters.turned[row], len(keys))

        came_from = voters.where(row[taken])
        posted_at = self.forest.posted_at[self.trails.post[place[taken]]]
        late = self.ballots.first_at[came_from.ballot] >= posted_at
        steps = replace(came_from, place=place[taken], group=option[taken], late=late if direct else came_from.late)
        present = ~late & (self.trails.first_voted_at[came_from.place] < posted_at)
        changed_since = self.ballots.cast_at[steps.ballot] >= posted_at
        returned = present & changed_since & ~steps.turned

        won_back, outcomes = count_by(steps.group, returned, len(keys)), steps.count(len(keys))
        members = outcomes.sum((1, 2))
        witnesses = count_by(steps.group, self.changed[steps.ballot], len(keys))
        counts = unmoved, won_back, witnesses, members, outcomes
        below = Groups(groups.top[above], above, pair, side, readers, turned, opposes, *counts)
        seen = ending
        if not direct:
            # Where a reply won voters back, its readers also count above it, as they stood when it was posted.
            # Otherwise an argument whose every convert returned would look as if it had never turned anyone.
            before = replace(came_from, turned=steps.turned != changed_since)
            seen = ending + before.where(present & (won_back[steps.group] > 0)).count(len(groups))
        return replace(groups, members=ending.sum((1, 2)), outcomes=seen), below, steps

    def _open_to(self, groups: Groups, voters: _Voters) -> tuple[Ints, Ints, Ints]:
        """Each step that a voter could take, as their row, the place reached, and its position in `heard`."""
        # Below a reply on whose path nobody changed their vote, there is nothing to explain.
        stirred = (groups.pair < 0) | (locate(np.sort(groups.pair[groups.witnesses > 0]), groups.pair) >= 0)
        going = np.flatnonzero(stirred[voters.group])
        row, place = self.trails.below(voters.place[going])
        row = going[row]
        ballot, reply = voters.ballot[row], self.trails.post[place]
        found = locate(self.heard_keys, self.ballots.post[ballot] * len(self.forest) + reply)
        # Nobody is turned by their own reply.
        kept = (found >= 0) & ~(self.changed[ballot] & (self.forest.author[reply] == self.ballots.member[ballot]))
        return row[kept], place[kept], found[kept]


def _surprise(groups: Groups, ending: Ints, above: Ints, readers: Ints, turned: Ints, direct: bool) -> Floats:
    """The bits by which each reply's readers differ from those who went no further."""
    rate = turned / readers
    if direct:
        usual = idle_rate(ending)[above]
        return readers * divergence(np.maximum(rate, usual), usual)
    overall = (groups.turned + 0.5) / (groups.readers + 1)
    usual = (ending[:, :, 1].sum(1) + overall) / (ending.sum((1, 2)) + 1)
    return readers * divergence(rate, usual[above])
