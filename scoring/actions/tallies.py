"""Keeps the informed tallies in step with votes, inside each vote's transaction."""

from collections.abc import Iterator

from common import bulk
from discussions.voting_record import VotingRecord

ADD = """
    INSERT INTO scoring_informedtally AS tally
        (thread_id, target_id, reply_id, informed_upvotes, informed_votes, earlier_upvotes, earlier_votes)
    {rows}
    ON CONFLICT (thread_id, target_id, reply_id) DO UPDATE SET
        informed_upvotes = tally.informed_upvotes + excluded.informed_upvotes,
        informed_votes = tally.informed_votes + excluded.informed_votes,
        earlier_upvotes = tally.earlier_upvotes + excluded.earlier_upvotes,
        earlier_votes = tally.earlier_votes + excluded.earlier_votes
"""


def apply_change(thread_id: int, before: VotingRecord, after: VotingRecord) -> None:
    """Take the member's old part out of each tally that it may differ in, and put the new one in."""
    changes = []
    for target, reply in _pairs_touched(before, after):
        old, new = before.informed_vote(target, reply), after.informed_vote(target, reply)
        if old != new:
            # The earlier vote counts for as long as the informed one does, and no later vote can change it.
            joins = abs(new) - abs(old)
            earlier = joins and before.vote_when_posted(target, reply)
            counts = (new > 0) - (old > 0), joins, joins * (earlier > 0), joins * abs(earlier)
            changes.append((thread_id, target, reply, *counts))
    add_to_tallies(changes)


def add_to_tallies(rows: bulk.Rows) -> None:
    bulk.execute(ADD, rows)


def _pairs_touched(before: VotingRecord, after: VotingRecord) -> Iterator[tuple[int, int]]:
    revoted = {post for post, _path, _value, _moment in after.events[len(before.events) :]}
    for reply, ancestors in (before.considered | after.considered).items():
        is_steady = (reply in before.considered) == (reply in after.considered)
        for target in revoted.intersection(ancestors) if is_steady else ancestors:
            yield target, reply
