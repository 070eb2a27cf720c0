"""A lecture hall on one address, against a real `serve` with its default limits.

Each phone does what a browser would: it opens the join page, enters the code, loads the survey, and sends its answer,
every tenth twice over. From joining on, it asks for news every three seconds. The phones arrive over ten seconds.
DATABASE_URL and REDIS_URL choose the stack.
"""

import argparse
import asyncio
import html
import re
import resource
import statistics
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import psutil

from benchmarks.site import ApiClient
from benchmarks.stacks import scratch_site

POLL_SECONDS = 3
SETTLE_SECONDS = 5  # for the other processes of `serve` to finish starting
TARGET_SECONDS, TARGET_RESULT_SECONDS = 15, 1
# An answer, and the predictions that go with it.
VIEWS = [("3", ["6", "9"])] * 6 + [("three", [])] * 6 + [("6", ["3"])] * 3 + [("9", [])] * 3 + [("4", ["3", "6"])] * 2


@dataclass
class Log:
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    refused: Counter[int] = field(default_factory=Counter)


class Phone:
    """One keep-alive connection with cookies. A full HTTP client would take the processor from the site."""

    def __init__(self, port: int, log: Log) -> None:
        self.port, self.log = port, log
        self.cookies: dict[str, str] = {}
        self.turn = asyncio.Lock()
        self.screen = ""

    async def request(self, kind: str, path: str, form: Any = None, *, htmx: bool = False) -> tuple[str, str]:
        """Returns where it is redirected to, and the body."""
        body = urlencode(form or {}, doseq=True)
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Cookie: {'; '.join(f'{name}={value}' for name, value in self.cookies.items())}",
            *["HX-Request: true"] * htmx,
            *["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"] * bool(form),
        ]
        async with self.turn:
            started = time.perf_counter()
            self.writer.write("\r\n".join([*lines, "", body]).encode())
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
            headers = {name.lower(): value for name, value in re.findall(r"\r\n([\w-]+): ([^\r]*)", head)}
            text = (await self.reader.readexactly(int(headers.get("content-length", 0)))).decode()
            self.log.seconds[kind].append(time.perf_counter() - started)
        self.cookies.update(re.findall(r"(?i)set-cookie: +(\w+)=([^;]*)", head))
        if (status := int(head[9:12])) >= 400:
            self.log.refused[status] += 1
        return headers.get("location", ""), text

    def find(self, pattern: str) -> str:
        if (match := re.search(pattern, self.screen)) is None:
            raise RuntimeError(f"The phone shows no {pattern}: {self.screen[-300:]}")
        return html.unescape(match[1])

    async def join(self, code: str) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        await self.request("join page", "/join/")
        address, _body = await self.request("code", f"/join/?code={code}")
        _address, self.screen = await self.request("survey page", address)

    async def answer(self, answer: str, predictions: list[str]) -> None:
        form = {name: self.find(f'name="{name}" value="(.+?)"') for name in ("csrfmiddlewaretoken", "question")}
        typed = {"answer": answer, "prediction": [*predictions, *[""] * (10 - len(predictions))]}
        _address, self.screen = await self.request("answer", self.find('hx-post="(.+?)"'), form | typed, htmx=True)

    async def follow_until(self, text: str) -> None:
        while text not in self.screen:
            await asyncio.sleep(POLL_SECONDS)
            _address, news = await self.request("poll", self.find('hx-get="(.+?)"'), htmx=True)
            self.screen = news or self.screen
        self.writer.close()


def processor_seconds(server: psutil.Process) -> float:
    return sum(sum(child.cpu_times()[:2]) for child in server.children(recursive=True))


async def hold_class(server: psutil.Process, port: int, token: str, students: int, arrival_seconds: float) -> bool:
    async def teacher(method: str, path: str, body: object = None) -> Any:
        return await asyncio.to_thread(ApiClient(port).call, method, path, token, body)

    survey = await teacher("POST", "/surveys/", {"title": "Lecture hall"})
    question = await teacher("POST", f"/surveys/{survey['id']}/puzzles/", {"puzzle": "circle"})
    await teacher("PUT", f"/surveys/{survey['id']}/state/", {"state": "open"})
    log, following = Log(), []
    await asyncio.sleep(SETTLE_SECONDS)

    async def take_part(number: int) -> None:
        await asyncio.sleep(arrival_seconds * number / students)
        phone = Phone(port, log)
        await phone.join(survey["code"])
        following.append(asyncio.create_task(phone.follow_until("Your answer, “")))
        for _tap in range(2 if number % 10 == 0 else 1):
            await phone.answer(*VIEWS[number % len(VIEWS)])

    site_cpu, own_cpu, started = processor_seconds(server), time.process_time(), time.perf_counter()
    await asyncio.gather(*map(take_part, range(students)))
    answered = time.perf_counter()
    site_cpu, own_cpu = processor_seconds(server) - site_cpu, time.process_time() - own_cpu
    await teacher("PUT", f"/questions/{question['id']}/stage/", {"stage": "closed"})
    result = (await teacher("GET", f"/questions/{question['id']}/result/"))["hierarchy"]
    ranked = time.perf_counter()
    await teacher("PUT", f"/questions/{question['id']}/stage/", {"stage": "revealed"})
    await asyncio.wait_for(asyncio.gather(*following), 120)
    revealed = time.perf_counter()

    given = Counter(VIEWS[number % len(VIEWS)][0].replace("three", "3") for number in range(students))
    is_whole = result["respondents"] == students and result["supporters"] == given
    print(f"{students:,} students joined and answered in {answered - started:.1f} s (target {TARGET_SECONDS} s)")
    print(f"processor time for that: the site {site_cpu:.1f} s, the phones {own_cpu:.1f} s")
    print(f"refused: {log.refused.total()}; counted: {result['respondents']:,}; every answer as given: {is_whole}")
    print(f"result {ranked - answered:.2f} s after closing (target {TARGET_RESULT_SECONDS} s), led by {result['top']}")
    print(f"every phone showed its rank {revealed - ranked:.1f} s after the reveal")
    for kind, seconds in log.seconds.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"{kind:>12}: {len(seconds):5,} requests, median {median * 1000:5.1f} ms, 95% {slow * 1000:6.1f} ms")
    is_quick = answered - started <= TARGET_SECONDS and ranked - answered <= TARGET_RESULT_SECONDS
    return is_whole and is_quick and not log.refused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--arrival-seconds", type=float, default=10, help="0 has them all arrive at once")
    options = parser.parse_args()
    # A connection for each phone, as in the server.
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))
    with scratch_site(SECONDTHOUGHT_RATE_LIMITS="on") as site:
        [token] = site.add_members(["teacher"]).values()
        with site.serving() as server:
            met = asyncio.run(
                hold_class(psutil.Process(server.pid), site.port, token, options.students, options.arrival_seconds)
            )
    sys.exit(not met)


if __name__ == "__main__":
    main()
