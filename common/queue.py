"""Hands work to Celery without making a request depend on the broker."""

import logging
from typing import TYPE_CHECKING, Any

from django.db import transaction
from kombu.exceptions import OperationalError

from common.outages import Breaker

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)
_broker = Breaker()


def enqueue(task: "Task[..., Any]", *args: object, countdown: float = 0) -> None:
    """Send the task after the commit. It may be lost, so a sweep must find the same work in the database."""

    def send() -> None:
        if _broker.is_open:
            return
        try:
            task.apply_async(args, countdown=countdown)
        except (OperationalError, OSError) as error:
            _broker.trip()
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
