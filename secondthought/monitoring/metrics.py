"""Figures in Prometheus's text format. They are read when asked for, so other requests pay nothing for them."""

import shutil
from collections.abc import Iterator, Mapping

from django.conf import settings
from django.db.models import Max, Min
from django.utils import timezone

from accounts.models import Member
from common.models import TaskRun
from discussions.models import Notification, PendingVoiding, Post, Thread, VoteEvent
from secondthought.monitoring.health import check_health
from surveys.models import Response


def exposition() -> Iterator[str]:
    now, runs = timezone.now(), TaskRun.objects.order_by("name")
    stale = Thread.objects.exclude(stale_since=None)
    lag = now - (stale.aggregate(since=Min("stale_since"))["since"] or now)
    unsent, members = Notification.objects.filter(email_due=True), Member.objects.filter(is_active=True)
    ages = {run.name: (now - run.finished_at).total_seconds() for run in runs}
    # The newest id stands in for a count of millions of rows.
    events = VoteEvent.objects.aggregate(newest=Max("pk"))["newest"] or 0

    yield from _labelled("healthy", "Whether each check of /healthz passes.", "check", check_health())
    yield from _single("scoring_lag_seconds", "How long a thread has waited to be scored.", lag.total_seconds())
    yield from _single("stale_threads", "Threads waiting to be scored.", stale.count())
    yield from _labelled("task_age_seconds", "Time since each task last ended.", "task", ages)
    yield from _labelled("task_succeeded", "Whether it ended well.", "task", {run.name: run.succeeded for run in runs})
    yield from _single("mail_waiting", "Notifications not yet mailed.", unsent.count())
    yield from _single("voidings_waiting", "Accounts whose votes are yet to be voided.", PendingVoiding.objects.count())
    yield from _single("disk_free_bytes", "Room on the data folder's disk.", shutil.disk_usage(settings.DATA_DIR).free)
    yield from _single("members", "Accounts that are not closed or banned.", members.count())
    yield from _single("posts", "Topics and replies.", Post.objects.count())
    yield from _single("survey_responses", "Responses to survey questions.", Response.objects.count())
    yield from _single("vote_events_total", "Votes cast, changed or cleared.", events)


def _single(name: str, meaning: str, value: float) -> Iterator[str]:
    yield from _heading(name, meaning)
    yield f"secondthought_{name} {value}\n"


def _labelled(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Iterator[str]:
    yield from _heading(name, meaning)
    for key, value in values.items():
        yield f'secondthought_{name}{{{label}="{key}"}} {float(value)}\n'


def _heading(name: str, meaning: str) -> Iterator[str]:
    yield f"# HELP secondthought_{name} {meaning}\n"
    yield f"# TYPE secondthought_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
