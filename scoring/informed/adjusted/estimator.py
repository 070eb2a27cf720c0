"""From the groups' turn rates to what everyone would think had they read the replies."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Bools, Floats
from scoring.informed.adjusted.tree import RateTree
from scoring.informed.estimate import Z_90, Effects, Estimate, divergence, wilson_interval
from scoring.informed.evidence import Evidence

# A reply is convincing when it is this sure to have turned a notable share, and moves the target this far.
CONVINCING_CHANCE, CONVINCING_SHIFT = 0.99, 0.05
# The relative standard errors of an effect, however many read the reply: the other voters may be unlike its readers,
# and some of those whom it convinced may have kept their vote.
OVERSTATED, UNDERSTATED = 0.2, 1 / 3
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
    """The interval of a plain poll with the same variance: the sampling of voters, plus doubt about the rates.

    Each end has its own variance, since a reply may do far more than it seems to, but cannot do less than nothing.
    """
    persuaded, votes = rate - tree.rate[: tree.posts], tree.evidence.votes
    measured = np.maximum(variance - tree.variance[: tree.posts], 0)
    fewer = np.minimum(measured + (OVERSTATED * persuaded) ** 2, (persuaded / Z_90) ** 2)
    more = np.minimum(measured + tree.withheld + (UNDERSTATED * persuaded) ** 2, (1 - rate) ** 2)
    # Fewer turned downvoters or more turned upvoters lower the share, and the reverse raises it.
    doubt = (tree.voters**2 * fewer + (tree.voters**2 * more)[:, ::-1]).T
    # What the allowance holds back may be real, so the interval reaches it.
    centre = tree.unlimited_share(rate)
    lows, highs = wilson_interval(centre, votes / (1 + doubt / (np.maximum(votes, 1) * centre * (1 - centre))))
    low, high = wilson_interval(p, votes)
    return np.minimum(low, lows[0]).clip(0, p), np.maximum(high, highs[1]).clip(p, 1)
