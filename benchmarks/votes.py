"""20,000 events on a thread of 1,000 posts, through the API from eight connections: python -m benchmarks.votes."""

import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.site import ApiClient, Site
from benchmarks.stacks import scratch_site, stack_name
from benchmarks.streams import Event, thread_events

POSTS, MEMBERS, EVENTS, CONNECTIONS = 1_000, 3_000, 20_000, 8
AFTERWARDS = """
import statistics, time
from django.db import connection
from common import sql
from discussions.models import Post, Thread
from scoring.actions.rescoring import rescore
size = "pg_database_size(current_database())"
if connection.vendor == "sqlite":
    size = "page_count * page_size FROM pragma_page_count(), pragma_page_size()"
thread, times = Thread.objects.order_by("reply_count").last(), []
for _ in range(11):
    Post.objects.update(informed=None)
    began = time.perf_counter()
    rescore([thread.pk])
    times.append(time.perf_counter() - began)
print(sql.fetch_one("SELECT " + size)[0] / 2**20, statistics.median(times) * 1000)
"""


def replay(site: Site, tokens: list[str], events: list[Event]) -> float:
    """Returns the events stored a second. Each post waits for the votes before it, as a reply waits for its reader."""
    local = threading.local()
    ids: dict[int, int] = {}

    def send(event: Event) -> None:
        local.api = getattr(local, "api", None) or ApiClient(site.port)
        if event.post in ids:
            local.api.call("PUT", f"/posts/{ids[event.post]}/vote/", tokens[event.member], {"vote": event.vote})
        else:
            place = {"parent": ids[event.parent]} if event.parent else {"title": "A long thread"}
            ids[event.post] = local.api.call(
                "POST", "/posts/", tokens[event.member], {"body": f"{event.post}", **place}
            )["id"]

    began = time.perf_counter()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        waiting: list[Event] = []
        for event in events:
            if event.post in ids:
                waiting.append(event)
            else:
                list(pool.map(send, waiting))
                waiting.clear()
                send(event)
        list(pool.map(send, waiting))
    return len(events) / (time.perf_counter() - began)


def watch_lag(site: Site, token: str, done: threading.Event) -> list[float]:
    """Flips a vote, and times how long the informed score takes to follow. It is rescored with the busy thread."""
    api, rng, lags, vote = ApiClient(site.port), random.Random(1), [], 1
    while not api.call("GET", "/posts/", token)["results"]:
        time.sleep(0.05)
    topic = api.call("GET", "/posts/", token)["results"][0]["id"]
    post = api.call("POST", "/posts/", token, {"parent": topic, "body": "Watched"})["id"]
    while not done.wait(rng.random()):
        vote = -vote
        api.call("PUT", f"/posts/{post}/vote/", token, {"vote": vote})
        began = time.perf_counter()
        while not (shown := api.call("GET", f"/posts/{post}/", token)["informed"]) or (shown["probability"] > 0.5) != (
            vote > 0
        ):
            time.sleep(0.05)
        lags.append(time.perf_counter() - began)
    return lags


def main() -> None:
    events, done = list(thread_events(random.Random(7), 1, POSTS, MEMBERS, EVENTS)), threading.Event()
    with scratch_site() as site:
        watcher, *tokens = site.add_members([f"member{number}" for number in range(MEMBERS + 1)]).values()
        with site.serving(), ThreadPoolExecutor(1) as pool:
            lags = pool.submit(watch_lag, site, watcher, done)
            try:
                rate = replay(site, tokens, events)
            finally:
                done.set()
            lag = statistics.quantiles(lags.result(), n=20, method="inclusive")[-1]
        site.run("check_tallies")
        megabytes, milliseconds = map(float, site.run("shell", "--verbosity", "0", "--command", AFTERWARDS).split())
    print(f"{stack_name()}: {rate:.0f} events a second, into a database of {megabytes:.1f} MB")
    print(f"The informed score follows a vote within {lag:.2f} s at the 95th percentile of {len(lags.result())} votes")
    print(f"Rescoring the thread and writing back every post takes {milliseconds:.0f} ms")


if __name__ == "__main__":
    main()
