"""Sorts each post's voters into groups: by the side they started on, then by a path down the replies they considered.

Someone who changed their vote follows one path only, so that many replies cannot all take credit for it.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from common.arrays import Bools, Floats, Ints, count_by, locate, sum_by
from scoring.informed.adjusted.trails import Trails
from scoring.informed.estimate import divergence
from scoring.informed.evidence import Evidence

# Before any evidence, about 1 voter in 50 is expected to change their vote for reasons other than a reply.
IDLE_CHANGES, IDLE_STAYS = 0.25, 12.0


@dataclass(frozen=True)
class Groups:
    """The groups at one distance below their targets, sorted by the group above."""

    top: Ints  # the row of the top level that this group descends from
    above: Ints  # a row of the level above; at the top, the target
    pair: Ints  # a row of the tallies; at the top, -1
    side: Ints  # 1 where the first vote on the target was up, 0 where it was down
    readers: Ints  # those of the group above who considered this reply
    turned: Ints  # the readers whose standing vote is not their first
    support: Floats  # votes on the reply that mark it as arguing for this side, less those that mark it as against
    unmoved: Ints  # the readers who kept their vote and follow another path
    members: Ints  # those whose path ends here
    outcomes: Ints  # what was seen here, as counts by [group, late, turned]

    def __len__(self) -> int:
        return len(self.pair)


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


def sort_voters(evidence: Evidence, trails: Trails, heard: Ints) -> list[Groups]:
    """The groups level by level, nearest the targets first. Paths follow only the `heard` rows of pairs."""
    walk = _Walk(evidence, trails, heard)
    groups, voters = walk.start()
    levels: list[Groups] = []
    while len(groups):
        settled, groups, voters = walk.descend(groups, voters, direct=not levels)
        levels.append(settled)
    return levels


class _Walk:
    def __init__(self, evidence: Evidence, trails: Trails, heard: Ints) -> None:
        self.forest, self.ballots, self.tallies = evidence.forest, evidence.ballots, evidence.tallies
        self.trails, self.heard = trails, heard
        self.heard_keys = self.tallies.target[heard] * len(self.forest) + self.tallies.reply[heard]

    def start(self) -> tuple[Groups, _Voters]:
        ballots = self.ballots
        ballot = np.flatnonzero(np.isin(ballots.post, self.tallies.target[self.heard]))
        keys, group = np.unique(ballots.post[ballot] * 2 + (ballots.first_value[ballot] > 0), return_inverse=True)
        turned = ballots.value[ballot] != ballots.first_value[ballot]
        voters = _Voters(ballot, self.trails.of_ballot[ballot], group, turned, np.zeros_like(turned))
        outcomes = voters.count(len(keys))
        size, changed = outcomes.sum((1, 2)), outcomes[:, 0, 1]
        rows, no_pair, no_support = np.arange(len(keys)), np.full(len(keys), -1), np.zeros(len(keys))
        return Groups(rows, keys // 2, no_pair, keys % 2, size, changed, no_support, 0 * size, size, outcomes), voters

    def descend(self, groups: Groups, voters: _Voters, direct: bool) -> tuple[Groups, Groups, _Voters]:
        """Returns these groups without those who go further down, then the next level's groups and voters."""
        row, place = self.trails.below(voters.place)
        reply = self.trails.post[place]
        found = locate(self.heard_keys, self.ballots.post[voters.ballot[row]] * len(self.forest) + reply)
        row, place, reply, found = (column[found >= 0] for column in (row, place, reply, found))
        keys, option = np.unique(voters.group[row] * len(self.heard) + found, return_inverse=True)
        above, pair = keys // len(self.heard), self.heard[keys % len(self.heard)]
        steps = replace(voters.where(row), place=place, group=option)
        if direct:
            steps = replace(steps, late=self.ballots.first_at[steps.ballot] >= self.forest.posted_at[reply])

        ending = voters.where(np.bincount(row, minlength=len(voters.ballot)) == 0).count(len(groups))
        readers, turned = np.bincount(option), count_by(option, steps.turned, len(keys))
        # Each voter takes the most telling of the replies that they considered.
        surprise = _surprise(groups, ending, above, readers, turned, direct)
        rank = np.argsort(np.lexsort((self.forest.ids[self.tallies.reply[pair]], -readers, -surprise)))[option]
        best = np.full(len(voters.ballot), len(keys))
        np.minimum.at(best, row, rank)
        taken = rank == best[row]
        unmoved = count_by(option, ~taken & ~steps.turned, len(keys))

        # An upvote from someone for the target, or a downvote from someone against it, marks a reply as for it.
        agreement = sum_by(found, 1.0 * self.trails.vote[place] * self.ballots.value[steps.ballot], len(self.heard))
        support = agreement[keys % len(self.heard)] * (2 * groups.side[above] - 1)
        steps, came_from = steps.where(taken), voters.where(row[taken])
        outcomes = steps.count(len(keys))
        members = outcomes.sum((1, 2))
        below = Groups(
            groups.top[above], above, pair, groups.side[above], readers, turned, support, unmoved, members, outcomes
        )
        seen = ending if direct else ending + self._before_reply(came_from, steps).count(len(groups))
        return replace(groups, members=ending.sum((1, 2)), outcomes=seen), below, steps

    def _before_reply(self, came_from: _Voters, steps: _Voters) -> _Voters:
        """Where a reply turned some voters back, its readers as they stood when it was posted.

        Without this, an argument whose every convert was won back would look as if it had never turned anyone.
        """
        posted_at = self.forest.posted_at[self.trails.post[steps.place]]
        first_at = np.maximum(self.trails.first_voted_at[came_from.place], self.ballots.first_at[steps.ballot])
        present, changed_since = first_at < posted_at, self.ballots.cast_at[steps.ballot] >= posted_at
        won_back = np.isin(steps.group, steps.group[present & changed_since & ~steps.turned])
        return replace(came_from, turned=steps.turned != changed_since).where(present & won_back)


def _surprise(groups: Groups, ending: Ints, above: Ints, readers: Ints, turned: Ints, direct: bool) -> Floats:
    """The bits by which each reply's readers differ from those who went no further."""
    rate = turned / readers
    if direct:
        usual = idle_rate(ending)[above]
        return readers * divergence(np.maximum(rate, usual), usual)
    overall = (groups.turned + 0.5) / (groups.readers + 1)
    usual = (ending[:, :, 1].sum(1) + overall) / (ending.sum((1, 2)) + 1)
    return readers * divergence(rate, usual[above])


def idle_rate(outcomes: Ints) -> Floats:
    """A first estimate of the rate of unprompted change, from the outcomes of those who considered no reply."""
    rates: Floats = (outcomes[:, :, 1].sum(1) + IDLE_CHANGES) / (outcomes.sum((1, 2)) + IDLE_CHANGES + IDLE_STAYS)
    return rates
