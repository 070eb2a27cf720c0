"""Runs one service, for `run` or for the supervisor: python -m secondthought.serving.services web|worker|beat.

Each imports only what it needs, which keeps the memory of the whole small.
"""

import multiprocessing
import os
import resource
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError, Thread
from typing import Any

from secondthought.serving import lifeline
from secondthought.serving.turns import TakingTurns


def web(host: str, port: str, workers: str) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    # Each phone in a hall keeps a connection open, and the usual limit is 1,024 files, or 256 on a Mac.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
    Granian(
        "secondthought.wsgi:application",
        address=host,
        port=int(port),
        workers=int(workers),
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=2,
        backlog=4096,
        backpressure=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve(target_loader=partial(_load_together, multiprocessing.get_context("spawn").Barrier(int(workers))))


def _load_together(others: Barrier, target: str) -> Any:
    """Wait for the other web processes, or the first to listen would keep every waiting client's connection."""
    lifeline.follow_web_server()
    from django.db import connection

    from secondthought.wsgi import application

    with suppress(BrokenBarrierError):
        others.wait(timeout=2)
    # With PostgreSQL, one thread works while the other waits for the server, and turns would lose that.
    return TakingTurns(application) if connection.vendor == "sqlite" else application


def worker(beat_too: str = "") -> None:
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready

    from secondthought.celery import app

    if beat_too:
        worker_ready.connect(lambda **details: Thread(target=_beat_beside_worker, daemon=True).start(), weak=False)
    # It runs as whoever started it, like the web server, and takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.start(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])


def _beat_beside_worker() -> None:
    """In a thread, since a process of its own would hold another copy of Django."""
    from celery.beat import Service

    from secondthought.celery import app

    try:
        # Without this it ignores the setting, and keeps a schedule file in the working folder.
        Service(app, scheduler_cls=app.conf.beat_scheduler).start()
    finally:
        # The supervisor then starts both again.
        os.kill(os.getpid(), signal.SIGTERM)


def beat() -> None:
    from secondthought.celery import app

    app.start(["--quiet", "beat"])


SERVICES: dict[str, Callable[..., None]] = {"web": web, "worker": worker, "beat": beat}

if __name__ == "__main__":
    lifeline.follow_supervisor()
    SERVICES[sys.argv[1]](*sys.argv[2:])
