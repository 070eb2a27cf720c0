"""Stops a process whose parent is gone, even killed outright, so that no orphan keeps the port."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

MARK = {"SECONDTHOUGHT_SUPERVISED": "on"}
STOP_SECONDS = 10


def follow_supervisor() -> None:
    """For a service. Its standard input is a pipe from the supervisor."""
    if MARK.items() <= os.environ.items():
        pipe = os.dup(sys.stdin.fileno())
        _stop_after(lambda: os.read(pipe, 1))


def follow_web_server() -> None:
    """For one of the web server's own processes."""
    if server := multiprocessing.parent_process():
        _stop_after(server.join)


def _stop_after(wait: Callable[[], object]) -> None:
    def watch() -> None:
        wait()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
