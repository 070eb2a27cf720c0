"""Keeps the services running until it is told to stop: python -m secondthought.serving.supervisor HOST PORT WORKERS."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

# A service that dies this soon after starting will not do better on another try.
START_SECONDS = 5
STOP_SECONDS = 10


class Service:
    def __init__(self, *arguments: str) -> None:
        self.name, self.arguments, self.restarts = arguments[0], arguments, 0
        self.start()

    def start(self) -> None:
        # The pipe is a lifeline: the service stops when it closes, even if this process is killed outright.
        command = [sys.executable, "-P", "-m", "secondthought.serving.services", *self.arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)
        self.started = time.monotonic()

    def kill(self) -> None:
        """End the whole group, since a dead server's workers would keep the port."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def revive(self) -> None:
        died_at_once = time.monotonic() - self.started < START_SECONDS
        self.restarts = self.restarts + 1 if died_at_once else 0
        if self.restarts > 2:
            sys.exit(f"The {self.name} service will not start. Its own error is above.")
        print(f"The {self.name} service stopped; starting it again.", file=sys.stderr, flush=True)
        self.kill()
        self.start()


def supervise(host: str, port: str, workers: str) -> None:
    stop_signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda received, frame: stop_signals.append(received))
    services = [Service("web", host, port, workers), Service("worker"), Service("beat")]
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
