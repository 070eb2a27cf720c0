"""Splits the gap between a reply's informed and uninformed tallies into its two causes."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Floats
from scoring.informed.estimate import Effects
from scoring.informed.evidence import Evidence


@dataclass(frozen=True)
class Gaps:
    """A row for each pair, in shares of upvotes. The two parts sum to the total, and either may have the other sign."""

    total: Floats  # the informed tally's share less the uninformed tally's
    persuasion: Floats  # how far the reply, and what they considered below it, moved its readers
    selection: Floats  # the rest, which comes of who chose to read it


def split_gaps(evidence: Evidence, effects: Effects) -> Gaps:
    """`effects` must be the adjusted estimator's. Where the uninformed tally is empty, the gap is all persuasion."""
    tallies = evidence.tallies
    votes_moved = (effects.r - effects.q) * tallies.informed_votes
    for rows in reversed(evidence.levels[1:]):
        np.add.at(votes_moved, evidence.pair_above[rows], votes_moved[rows])
    persuasion = votes_moved / tallies.informed_votes
    uninformed = evidence.uninformed_upvotes / np.maximum(evidence.uninformed_votes, 1)
    gap = tallies.informed_upvotes / tallies.informed_votes - uninformed
    total = np.where(evidence.uninformed_votes > 0, gap, persuasion)
    return Gaps(total, persuasion, total - persuasion)
