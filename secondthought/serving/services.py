"""Runs one service for the supervisor: python -m secondthought.serving.services web|worker|beat.

Each imports only what it needs, which keeps the memory of the whole small.
"""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable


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

    # It runs as whoever ran `serve`, like the web server, and takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.start(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])


def beat() -> None:
    from secondthought.celery import app

    app.start(["--quiet", "beat"])


def stop_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


SERVICES: dict[str, Callable[..., None]] = {"web": web, "worker": worker, "beat": beat}

if __name__ == "__main__":
    threading.Thread(target=stop_with_supervisor, daemon=True).start()
    SERVICES[sys.argv[1]](*sys.argv[2:])
