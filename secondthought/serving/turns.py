"""Quick requests take turns within a web process, and a slow one holds nobody up.

Two threads that run at once pass Python's lock back and forth at every query, which makes both slower than running
one after the other. Yet with a single thread, checking a password or writing a workbook would stall the process.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

TURN_SECONDS = 0.02


class TakingTurns:
    def __init__(self, application: WSGIApplication) -> None:
        self.application, self.turn, self.turn_ends = application, threading.Lock(), 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self.turn.acquire(timeout=max(self.turn_ends - time.monotonic(), 0)):
            return self.application(environ, start_response)
        try:
            self.turn_ends = time.monotonic() + TURN_SECONDS
            return self.application(environ, start_response)
        finally:
            self.turn.release()
