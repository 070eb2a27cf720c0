"""Requests a second for the busiest pages and the vote, beside bare Django and Spirit: python -m benchmarks.load.

Each has 200 members, 200 topics, and one topic with 200 replies of 300 characters. Needs wrk.
"""

import random
import statistics
import time

import orjson
import psutil

from benchmarks.peers import installed_peers
from benchmarks.site import ApiClient, Site
from benchmarks.stacks import scratch_site, stack_name
from benchmarks.wrk import Request, requests_a_second

SIZE, ROUNDS, SECONDS = 200, 3, 2
TEXT = "Some **made-up** words, about as many as a reply on a forum tends to have. " * 4
SESSIONS = """
from django.test import Client
from accounts.models import Member
for member in Member.objects.filter(is_staff=False):
    client = Client()
    client.force_login(member)
    print(client.cookies["sessionid"].value)
"""


def our_requests(site: Site, tokens: list[str]) -> dict[str, list[Request]]:
    rng, api = random.Random(5), ApiClient(site.port)
    posts = [[api.call("POST", "/posts/", token, {"title": "A topic", "body": TEXT})["id"] for token in tokens][-1]]
    for token in tokens:
        parent = posts[0] if rng.random() < 0.5 else rng.choice(posts)
        posts.append(api.call("POST", "/posts/", token, {"parent": parent, "body": TEXT})["id"])
    sessions = site.run("shell", "--verbosity", "0", "--command", SESSIONS).split()
    signed_in, thread = [{"Cookie": f"sessionid={session}"} for session in sessions], f"/p/{posts[0]}/"
    votes = [
        Request(
            f"/api/v1/posts/{post}/vote/",
            "PUT",
            {"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            orjson.dumps({"vote": 1 if rng.random() < 0.7 else -1}).decode(),
        )
        for token in tokens
        for post in posts
    ]
    rng.shuffle(votes)
    return {
        "feed, anonymous": [Request("/")],
        "feed, signed in": [Request("/", headers=headers) for headers in signed_in],
        "thread, anonymous": [Request(thread)],
        "thread, signed in": [Request(thread, headers=headers) for headers in signed_in],
        "vote": votes,
    }


def measure(port: int, loads: dict[str, list[Request]], bare_port: int) -> dict[str, tuple[float, float]]:
    """The median rate for each kind of work, and its median share of bare Django's just before."""
    figures = {}
    for work, requests in loads.items():
        rates, shares = [], []
        for turn in range(ROUNDS):
            bare = requests_a_second(bare_port, [Request("/")], 1)
            # Each round has votes of its own, since a repeated vote is cheap.
            rates.append(requests_a_second(port, requests[turn::ROUNDS] if work == "vote" else requests, SECONDS))
            shares.append(rates[-1] / bare)
        figures[work] = statistics.median(rates), statistics.median(shares)
    return figures


def memory_in_use(pid: int) -> str:
    """Of a process and all below it. RSS counts a shared library in each process, and PSS (Linux only) once."""
    parent = psutil.Process(pid)
    usage = [process.memory_full_info() for process in (parent, *parent.children(recursive=True))]
    rss, pss = (sum(getattr(each, kind, 0) for each in usage) / 2**20 for kind in ("rss", "pss"))
    return f"{pss:.0f} MB as PSS, {rss:.0f} MB as RSS"


def main() -> None:
    with installed_peers() as peers, peers.bare_django() as bare_port:
        with scratch_site() as site:
            tokens = list(site.add_members([f"member{number}" for number in range(SIZE)]).values())
            with site.serving() as server:
                loads = our_requests(site, tokens)
                time.sleep(2)
                ours, memory = measure(site.port, loads, bare_port), memory_in_use(server.pid)
            site.run("check_tallies")
        with peers.spirit(SIZE, TEXT) as (port, loads):
            theirs = measure(port, loads, bare_port)
    print(
        f"| {stack_name()} | A second | Share of bare Django | Spirit's share | Times Spirit |\n|---|--:|--:|--:|--:|"
    )
    for work, (rate, share) in ours.items():
        print(f"| {work} | {rate:,.0f} | {share:.3f} | {theirs[work][1]:.3f} | {share / theirs[work][1]:.1f} |")
    print(f"\nMemory of everything that serve starts, after the load: {memory}")


if __name__ == "__main__":
    main()
