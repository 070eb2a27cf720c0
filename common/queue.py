"""Hands work to Celery without making a request depend on the broker."""

import logging
from typing import TYPE_CHECKING, Any

from django.db import transaction
from kombu.exceptions import OperationalError

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)


def enqueue(task: "Task[..., Any]", *args: object, countdown: float = 0) -> None:
    """Send the task after the commit. It may be lost, so a sweep must find the same work in the database."""

    def send() -> None:
        try:
            task.apply_async(args, countdown=countdown)
        except (OperationalError, OSError) as error:
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
