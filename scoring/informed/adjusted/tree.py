"""Lays the groups' turn rates on the reply tree, each as far as it is trusted, and combines them."""

from functools import partial

import numpy as np

from common.arrays import Bools, Floats, Ints, sum_by
from scoring.informed.adjusted.groups import Groups
from scoring.informed.adjusted.latecomers import vote_first_chances
from scoring.informed.adjusted.paths import sort_voters
from scoring.informed.adjusted.priors import Moves, hidden_rise
from scoring.informed.adjusted.rates import Posterior, infer
from scoring.informed.adjusted.trails import Trails
from scoring.informed.adjusted.trust import (
    MIN_TRUST,
    allowance,
    changed_ballots,
    guarded_allowance,
    most_trust,
    reply_trust,
    side_trust,
)
from scoring.informed.estimate import overall_probability
from scoring.informed.evidence import Evidence

BATCH_PAIRS = 30_000


class RateTree:
    """Turn rates by [node, starting side]. The nodes are the posts, followed by the pairs that hang below them."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.posts = evidence, len(evidence.forest)
        self.above = np.where(evidence.pair_above >= 0, self.posts + evidence.pair_above, evidence.tallies.target)
        # Having considered the node and nothing below it. A post without groups keeps a rate that has no effect.
        self.rate = np.full((self.posts + len(self.above), 2), 0.5)
        self.variance, self.notable = np.zeros_like(self.rate), np.zeros_like(self.rate)
        self._reached = np.zeros(self.rate.shape, np.bool_)
        # For each post, how many started on each side, and how many of them the rates imply have turned so far.
        self.voters = np.stack([evidence.votes - evidence.upvotes, evidence.upvotes], 1).astype(np.float64)
        self._turned = self.voters * self.rate[: self.posts]
        # For each post, how many members have considered another's reply and changed their vote.
        self._witnesses = np.zeros(self.posts, np.int64)

        tallies, trust = evidence.tallies, reply_trust(evidence)
        heard = trust > MIN_TRUST
        in_thread = _prominence(tallies.informed_votes * heard, tallies.target)
        readers = np.stack([tallies.informed_votes - tallies.informed_upvotes, tallies.informed_upvotes], 1)
        # For each post, the variance of effects that may be real but are left out of the rates.
        self.withheld = np.zeros((self.posts, 2))
        np.add.at(self.withheld, tallies.target, trust[:, None] * hidden_rise(in_thread, readers))

        if heard.any():
            self._infer(np.flatnonzero(heard), changed_ballots(evidence, heard), trust, in_thread)
            self._inherit()

    def _infer(self, pairs: Ints, changed: Bools, trust: Floats, in_thread: Floats) -> None:
        evidence, tallies = self.evidence, self.evidence.tallies
        trails = Trails(evidence.forest, evidence.ballots)
        # A direct reply has no argument above it to rebut.
        readers = tallies.informed_votes * (trust > MIN_TRUST)
        among_siblings = _prominence(readers, self.above) * (self.above >= self.posts)
        for batch in _batches(pairs, tallies.target):
            levels = sort_voters(evidence, trails, batch, changed)
            moves = partial(Moves, top=levels[0], in_thread=in_thread, among_siblings=among_siblings)
            self._fill(levels, infer(levels, moves, vote_first_chances(evidence, levels[0], levels[1])), trust)

    def _fill(self, levels: list[Groups], posteriors: list[Posterior], pair_trust: Floats) -> None:
        top, idle = levels[0], posteriors[0]
        trust, rate, variance = np.ones(len(top)), idle.rate, idle.variance
        self.rate[top.above, top.side], self.variance[top.above, top.side] = rate, variance
        np.add.at(self._witnesses, top.above[levels[1].top], levels[1].witnesses)
        all_unseen, turned = np.zeros(len(top)), np.zeros(len(top))
        for groups, posterior, parent in zip(levels[1:], posteriors[1:], posteriors, strict=False):
            move, believed = posterior.rate - parent.rate[groups.above], pair_trust[groups.pair]
            allowed = np.minimum(believed, most_trust(self.evidence, groups, top, move))
            if parent is idle:
                allowed *= side_trust(self.evidence, groups, top)
            # Trust never grows on the way down, which keeps each rate a weighted mean of the rates above it.
            trust = np.minimum(trust[groups.above], allowed)
            rate = rate[groups.above] + trust * move
            np.add.at(self.withheld, (top.above[groups.top], groups.side), ((believed - trust) * move) ** 2)
            variance = variance[groups.above] + believed * (posterior.variance - parent.variance[groups.above])
            node = self.posts + groups.pair, groups.side
            self.rate[node], self.variance[node], self.notable[node] = rate, variance, posterior.notable
            self._reached[node] = True
            unseen = trust * posterior.unseen
            all_unseen += sum_by(groups.top, unseen, len(top))
            turned += sum_by(groups.top, (groups.members + unseen) * (rate - idle.rate[groups.top]), len(top))
        self.voters[top.above, top.side] = top.readers + all_unseen
        self._turned[top.above, top.side] = turned + (top.readers + all_unseen) * idle.rate

    def _inherit(self) -> None:
        for rows in self.evidence.levels:
            node, above = self.posts + rows, self.above[rows]
            reached = self._reached[node]
            self.rate[node] = np.where(reached, self.rate[node], self.rate[above])
            self.variance[node] = np.where(reached, self.variance[node], self.variance[above])

    def with_replies_below(self) -> tuple[Floats, Floats, Floats]:
        """Each node's rates and their variances had everyone considered all below it, and its best `notable`.

        Sibling replies act independently: each turns a share of those not yet turned, or wins back a share of the rest.
        """
        rate, variance, notable = self.rate.copy(), self.variance.copy(), self.notable.max(1)
        still_turned, not_turned = np.ones_like(rate), np.ones_like(rate)
        for rows in reversed(self.evidence.levels):
            node, above = self.posts + rows, self.above[rows]
            before, idle = self.rate[above], self.rate[self.evidence.tallies.target[rows]]
            converts = np.maximum(before - idle, 1e-9)
            np.multiply.at(still_turned, above, np.clip(1 - (before - rate[node]) / converts, 0, 1))
            np.multiply.at(not_turned, above, np.minimum((1 - rate[node]) / (1 - before), 1))
            rate[above] = before - converts * (1 - still_turned[above]) + (1 - before) * (1 - not_turned[above])
            np.add.at(variance, above, variance[node] - self.variance[above])
            inherited = self.variance[above] * np.minimum(rate[above] / before, 1) ** 2
            variance[above] = np.maximum(variance[above], inherited)
            np.maximum.at(notable, above, notable[node])
        return rate, variance, notable

    def share(self, target: Ints, rate: Floats) -> Floats:
        """The share who would upvote each target if its voters had turned at these rates, within the allowance.

        Every figure passes through here, so no pattern of replies can move a post further than its witnesses may.
        """
        limit = guarded_allowance if self.evidence.is_guarded else allowance
        return self._share(target, rate, limit(self._witnesses[target], self.evidence.votes[target]))

    def unlimited_share(self, rate: Floats) -> Floats:
        return self._share(np.arange(self.posts), rate, np.inf)

    def _share(self, target: Ints, rate: Floats, most: Floats | float) -> Floats:
        gained, lost = (self.voters[target] * rate - self._turned[target]).T
        votes = self.evidence.votes[target] + 0.5
        moved = overall_probability(self.evidence)[target] + np.clip(gained - lost, -most, most) / votes
        shares: Floats = np.clip(moved, 0.25 / votes, 1 - 0.25 / votes)
        return shares


def _batches(pairs: Ints, target: Ints) -> list[Ints]:
    """Targets are independent, so they are inferred a batch at a time to bound the memory that the grids take."""
    starts = np.unique(np.searchsorted(target[pairs], target[pairs[::BATCH_PAIRS]]))
    return np.split(pairs, starts)[1:]


def _prominence(readers: Ints, family: Ints) -> Floats:
    """Each reply's share of its family's readers, scaled to sum to 1 for a lone reply and nearly 2 for many.

    The bound keeps the prior effects of many idle replies from adding up.
    """
    replies, total = np.bincount(family, readers > 0)[family], np.bincount(family, readers)[family]
    shares: Floats = np.minimum(readers / np.maximum(total, 1) * 2 * replies / (replies + 1), 1)
    return shares
