"""Whether the background work is being done."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from common.models import TaskRun
from discussions.models import Thread

# The sweep alone runs every ten seconds.
WORKER_SILENT_AFTER = timedelta(minutes=1)
LAGGING_AFTER = timedelta(seconds=30)


class TaskState(NamedTuple):
    name: str
    last_run: TaskRun | None

    @property
    def label(self) -> str:
        return self.name.rpartition(".")[2].replace("_", " ").capitalize()


@dataclass(frozen=True)
class Health:
    tasks: list[TaskState]
    worker_seen_at: datetime | None
    waiting_threads: int
    lag: timedelta

    @property
    def is_worker_alive(self) -> bool:
        return self.worker_seen_at is not None and timezone.now() - self.worker_seen_at < WORKER_SILENT_AFTER

    @property
    def is_lagging(self) -> bool:
        return self.lag > LAGGING_AFTER


def current_health() -> Health:
    runs = TaskRun.objects.in_bulk()
    tasks = [TaskState(name, runs.get(name)) for name in {*settings.CELERY_BEAT_SCHEDULE, *runs}]
    waiting = Thread.objects.filter(stale_since__isnull=False)
    oldest = waiting.order_by("stale_since").values_list("stale_since", flat=True).first()
    return Health(
        tasks=sorted(tasks, key=lambda task: task.label),
        worker_seen_at=max((run.finished_at for run in runs.values()), default=None),
        waiting_threads=waiting.count(),
        lag=timezone.now() - oldest if oldest else timedelta(),
    )
