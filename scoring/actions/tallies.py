"""Keeps the informed tallies in step with votes, inside each vote's transaction."""

from collections.abc import Iterable, Sequence

from common import sql
from discussions.voting_record import VotingRecord

ADD = """
    INSERT INTO scoring_informedtally AS tally
        (thread_id, target_id, reply_id, informed_upvotes, informed_votes, earlier_upvotes, earlier_votes)
    {values}
    ON CONFLICT (thread_id, target_id, reply_id) DO UPDATE SET
        informed_upvotes = tally.informed_upvotes + excluded.informed_upvotes,
        informed_votes = tally.informed_votes + excluded.informed_votes,
        earlier_upvotes = tally.earlier_upvotes + excluded.earlier_upvotes,
        earlier_votes = tally.earlier_votes + excluded.earlier_votes
"""
NOTHING = (0, 0, 0, 0)


def apply_change(thread_id: int, before: VotingRecord, after: VotingRecord) -> None:
    """Take the member's old part out of each tally that it may differ in, and put the new one in."""
    changes = []
    for target, reply in _pairs_touched(before, after):
        old, new = _part_in(before, target, reply), _part_in(after, target, reply)
        if old != new:
            changes.append((thread_id, target, reply, *(now - was for now, was in zip(new, old, strict=True))))
    add_to_tallies(changes)


def add_to_tallies(rows: Iterable[Sequence[int]]) -> None:
    sql.execute_with_rows(ADD, rows)


def _pairs_touched(before: VotingRecord, after: VotingRecord) -> list[tuple[int, int]]:
    revoted = {post for post, _path, _value, _moment in after.events[len(before.events) :]}
    pairs = []
    for reply, ancestors in (before.considered | after.considered).items():
        if (reply in before.considered) != (reply in after.considered):
            pairs += [(target, reply) for target in ancestors if target in after.standing]
        elif not revoted.isdisjoint(ancestors):
            pairs += [(target, reply) for target in revoted.intersection(ancestors)]
    return pairs


def _part_in(record: VotingRecord, target: int, reply: int) -> tuple[int, int, int, int]:
    vote = record.vote_on(target)
    if not vote or reply not in record.considered:
        return NOTHING
    earlier = record.vote_when_posted(target, reply)
    return int(vote > 0), 1, int(earlier > 0), abs(earlier)
