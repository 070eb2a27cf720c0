"""Turns a forum's posts and votes into a count for each member, period and data point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from common.arrays import Floats, Ints, sum_by
from scoring.entropy.plain import ratio
from scoring.entropy.support import discounted, pair_totals, ring_discounts, row_sums


@dataclass(frozen=True)
class Exchanges:
    """One period. Members are numbered from 0, and nothing here passes from a member to themselves."""

    topic_authors: Ints
    repliers: Ints
    replied_to: Ints
    reply_bits: Floats
    voters: Ints
    voted_on: Ints
    is_upvote: Floats
    is_informed: Floats
    merit: Floats


@dataclass(frozen=True)
class Activity:
    """Each data point's counts by member and period: as they happened, and with repeats and rings discounted."""

    plain: dict[str, Floats]
    guarded: dict[str, Floats]


def count_activity(periods: Sequence[Exchanges], size: int, vote_step: int) -> Activity:
    replies = [pair_totals(each.replied_to, each.repliers, np.ones(len(each.repliers)), size) for each in periods]
    upvotes = [pair_totals(each.voted_on, each.voters, each.is_upvote, size) for each in periods]
    discounts = ring_discounts(sum([*replies[1:], *upvotes], replies[0]))

    plain, guarded = [], []
    for period, replied, upvoted in zip(periods, replies, upvotes, strict=True):
        given = _given(period, replied, size, vote_step)
        pairs = {
            "received_replies": replied,
            "received_repliers": replied.sign(),
            "received_upvotes": upvoted,
            "received_upvoters": upvoted.sign(),
            "received_merit": pair_totals(period.voted_on, period.voters, period.merit, size),
        }
        whole = {name: row_sums(matrix) for name, matrix in pairs.items()}
        counted = {name: discounted(matrix, discounts) for name, matrix in pairs.items()}
        # Bits come from no one member, so they are discounted as far as the upvotes were.
        whole["received_bits"] = bits = sum_by(period.repliers, period.reply_bits, size)
        counted["received_bits"] = bits * ratio(counted["received_upvotes"], whole["received_upvotes"], otherwise=1)
        plain.append(given | whole)
        guarded.append(given | counted)
    return Activity(_by_period(plain), _by_period(guarded))


def _given(period: Exchanges, replied: csr_array, size: int, vote_step: int) -> dict[str, Floats]:
    def count(members: Ints) -> Floats:
        return np.bincount(members, minlength=size).astype(np.float64)

    return {
        "given_topics": count(period.topic_authors),
        "given_replies": count(period.repliers),
        "given_members": row_sums(replied.sign().T),
        "given_votes": count(period.voters) // vote_step * vote_step,
        "given_informed_votes": sum_by(period.voters, period.is_informed, size) // vote_step * vote_step,
    }


def _by_period(periods: list[dict[str, Floats]]) -> dict[str, Floats]:
    """A member whose posts were voted down on balance has earned nothing, not less than nothing."""
    return {name: np.maximum(np.column_stack([period[name] for period in periods]), 0) for name in periods[0]}
