"""Stops a service whose supervisor is gone, even killed outright. Its standard input is a pipe from the supervisor."""

import os
import signal
import sys
import threading
import time

MARK = {"SECONDTHOUGHT_SUPERVISED": "on"}
STOP_SECONDS = 10


def follow_supervisor() -> None:
    if MARK.items() <= os.environ.items():
        pipe = os.dup(sys.stdin.fileno())

        def watch() -> None:
            threading.Thread(target=_stop_when_closed, args=[pipe], daemon=True).start()

        watch()
        # The web server's own processes watch too, or they would keep the port if it died along with the supervisor.
        os.register_at_fork(after_in_child=watch)


def _stop_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os.killpg(0, signal.SIGKILL)
