from celery import shared_task
from django.db import transaction

from accounts.models import Member
from common.queue import enqueue
from scoring.models import Job

JOBS_KEPT = 100


@shared_task
def run_jobs() -> None:
    # Imported here so that a web process, which only sends this task, never loads numpy.
    from scoring.actions.jobs import run_waiting_jobs

    run_waiting_jobs()


@transaction.atomic
def request_job(kind: Job.Kind, admin: Member) -> None:
    """Asking again while the job still waits changes nothing."""
    job, _is_new = Job.objects.get_or_create(kind=kind, state=Job.State.WAITING, defaults={"requested_by": admin})
    Job.objects.filter(pk__lte=job.pk - JOBS_KEPT, state__in=[Job.State.DONE, Job.State.FAILED]).delete()
    enqueue(run_jobs)
