"""A real `serve` on a free loopback port with a data folder of its own, for benchmarks and tests."""

import csv
import http.client
import io
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

COMMAND = [sys.executable, "-m", "secondthought"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_port(port: int, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens on port {port}")


@dataclass
class Site:
    """Embedded, unless `variables` names a DATABASE_URL and a REDIS_URL."""

    folder: Path
    variables: dict[str, str] = field(default_factory=dict)
    port: int = field(default_factory=free_port)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> Path:
        return self.folder / "serve.log"

    @property
    def environment(self) -> dict[str, str]:
        own = {"SECONDTHOUGHT_DATA_DIR": str(self.folder / "data"), "DJANGO_SETTINGS_MODULE": "secondthought.settings"}
        return {**os.environ, "DATABASE_URL": "", "REDIS_URL": "", **own, **self.variables}

    def run(self, *arguments: object) -> str:
        done = subprocess.run([*COMMAND, *map(str, arguments)], env=self.environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{arguments[0]} failed: {done.stdout[-1000:]}{done.stderr[-2000:]}")
        return done.stdout

    def add_members(self, names: Sequence[str]) -> dict[str, str]:
        """Returns each new member's API token."""
        roster = self.folder / "members.csv"
        roster.write_text("\n".join(["username", *names]))
        self.run("migrate")
        rows = csv.DictReader(io.StringIO(self.run("add_members", roster, "--tokens")))
        return {row["username"]: row["token"] for row in rows}

    def start(self, *arguments: object) -> "subprocess.Popen[bytes]":
        with self.log.open("ab") as log:
            return subprocess.Popen([*COMMAND, *map(str, arguments)], env=self.environment, stdout=log, stderr=log)

    @contextmanager
    def serving(self, *options: str) -> Iterator["subprocess.Popen[bytes]"]:
        server = self.start("serve", "--port", self.port, *options)
        try:
            wait_for_port(self.port)
            yield server
        finally:
            server.terminate()
            server.wait()


@contextmanager
def new_site(**variables: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="secondthought-") as folder:
        yield Site(Path(folder), variables)


class ApiClient:
    """One keep-alive connection."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def call(self, method: str, path: str, token: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.connection.request(method, f"/api/v1{path}", None if body is None else orjson.dumps(body), headers)
        response = self.connection.getresponse()
        text = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path} answered {response.status}: {text[:300]!r}")
        return orjson.loads(text) if text else None
