"""Scores stale threads from one snapshot, and writes back only what changed."""

import logging
from collections.abc import Sequence
from datetime import datetime

import numpy as np
from django.db import transaction
from django.db.models import Case, F, Value, When
from django.utils import timezone

from common import bulk, sql
from common.models import SiteSettings
from common.outages import is_outage
from common.site import current_site
from discussions.actions.notifications import notify_of_changing_minds
from discussions.actions.threads import lock_threads
from discussions.heat import heat
from discussions.models import Post, Thread
from scoring.informed import adjusted
from scoring.informed.estimate import Estimate
from scoring.informed.estimators import ESTIMATORS
from scoring.informed.evidence import Evidence
from scoring.informed.figures import figures
from scoring.models import TopicAnalysis
from scoring.queries.analysis import work_out
from scoring.queries.evidence import in_batches, of_threads, shown_evidence, sizes

logger = logging.getLogger(__name__)

# With this many votes in its thread, a topic's analysis takes a tenth of a second, and so is worked out here.
LARGE_THREAD_VOTES = 20_000
DECIMALS = 4
FIGURES = (
    "informed",
    "informed_low",
    "informed_high",
    "informed_upvotes",
    "informed_votes",
    "uninformed_upvotes",
    "uninformed_votes",
    "bits",
    "minds_changed",
    "rank",
    "merit",
    "gap",
    "top_reply_id",
)
STORED = f"""
    SELECT id, thread_id, {", ".join(FIGURES[:-1])}, COALESCE(top_reply_id, 0) FROM discussions_post
    WHERE thread_id IN {{threads}} ORDER BY id
"""


def rescore_stale(before: datetime) -> None:
    """Rescore the threads that have been stale since `before` or longer, the longest first."""
    for batch in in_batches(sizes(Thread.objects.filter(stale_since__lte=before).order_by("stale_since"))):
        _rescore_what_can_be(batch)


def _rescore_what_can_be(threads: Sequence[int]) -> None:
    """A thread that fails stays stale, and so heads every later round. It must not take the others down with it."""
    try:
        rescore(threads)
    except Exception as error:
        if is_outage(error):
            raise
        if half := len(threads) // 2:
            _rescore_what_can_be(threads[:half])
            _rescore_what_can_be(threads[half:])
        else:
            logger.exception("Thread %d could not be scored.", threads[0])


def rescore(threads: Sequence[int]) -> None:
    """Safe to run twice, late, or in two workers at once."""
    began = timezone.now()
    with sql.snapshot():
        site = current_site()
        seen = Thread.objects.in_bulk(threads)
        evidence = shown_evidence(of_threads(threads), site)
        stored = sql.fetch_all(STORED.format(threads=sql.id_list(threads)))
        analyses = [_analysis_of(seen[thread], site) for thread in _large_threads(stored, evidence)]
    estimate = ESTIMATORS[site.estimator](evidence)
    columns, turning = figures(evidence, estimate), _replies_changing_minds(evidence, estimate)
    fresh = zip(*(np.round(columns[name], DECIMALS).tolist() for name in FIGURES), strict=True)
    changed = [(old[1], (old[0], *new)) for old, new in zip(stored, fresh, strict=True) if old[2:] != new]

    with transaction.atomic():
        # Where another run has written since the snapshot, what counts as changed is no longer known.
        current = [
            thread for thread in lock_threads(threads) if thread.scored_version == seen[thread.pk].scored_version
        ]
        ids = {thread.pk for thread in current}
        rows = (row for thread, row in changed if thread in ids)
        bulk.update("discussions_post", FIGURES, rows, top_reply_id="NULLIF(new.top_reply_id, 0)")
        for analysis in analyses:
            if analysis.thread_id in ids:
                analysis.save()
        _alert_voters(turning, ids)
        _finish(current, seen, began)


def _large_threads(stored: list[sql.Row], evidence: Evidence) -> list[int]:
    threads, thread_of_post = np.unique([row[1] for row in stored], return_inverse=True)
    return list(threads[np.bincount(thread_of_post, evidence.votes) >= LARGE_THREAD_VOTES].tolist())


def _analysis_of(thread: Thread, site: SiteSettings) -> TopicAnalysis:
    analysis = work_out(Post.objects.get(pk=thread.topic_id or 0), site)
    return TopicAnalysis(thread=thread, version=thread.version, figures=analysis.as_json())


def _replies_changing_minds(evidence: Evidence, estimate: Estimate) -> list[int]:
    """Weightiest first. Only the adjusted estimator can tell them from an echo, whichever the site shows."""
    if not isinstance(estimate, adjusted.AdjustedEstimate):
        estimate = adjusted.estimate(evidence)
    rows = np.flatnonzero(estimate.convincing)
    rows = rows[np.argsort(-estimate.effects.weight[rows], kind="stable")]
    return list(evidence.forest.ids[evidence.tallies.reply[rows]].tolist())


def _alert_voters(replies: list[int], threads: set[int]) -> None:
    if replies:
        due = Post.objects.visible().filter(thread__in=threads, parent__voters_alerted=False).in_bulk(replies)
        for reply in filter(None, map(due.get, replies)):
            notify_of_changing_minds(reply)


def _finish(threads: list[Thread], seen: dict[int, Thread], began: datetime) -> None:
    """Update each topic's heat, and mark its thread as scored up to the snapshot."""
    topics = Post.objects.filter(pk__in=[thread.topic_id or 0 for thread in threads]).only("merit", "created_at")
    heats = [(topic.pk, heat(topic.merit, topic.created_at.timestamp())) for topic in topics]
    bulk.update("discussions_post", ["hot"], heats)
    bulk.update("discussions_thread", ["scored_version"], [(thread.pk, seen[thread.pk].version) for thread in threads])
    stale_since = Case(When(version=F("scored_version"), then=None), default=Value(began))
    Thread.objects.filter(pk__in=[thread.pk for thread in threads]).update(stale_since=stale_since)
