"""Does the long work that admins ask for, and records how it went."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from discussions.models import Thread
from scoring.actions.auditing import differences, rebuild
from scoring.actions.contribution_history import prune_runs
from scoring.actions.contributions import score_members
from scoring.actions.rescoring import rescore
from scoring.models import Job
from scoring.queries.evidence import in_batches, sizes

logger = logging.getLogger(__name__)

# A job that has been silent for this long has lost its worker, and is started again.
LOST_AFTER = timedelta(minutes=10)

Outcome = tuple[Job.State, str]


def run_waiting_jobs() -> None:
    lost = Q(state=Job.State.RUNNING, updated_at__lt=timezone.now() - LOST_AFTER)
    unclaimed = Job.objects.filter(Q(state=Job.State.WAITING) | lost)
    for job in unclaimed.order_by("pk"):
        if unclaimed.filter(pk=job.pk).update(state=Job.State.RUNNING, updated_at=timezone.now()):
            try:
                _report(job, *WORK[Job.Kind(job.kind)](job))
            except Exception:
                logger.exception("The job “%s” failed.", job)
                _report(job, Job.State.FAILED, _("It stopped with an error. The worker's log has the cause."))


def _report(job: Job, state: Job.State, outcome: str) -> None:
    Job.objects.filter(pk=job.pk).update(state=state, outcome=outcome, updated_at=timezone.now())


def _every_thread(job: Job) -> Iterator[list[int]]:
    threads, done = sizes(Thread.objects.order_by("pk")), 0
    for batch in in_batches(threads):
        _report(job, Job.State.RUNNING, f"{done / len(threads):.0%}")
        yield batch
        done += len(batch)


def _rescore(job: Job) -> Outcome:
    threads = 0
    for batch in _every_thread(job):
        rescore(batch)
        threads += len(batch)
    return Job.State.DONE, _("Threads rescored: %(count)d.") % {"count": threads}


def _score_members(job: Job) -> Outcome:
    run = score_members()
    prune_runs()
    return Job.State.DONE, _("Members scored: %(count)d.") % {"count": run.members}


def _audit(job: Job) -> Outcome:
    """Only the number of differences is kept, since a difference can name a member's vote."""
    repairs, wrong = job.kind == Job.Kind.REPAIR, 0
    for batch in _every_thread(job):
        if found := len(differences(batch)):
            wrong += found
            if repairs:
                rebuild(batch)
    if not wrong:
        return Job.State.DONE, _("Every tally agrees with the vote history.")
    if repairs:
        return Job.State.DONE, _("Figures repaired: %(count)d.") % {"count": wrong}
    return Job.State.FAILED, _("Figures that differ from the vote history: %(count)d.") % {"count": wrong}


WORK: dict[Job.Kind, Callable[[Job], Outcome]] = {
    Job.Kind.RESCORE: _rescore,
    Job.Kind.CONTRIBUTORS: _score_members,
    Job.Kind.CHECK: _audit,
    Job.Kind.REPAIR: _audit,
}
