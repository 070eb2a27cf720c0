"""Runs one service, for `run` or for the supervisor: python -m secondthought.serving.services web|worker|beat.

Each imports only what it needs, which keeps the memory of the whole small.
"""

import sys
import warnings
from collections.abc import Callable

from secondthought.serving import lifeline


def web(host: str, port: str, workers: str) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    Granian(
        "secondthought.wsgi:application",
        address=host,
        port=int(port),
        workers=int(workers),
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=2,
        # Room for a lecture hall of phones, each of which keeps a connection open.
        backlog=4096,
        backpressure=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()


def worker() -> None:
    from celery.exceptions import SecurityWarning

    from secondthought.celery import app

    # It runs as whoever started it, like the web server, and takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.start(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])


def beat() -> None:
    from secondthought.celery import app

    app.start(["--quiet", "beat"])


SERVICES: dict[str, Callable[..., None]] = {"web": web, "worker": worker, "beat": beat}

if __name__ == "__main__":
    lifeline.follow_supervisor()
    SERVICES[sys.argv[1]](*sys.argv[2:])
