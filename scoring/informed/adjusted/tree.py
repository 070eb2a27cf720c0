"""Lays the groups' turn rates on the reply tree, discounts those that a few accounts could fake, and combines them."""

import numpy as np

from common.arrays import Floats, Ints, sum_by
from scoring.informed.adjusted.groups import Groups, sort_voters
from scoring.informed.adjusted.latecomers import vote_first_chances
from scoring.informed.adjusted.rates import PERSUADES, Posterior, infer
from scoring.informed.estimate import overall_probability
from scoring.informed.evidence import Evidence

# A reply considered by this share of the target's voters is as likely as not to have been read by a clique alone.
CLIQUE_SHARE = 0.01
MIN_TRUST = 0.01
# The most voters that one reader's change of mind, or lack of it, may speak for.
MAX_LEVERAGE = 30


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
        self.voters, self._turned = np.zeros((self.posts, 2)), np.zeros((self.posts, 2))

        trust = _trust(evidence)
        heard = trust > MIN_TRUST
        prominence = _prominence(evidence.tallies.informed_votes * heard, self.above)
        if heard.any():
            levels = sort_voters(evidence, heard)
            self._fill(levels, infer(levels, prominence, vote_first_chances(evidence, levels[0], levels[1])), trust)
        # A reply that nobody from one side read moves none of them. Its prior remains as doubt: an even chance that
        # it argues against them, and a rate spread evenly from 0 to 1.
        self._inherit(doubt=(self.above < self.posts) * trust * prominence * PERSUADES / 2 / 3)

    def _fill(self, levels: list[Groups], posteriors: list[Posterior], pair_trust: Floats) -> None:
        top, idle = levels[0], posteriors[0]
        trust, rate, variance = np.ones(len(top)), idle.mean, idle.variance
        self.rate[top.above, top.side], self.variance[top.above, top.side] = rate, variance
        all_unseen, turned = np.zeros(len(top)), np.zeros(len(top))
        for groups, posterior, parent in zip(levels[1:], posteriors[1:], posteriors, strict=False):
            move, believed = posterior.mean - parent.mean[groups.above], pair_trust[groups.pair]
            witnesses = np.where(move > 0, groups.turned, groups.readers - groups.turned) + 1
            allowed = MAX_LEVERAGE * witnesses / np.maximum(abs(move) * top.readers[groups.top], 1)
            # Trust never grows on the way down, which keeps each rate a weighted mean of the rates above it.
            trust = np.minimum(trust[groups.above], np.minimum(believed, allowed))
            rate = rate[groups.above] + trust * move
            held_back = (believed - trust) * move
            variance = variance[groups.above] + believed * (posterior.variance - parent.variance[groups.above])
            node = self.posts + groups.pair, groups.side
            self.rate[node], self.variance[node], self.notable[node] = rate, variance + held_back**2, posterior.notable
            self._reached[node] = True
            unseen = trust * posterior.unseen
            all_unseen += sum_by(groups.top, unseen, len(top))
            turned += sum_by(groups.top, (groups.members + unseen) * (rate - idle.mean[groups.top]), len(top))
        self.voters[top.above, top.side] = top.readers + all_unseen
        self._turned[top.above, top.side] = turned + (top.readers + all_unseen) * idle.mean

    def _inherit(self, doubt: Floats) -> None:
        for rows in self.evidence.levels:
            node, above = self.posts + rows, self.above[rows]
            reached = self._reached[node]
            self.rate[node] = np.where(reached, self.rate[node], self.rate[above])
            self.variance[node] = np.where(reached, self.variance[node], self.variance[above] + doubt[rows, None])

    def with_replies_below(self) -> tuple[Floats, Floats, Floats]:
        """Each node's rates and their variances had everyone considered all below it, and its best `notable`.

        Sibling replies act independently: each turns a share of those not yet turned, or wins back a share of the rest.
        """
        rate, variance, notable = self.rate.copy(), self.variance.copy(), self.notable.max(1)
        still_turned, not_turned = np.ones_like(rate), np.ones_like(rate)
        for rows in reversed(self.evidence.levels):
            node, above = self.posts + rows, self.above[rows]
            before = self.rate[above]
            np.multiply.at(still_turned, above, np.minimum(rate[node] / before, 1))
            np.multiply.at(not_turned, above, np.minimum((1 - rate[node]) / (1 - before), 1))
            rate[above] = before * still_turned[above] + (1 - before) * (1 - not_turned[above])
            np.add.at(variance, above, variance[node] - self.variance[above])
            variance[above] = np.maximum(variance[above], self.variance[above] * still_turned[above] ** 2)
            np.maximum.at(notable, above, notable[node])
        return rate, variance, notable

    def share(self, target: Ints, rate: Floats) -> Floats:
        """The share who would upvote each target if its voters had turned at these rates."""
        gained, lost = (self.voters[target] * rate - self._turned[target]).T
        votes = self.evidence.votes[target] + 0.5
        moved = overall_probability(self.evidence)[target] + (gained - lost) / votes
        shares: Floats = np.clip(moved, 0.25 / votes, 1 - 0.25 / votes)
        return shares


def _trust(evidence: Evidence) -> Floats:
    """For each pair, the chance that the reply's readers are more than its author and a clique."""
    tallies = evidence.tallies
    odds = ((tallies.informed_votes - 1) / (CLIQUE_SHARE * evidence.votes[tallies.target])) ** 4
    return odds / (1 + odds)


def _prominence(readers: Ints, above: Ints) -> Floats:
    """Each reply's share of its siblings' readers, scaled to sum to 1 for a lone reply and nearly 2 for many."""
    siblings, total = np.bincount(above, readers > 0)[above], np.bincount(above, readers)[above]
    shares: Floats = readers / np.maximum(total, 1) * 2 * siblings / (siblings + 1)
    return np.minimum(shares, 1)
