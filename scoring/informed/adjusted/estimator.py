"""From the groups' turn rates to what everyone would think had they read the replies."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Bools, Floats, Ints, sum_by
from scoring.informed.adjusted.groups import Groups, sort_voters
from scoring.informed.adjusted.rates import Posterior, infer
from scoring.informed.estimate import Effects, Estimate, divergence, overall_probability, wilson_interval
from scoring.informed.evidence import Evidence

# A reply considered by this share of the target's voters is as likely as not to have been read by a clique alone.
CLIQUE_SHARE = 0.01
MIN_TRUST = 0.01
# The most voters that one reader's change of mind, or lack of it, may speak for.
MAX_LEVERAGE = 30
# A reply is convincing when it is this sure to have turned a notable share, and moves the target this far.
CONVINCING_CHANCE, CONVINCING_SHIFT = 0.99, 0.05
# Among replies that move nothing, this makes the most considered one the top reply.
BITS_FOR_BEING_READ = 1e-6


@dataclass(frozen=True)
class AdjustedEstimate(Estimate):
    # For each pair: the reply is a direct one, and the evidence that it is changing minds on the target is real.
    convincing: Bools


def estimate(evidence: Evidence) -> AdjustedEstimate:
    tallies, posts = evidence.tallies, len(evidence.forest)
    tree = _Tree(evidence)
    rate, variance, notable = tree.with_replies_below()

    p = tree.share(np.arange(posts), rate[:posts])
    informed = tree.share(tallies.target, rate[posts:])
    q = tree.share(tallies.target, tree.rate[tree.above])
    weight = (divergence(informed, q) + BITS_FOR_BEING_READ) * tallies.informed_votes
    effects = Effects(p=informed, q=q, r=tree.share(tallies.target, tree.rate[posts:]), weight=weight)

    # The interval is that of a plain poll with the same variance: the sampling of voters plus doubt about the rates.
    votes = np.maximum(evidence.votes, 1)
    doubt = (np.square(tree.voters / votes[:, None]) * np.maximum(variance - tree.variance, 0)[:posts]).sum(1)
    low, high = wilson_interval(p, evidence.votes / (1 + votes * doubt / (p * (1 - p))))
    convincing = (notable[posts:] > CONVINCING_CHANCE) & (abs(informed - q) > CONVINCING_SHIFT) & (tree.above < posts)
    return AdjustedEstimate(p, low.clip(0, p), high.clip(p, 1), effects, convincing)


class _Tree:
    """Turn rates by [node, starting side]. The nodes are the posts, followed by the pairs that hang below them."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.posts = evidence, len(evidence.forest)
        self.overall = overall_probability(evidence)
        self.above = np.where(evidence.pair_above >= 0, self.posts + evidence.pair_above, evidence.tallies.target)
        nodes = self.posts + len(self.above)
        # Having considered the node and nothing below it. NaN marks a node that nobody from that side reached.
        self.rate, self.variance = np.full((nodes, 2), np.nan), np.zeros((nodes, 2))
        self.rate[: self.posts] = 0.5
        self.notable = np.zeros((nodes, 2))
        # For each post, how many started on each side, and how many of them the rates imply have turned so far.
        self.voters, self.turned = np.zeros((self.posts, 2)), np.zeros((self.posts, 2))

        trust = _trust(evidence)
        if (heard := trust > MIN_TRUST).any():
            levels = sort_voters(evidence, heard)
            self._fill(levels, infer(levels, _prominence(evidence.tallies.informed_votes * heard, self.above)), trust)
        for rows in evidence.levels:
            unread = np.isnan(self.rate[self.posts + rows])
            for column in (self.rate, self.variance):
                column[self.posts + rows] = np.where(unread, column[self.above[rows]], column[self.posts + rows])

    def _fill(self, levels: list[Groups], posteriors: list[Posterior], pair_trust: Floats) -> None:
        top, idle = levels[0], posteriors[0]
        self.rate[top.above, top.side], self.variance[top.above, top.side] = idle.mean, idle.variance
        start, trust, rate, variance = np.arange(len(top)), np.ones(len(top)), idle.mean, idle.variance
        unseen, turned = np.zeros(len(top)), np.zeros(len(top))
        for groups, posterior, parent in zip(levels[1:], posteriors[1:], posteriors, strict=False):
            start, move = start[groups.above], posterior.mean - parent.mean[groups.above]
            witnesses = np.where(move > 0, groups.turned, groups.readers - groups.turned) + 1
            allowed = MAX_LEVERAGE * witnesses / np.maximum(abs(move) * top.readers[start], 1)
            # Trust never grows on the way down, which keeps each rate a weighted mean of the rates above it.
            trust = np.minimum(trust[groups.above], np.minimum(pair_trust[groups.pair], allowed))
            rate = rate[groups.above] + trust * move
            variance = variance[groups.above] + trust * (posterior.variance - parent.variance[groups.above])
            node = self.posts + groups.pair, groups.side
            self.rate[node], self.variance[node], self.notable[node] = rate, variance, posterior.notable
            unseen += sum_by(start, trust * posterior.unseen, len(top))
            turned += sum_by(start, (groups.members + trust * posterior.unseen) * (rate - idle.mean[start]), len(top))
        self.voters[top.above, top.side] = top.readers + unseen
        self.turned[top.above, top.side] = turned + (top.readers + unseen) * idle.mean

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
        gained, lost = (self.voters[target] * rate - self.turned[target]).T
        votes = self.evidence.votes[target] + 0.5
        shares: Floats = np.clip(self.overall[target] + (gained - lost) / votes, 0.25 / votes, 1 - 0.25 / votes)
        return shares


def _trust(evidence: Evidence) -> Floats:
    """For each pair, the chance that the reply's readers are more than its author and a clique."""
    tallies = evidence.tallies
    odds = ((tallies.informed_votes - 1) / (CLIQUE_SHARE * evidence.votes[tallies.target])) ** 4
    return odds / (1 + odds)


def _prominence(readers: Ints, above: Ints) -> Floats:
    """Each reply's share of its siblings' readers, scaled so that the shares sum to 1 for a lone reply and at most 2."""
    siblings, total = np.bincount(above, readers > 0)[above], np.bincount(above, readers)[above]
    shares: Floats = readers / np.maximum(total, 1) * 2 * siblings / (siblings + 1)
    return np.minimum(shares, 1)
