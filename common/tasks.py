import time
from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import task_postrun
from django.core.management import call_command
from django.utils import timezone

from common.models import RateCounter, TaskRun

RECORD_EVERY = timedelta(seconds=5)


@shared_task
def forget_expired() -> None:
    RateCounter.objects.filter(resets_at__lt=time.time()).delete()
    call_command("clearsessions")


@task_postrun.connect
def record_run(task: Any, state: str, **details: Any) -> None:
    now, succeeded = timezone.now(), state == "SUCCESS"
    # A busy task would otherwise take the write lock for this on every run.
    if not TaskRun.objects.filter(name=task.name, succeeded=succeeded, finished_at__gt=now - RECORD_EVERY).exists():
        TaskRun.objects.update_or_create(name=task.name, defaults={"finished_at": now, "succeeded": succeeded})
