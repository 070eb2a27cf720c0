"""From the groups' turn rates to what everyone would think had they read the replies."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Bools, Floats
from scoring.informed.adjusted.tree import RateTree
from scoring.informed.estimate import Effects, Estimate, divergence, wilson_interval
from scoring.informed.evidence import Evidence

# A reply is convincing when it is this sure to have turned a notable share, and moves the target this far.
CONVINCING_CHANCE, CONVINCING_SHIFT = 0.99, 0.05
# However many read a reply, its effect on everyone else may differ. This is the relative standard error for that.
UNLIKE_READERS = 0.2
# Among replies that move nothing, this makes the most considered one the top reply.
BITS_FOR_BEING_READ = 1e-6


@dataclass(frozen=True)
class AdjustedEstimate(Estimate):
    # For each pair: the reply is a direct one, and the evidence that it is changing minds on the target is real.
    convincing: Bools


def estimate(evidence: Evidence) -> AdjustedEstimate:
    tallies, posts = evidence.tallies, len(evidence.forest)
    tree = RateTree(evidence)
    rate, variance, notable = tree.with_replies_below()

    p = tree.share(np.arange(posts), rate[:posts])
    informed = tree.share(tallies.target, rate[posts:])
    q = tree.share(tallies.target, tree.rate[tree.above])
    weight = (divergence(informed, q) + BITS_FOR_BEING_READ) * tallies.informed_votes
    effects = Effects(p=informed, q=q, r=tree.share(tallies.target, tree.rate[posts:]), weight=weight)

    low, high = _interval(tree, p, rate[:posts], variance[:posts])
    convincing = (notable[posts:] > CONVINCING_CHANCE) & (abs(informed - q) > CONVINCING_SHIFT) & (tree.above < posts)
    return AdjustedEstimate(p, low, high, effects, convincing)


def _interval(tree: RateTree, p: Floats, rate: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """The interval of a plain poll with the same variance: the sampling of voters, plus doubt about the rates."""
    persuaded, votes = rate - tree.rate[: tree.posts], tree.evidence.votes
    # Nothing that lies between the idle rate and 1 can vary more than this about its mean.
    measured = np.clip(variance - tree.variance[: tree.posts], 0, persuaded * (1 - rate))
    doubt = (tree.voters**2 * (measured + tree.withheld + (UNLIKE_READERS * persuaded) ** 2)).sum(1)
    low, high = wilson_interval(p, votes / (1 + doubt / (np.maximum(votes, 1) * p * (1 - p))))
    return low.clip(0, p), high.clip(p, 1)
