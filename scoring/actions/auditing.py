"""Recounts threads from the vote history, to check or repair all that is derived from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from numpy.typing import NDArray

from common import bulk, sql
from discussions.actions.threads import change_threads
from discussions.models import Post, Thread, Vote
from scoring.actions.tallies import add_to_tallies
from scoring.informed.evidence import Evidence
from scoring.informed.recount import recount
from scoring.models import InformedTally
from scoring.queries.evidence import load_forest, load_history, of_threads

COUNTS = ("informed_upvotes", "informed_votes", "earlier_upvotes", "earlier_votes")
# Each member's last change on a post, with their first vote on it.
REBUILD_VOTES = """
    INSERT INTO discussions_vote (thread_id, member_id, post_id, value, moment, cast_at, first_value, first_moment)
    SELECT last.thread_id, last.member_id, last.post_id, last.value, last.moment, last.cast_at,
        first.value, first.moment
    FROM (
        SELECT MIN(id) AS first_id, MAX(id) AS last_id FROM (
            SELECT id, member_id, post_id, value,
                LAG(value, 1, CAST(0 AS SMALLINT)) OVER (PARTITION BY member_id, post_id ORDER BY id) AS previous
            FROM discussions_voteevent WHERE thread_id IN {threads}
        ) event WHERE value <> previous GROUP BY member_id, post_id
    ) span
    JOIN discussions_voteevent first ON first.id = span.first_id
    JOIN discussions_voteevent last ON last.id = span.last_id
"""


@dataclass(frozen=True)
class Difference:
    subject: str
    stored: tuple[int, ...] | None
    counted: tuple[int, ...] | None

    def __str__(self) -> str:
        return f"{self.subject}: stored {self.stored or 'nothing'}, counted {self.counted or 'nothing'}"


def differences(threads: Sequence[int]) -> list[Difference]:
    with sql.snapshot():
        evidence = _recount(threads)
        counts = Post.objects.filter(thread__in=threads).values_list("pk", "upvotes", "votes")
        votes = Vote.objects.filter(thread__in=threads).exclude(value=0)
        ballots = votes.values_list("member", "post", "value", "moment", "first_value", "first_moment")
        tallies = InformedTally.objects.filter(thread__in=threads).exclude(**dict.fromkeys(COUNTS, 0))
        return [
            *_compare("post {}", counts, _post_rows(evidence)),
            *_compare("vote of member {} on post {}", ballots, _ballot_rows(evidence)),
            *_compare(
                "tally of post {} and reply {}", tallies.values_list("target", "reply", *COUNTS), _tally_rows(evidence)
            ),
        ]


@transaction.atomic
def rebuild(threads: Sequence[int]) -> None:
    """Make the standing votes, the counts and the tallies again from the history."""
    change_threads(Thread.objects.filter(pk__in=threads))
    evidence = _recount(threads)
    Vote.objects.filter(thread__in=threads).delete()
    sql.execute(REBUILD_VOTES.format(threads=sql.id_list(threads)))
    bulk.update("discussions_post", ["upvotes", "votes"], _post_rows(evidence))
    InformedTally.objects.filter(thread__in=threads).delete()
    thread_of = dict(Post.objects.filter(thread__in=threads).values_list("pk", "thread"))
    add_to_tallies((thread_of[row[0]], *row) for row in _tally_rows(evidence))


def _recount(threads: Sequence[int]) -> Evidence:
    scope = of_threads(threads)
    forest, _withdrawn = load_forest(scope)
    return recount(forest, load_history(scope, forest), method=3)


def _rows(*columns: NDArray[Any]) -> Iterator[sql.Row]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _post_rows(evidence: Evidence) -> Iterator[sql.Row]:
    return _rows(evidence.forest.ids, evidence.upvotes, evidence.votes)


def _ballot_rows(evidence: Evidence) -> Iterator[sql.Row]:
    member, post, *rest = vars(evidence.ballots).values()
    return _rows(member, evidence.forest.ids[post], *rest)


def _tally_rows(evidence: Evidence) -> Iterator[sql.Row]:
    target, reply, *counts = vars(evidence.tallies).values()
    return _rows(evidence.forest.ids[target], evidence.forest.ids[reply], *counts)


def _compare(subject: str, stored: Iterable[sql.Row], counted: Iterable[sql.Row]) -> Iterator[Difference]:
    """A row starts with its key, which has a column for each gap in `subject`."""
    width, stored, counted = subject.count("{}"), set(stored), set(counted)
    have, want = ({row[:width]: row[width:] for row in rows} for rows in (stored - counted, counted - stored))
    for key in sorted(have | want):
        yield Difference(subject.format(*key), have.get(key), want.get(key))
