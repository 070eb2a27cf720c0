"""Turns a forum's posts and votes into a count for each member, period and data point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from common.arrays import Floats, Ints, sum_by
from scoring.entropy.plain import ratio
from scoring.entropy.support import (
    column_sums,
    pair_totals,
    ring_discounts,
    row_sums,
    with_repeats_damped,
    without_rings,
)

Pairs = dict[str, csr_array]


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
        gave, got = _pairs(period, replied, upvoted, size)
        whole = _totals(gave, got, vote_step)
        counted = _totals(
            {name: without_rings(pairs, discounts) for name, pairs in gave.items()},
            {name: without_rings(with_repeats_damped(pairs), discounts) for name, pairs in got.items()},
            vote_step,
        )
        topics = np.bincount(period.topic_authors, minlength=size).astype(np.float64)
        whole["given_topics"] = counted["given_topics"] = topics
        # Bits come from no one member, so they are discounted as far as the upvotes were.
        whole["received_bits"] = bits = sum_by(period.repliers, period.reply_bits, size)
        counted["received_bits"] = bits * ratio(counted["received_upvotes"], whole["received_upvotes"], otherwise=1)
        plain.append(whole)
        guarded.append(counted)
    return Activity(_by_period(plain), _by_period(guarded))


def _pairs(period: Exchanges, replied: csr_array, upvoted: csr_array, size: int) -> tuple[Pairs, Pairs]:
    """The data points that pass between two members: those that count for the giver, and for the receiver."""

    def of_votes(amounts: Floats) -> csr_array:
        return pair_totals(period.voted_on, period.voters, amounts, size)

    gave = {
        "given_replies": replied,
        "given_members": replied.sign(),
        "given_votes": of_votes(np.ones(len(period.voters))),
        "given_informed_votes": of_votes(period.is_informed),
    }
    got = {
        "received_replies": replied,
        "received_repliers": replied.sign(),
        "received_upvotes": upvoted,
        "received_upvoters": upvoted.sign(),
        "received_merit": of_votes(period.merit),
    }
    return gave, got


def _totals(gave: Pairs, got: Pairs, vote_step: int) -> dict[str, Floats]:
    totals = {name: column_sums(pairs) for name, pairs in gave.items()}
    for name in ("given_votes", "given_informed_votes"):
        totals[name] -= totals[name] % vote_step
    return totals | {name: row_sums(pairs) for name, pairs in got.items()}


def _by_period(periods: list[dict[str, Floats]]) -> dict[str, Floats]:
    """A member whose posts were voted down on balance has earned nothing, not less than nothing."""
    return {name: np.maximum(np.column_stack([period[name] for period in periods]), 0) for name in periods[0]}
