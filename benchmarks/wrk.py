"""Loads a loopback port with wrk: one thread, eight connections."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

# wrk sends the requests in the file in turn. They are whole HTTP messages, with a NUL after each.
SCRIPT = """
local queue, sent = {}, 0
function init(arguments)
  for message in io.open(arguments[1], "rb"):read("*a"):gmatch("%Z+") do table.insert(queue, message) end
end
function request()
  sent = sent + 1
  return queue[sent % #queue + 1]
end
"""


@dataclass(frozen=True)
class Request:
    path: str
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict)
    body: str = ""

    def __str__(self) -> str:
        headers = {"Host": "127.0.0.1", "Content-Length": len(self.body), **self.headers}
        lines = [f"{self.method} {self.path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        return "\r\n".join([*lines, "", self.body])


def requests_a_second(port: int, requests: Iterable[Request], seconds: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script, messages = Path(folder, "turns.lua"), Path(folder, "requests")
        script.write_text(SCRIPT)
        messages.write_bytes("\0".join(map(str, requests)).encode())
        command = [
            "wrk",
            "-t1",
            "-c8",
            f"-d{seconds}s",
            "-s",
            str(script),
            f"http://127.0.0.1:{port}",
            "--",
            str(messages),
        ]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if "Non-2xx" in report:
        raise RuntimeError(f"some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])
