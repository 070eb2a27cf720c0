"""What the estimators are given. Posts are named by their row in the forest, never by id.

Time is a *moment*: any integer such that a vote came before a post exactly when the vote's moment is the smaller.
Only that comparison has meaning, so the order of a member's votes between two posts cannot affect a result.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from common.arrays import Bools, Ints, count_by, locate


@dataclass(frozen=True)
class Forest:
    """The posts of one thread or many. A root's parent is -1."""

    ids: Ints
    parent: Ints
    posted_at: Ints
    author: Ints  # numbered as in `Ballots.member`

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def depth(self) -> Ints:
        # Each round doubles the jump, so even a very long chain takes few.
        depth, jump = (self.parent >= 0).astype(np.int64), self.parent
        while (climbing := jump >= 0).any():
            depth = depth + np.where(climbing, depth[jump], 0)
            jump = np.where(climbing, jump[jump], -1)
        return depth


@dataclass(frozen=True)
class Ballots:
    """A row for each standing vote (+1 or -1), with that member's first vote on the same post."""

    member: Ints
    post: Ints
    value: Ints
    cast_at: Ints
    first_value: Ints
    first_at: Ints


@dataclass(frozen=True)
class Tallies:
    """A row for each target and reply below it whose informed tally is not empty, sorted by target and reply."""

    target: Ints
    reply: Ints
    informed_upvotes: Ints
    informed_votes: Ints
    earlier_upvotes: Ints
    earlier_votes: Ints

    def __len__(self) -> int:
        return len(self.target)

    def where(self, kept: Bools | Ints) -> "Tallies":
        return Tallies(**{name: column[kept] for name, column in vars(self).items()})


@dataclass(frozen=True)
class Evidence:
    forest: Forest
    ballots: Ballots
    tallies: Tallies
    # For a page, where members can see a score and try to steer it.
    is_guarded: bool = False

    @cached_property
    def upvotes(self) -> Ints:
        return count_by(self.ballots.post, self.ballots.value > 0, len(self.forest))

    @cached_property
    def votes(self) -> Ints:
        return np.bincount(self.ballots.post, minlength=len(self.forest))

    @cached_property
    def pair_above(self) -> Ints:
        """For the pair (T, X), the row of (T, parent of X); -1 where X replies to T directly."""
        keys = self.tallies.target * len(self.forest)
        return locate(keys + self.tallies.reply, keys + self.forest.parent[self.tallies.reply])

    @cached_property
    def levels(self) -> list[Ints]:
        """The rows of the pairs, grouped by how far the reply is below the target, nearest first."""
        distance = self.forest.depth[self.tallies.reply] - self.forest.depth[self.tallies.target]
        order = np.argsort(distance, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(distance[order])) + 1)

    @cached_property
    def uninformed_upvotes(self) -> Ints:
        return self._informed_of_parent_only(self.tallies.informed_upvotes, self.upvotes) + self.tallies.earlier_upvotes

    @cached_property
    def uninformed_votes(self) -> Ints:
        return self._informed_of_parent_only(self.tallies.informed_votes, self.votes) + self.tallies.earlier_votes

    def _informed_of_parent_only(self, informed: Ints, own: Ints) -> Ints:
        return np.where(self.pair_above >= 0, informed[self.pair_above], own[self.tallies.target]) - informed

    def fit_to_show(self, min_voters: int, withdrawn: Bools) -> "Evidence":
        """Leave out replies that too few voters considered, and those at or below a withdrawn one."""
        kept = (self.tallies.informed_votes >= min_voters) & ~withdrawn[self.tallies.reply]
        for rows in self.levels[1:]:
            kept[rows] &= kept[self.pair_above[rows]]
        return replace(self, tallies=self.tallies.where(kept), is_guarded=min_voters > 1)
