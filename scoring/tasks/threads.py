"""Rescoring in the background. The mark on the thread is the truth; a message is only a hint."""

import threading
import time
from datetime import UTC, datetime

from celery import shared_task
from django.conf import settings
from django.db import transaction

from common.queue import enqueue

TURN_SECONDS = 2

# Each web process sends its own message for a round. Taking turns lets all but the first find nothing to do.
_turn = threading.Lock()
_requested_round = 0.0


@shared_task
def rescore_threads(before: float) -> None:
    # Imported here so that a web process, which only sends this task, never loads numpy.
    from scoring.actions.rescoring import rescore_stale

    # Behind a long rescore, waiting rounds would take up every thread of the worker. The sweep covers those dropped.
    if _turn.acquire(timeout=TURN_SECONDS):
        try:
            rescore_stale(datetime.fromtimestamp(before, UTC))
        finally:
            _turn.release()


@shared_task
def sweep_threads() -> None:
    """Catches whatever a lost message or a dead broker left behind."""
    rescore_threads(time.time())


def request_rescore() -> None:
    transaction.on_commit(_request_next_round)


def _request_next_round() -> None:
    """One message covers every change that commits before the round begins."""
    global _requested_round
    now = time.time()
    due = (now // settings.RESCORE_SECONDS + 1) * settings.RESCORE_SECONDS
    if due != _requested_round:
        _requested_round = due
        enqueue(rescore_threads, due, countdown=due - now)
