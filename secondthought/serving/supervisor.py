"""Keeps the services running until it is told to stop: python -m secondthought.serving.supervisor HOST PORT WORKERS."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from secondthought.serving import lifeline
from secondthought.serving.lifeline import STOP_SECONDS

# A service that keeps dying this soon after starting, and has never done better, is set up wrongly.
START_SECONDS = 5


class Service:
    def __init__(self, *arguments: str) -> None:
        self.name, self.arguments, self.restarts = arguments[0], arguments, 0
        self.has_lasted = False
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-P", "-m", "secondthought.serving.services", *self.arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0, env=os.environ | lifeline.MARK)
        self.started = time.monotonic()

    def kill(self) -> None:
        """End the whole group, since a dead server's workers would keep the port."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def revive(self) -> None:
        if time.monotonic() - self.started >= START_SECONDS:
            self.has_lasted, self.restarts = True, 0
        elif self.restarts >= 2 and self.has_lasted:
            return  # It has worked before, so it is tried now and then while the others carry on.
        elif self.restarts >= 2:
            sys.exit(f"The {self.name} service will not start. Its own error is above.")
        self.restarts += 1
        self.kill()
        with suppress(OSError):  # the log may be on a full disk
            print(f"The {self.name} service stopped; starting it again.", file=sys.stderr, flush=True)
        self.start()


def supervise(host: str, port: str, workers: str) -> None:
    stop_signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda received, frame: stop_signals.append(received))
    services = [Service("web", host, port, workers), Service("worker", "with-beat")]
    try:
        while not stop_signals:
            for service in services:
                if service.process.poll() is not None:
                    service.revive()
            time.sleep(0.2)
    finally:
        stop(services)


def stop(services: list[Service]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for service in services:
        service.process.terminate()
    for service in services:
        with suppress(subprocess.TimeoutExpired):
            service.process.wait(max(deadline - time.monotonic(), 0))
        service.kill()


if __name__ == "__main__":
    supervise(*sys.argv[1:])
