"""The figures that pages show and feeds sort on, for each post."""

import numpy as np

from common.arrays import Floats, Ints, sum_by
from scoring.informed.estimate import Estimate, information, overall_probability, top_pairs, wilson_interval
from scoring.informed.evidence import Evidence


def figures(evidence: Evidence, estimate: Estimate) -> dict[str, Floats | Ints]:
    """Keyed by the post's column. A `top_reply_id` of 0 means none."""
    tallies, effects, p = evidence.tallies, estimate.effects, estimate.p
    top = top_pairs(evidence, effects)
    direct = evidence.pair_above < 0
    turned = np.abs(effects.r - effects.q) * tallies.informed_votes.astype(np.float64)
    bits = information(evidence, effects)

    def of_top_reply(column: Ints) -> Ints:
        # A post with no top reply has row -1, which picks the appended zero.
        return np.append(column, 0)[top]

    return {
        "informed": p,
        "informed_low": estimate.low,
        "informed_high": estimate.high,
        "top_reply_id": of_top_reply(evidence.forest.ids[tallies.reply]),
        "informed_upvotes": of_top_reply(tallies.informed_upvotes),
        "informed_votes": of_top_reply(tallies.informed_votes),
        "uninformed_upvotes": of_top_reply(evidence.uninformed_upvotes),
        "uninformed_votes": of_top_reply(evidence.uninformed_votes),
        "bits": bits,
        "minds_changed": sum_by(tallies.reply[direct], turned[direct], len(p)),
        "rank": rank(p, evidence.votes, bits),
        "merit": (2 * p - 1) * evidence.votes,
        "gap": np.where(top >= 0, np.abs(p - overall_probability(evidence)), 0),
    }


def rank(p: Floats, votes: Ints, bits: Floats) -> Floats:
    """Rises with the informed share, with the votes behind it, and with how much the reply informs."""
    at_least, _at_most = wilson_interval(p, votes)
    return at_least + 1 - np.exp2(-np.maximum(bits, 0))
