"""Whether the database, the cache and the worker do their jobs."""

import logging
import time
from collections.abc import Callable

import psutil
from django.core.cache import cache
from django.db import Error
from django.utils import timezone

from common.models import TaskRun
from common.site import current_site
from scoring.tasks.threads import sweep_threads

logger = logging.getLogger(__name__)

# The sweep runs every 10 seconds, and only if beat, the broker and a worker are all up.
SILENCE_SECONDS = 60


def database_answers() -> bool:
    return bool(current_site())


def cache_keeps() -> bool:
    cache.set("health", True, 60)
    return bool(cache.get("health")) and not getattr(cache, "is_falling_back", False)


def worker_sweeps() -> bool:
    if time.time() - psutil.Process().create_time() < SILENCE_SECONDS:
        return True  # too soon to tell
    last = TaskRun.objects.filter(name=sweep_threads.name, succeeded=True).first()
    return last is not None and (timezone.now() - last.finished_at).total_seconds() < SILENCE_SECONDS


CHECKS: dict[str, Callable[[], bool]] = {"database": database_answers, "cache": cache_keeps, "worker": worker_sweeps}


def check_health() -> dict[str, bool]:
    return {name: _passes(name) for name in CHECKS}


def _passes(name: str) -> bool:
    try:
        return CHECKS[name]()
    except (Error, OSError) as error:
        logger.warning("The %s check failed: %s", name, error)
        return False
