"""Times a contribution run and the dashboard on a made-up site: python -m benchmarks.contributors.

DATABASE_URL chooses the stack.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import time
from datetime import timedelta

import django

from benchmarks.stacks import scratch_site

PAGES = ("/admin/", "/contributors/", "/u/member1/", "/admin/discussions/post/", "/admin/scoring/contribution/")
DAYS = 28
ROUNDS = 25
POSTS_IN_THREAD = 10


def fill(options: argparse.Namespace) -> None:
    """Activity is skewed: a few members and posts have much of it. The vote path is bypassed, for speed."""
    import numpy as np
    from django.db import connection, transaction
    from django.utils import timezone

    from accounts.models import Member
    from common import bulk, sql
    from discussions.models import Post, Thread

    random, now = np.random.default_rng(1), timezone.now()

    def skewed(size: int, count: int) -> list[int]:
        weights = random.lognormal(0, 1.2, size)
        return list((random.choice(size, count, p=weights / weights.sum()) + 1).tolist())

    def post(pk: int, author: int) -> Post:
        thread, place = divmod(pk - 1, POSTS_IN_THREAD)
        topic = pk - place
        text = "Some words, of the length that a short post has. " * 6
        made = Post(pk=pk, thread_id=thread + 1, author_id=author, fingerprint=pk, body=text, body_html=text)
        made.created_at, made.informed = now - timedelta(days=DAYS * (1 - pk / options.posts)), random.random()
        if place:
            made.parent_id, made.path = topic, f"{topic}/"
            made.bits, made.minds_changed = random.random(), random.random()
        else:
            made.title, made.gap, made.top_reply_id = f"Topic {pk}", random.random(), min(pk + 1, options.posts)
        return made

    drawn = options.votes * 11 // 10
    pairs = list(dict.fromkeys(zip(skewed(options.members, drawn), skewed(options.posts, drawn), strict=True)))
    # With keys checked, SQLite would scan the posts for each one that it inserts.
    with connection.constraint_checks_disabled(), transaction.atomic():
        names = (f"member{number}" for number in range(1, options.members + 1))
        Member.objects.bulk_create((Member(username=name, username_key=name) for name in names), 2000)
        topics = range(1, options.posts + 1, POSTS_IN_THREAD)
        Thread.objects.bulk_create((Thread(pk=pk, topic_id=topic) for pk, topic in enumerate(topics, 1)), 2000)
        # Each member posts at least once, so that all of them are scored.
        authors = [*range(1, options.members + 1), *skewed(options.members, options.posts)][: options.posts]
        posts = [post(pk, author) for pk, author in enumerate(random.permutation(authors).tolist(), 1)]
        Post.objects.bulk_create(posts, 500)
        # Votes come in order of time, within a day of their post.
        delays = random.random(options.votes).tolist()
        times = [
            min(now, posts[pk - 1].created_at + timedelta(delay)) for (_, pk), delay in zip(pairs, delays, strict=False)
        ]
        votes = (
            (posts[pk - 1].thread_id, member, pk, 1 if (member + pk) % 5 else -1, pk, sql.timestamp(moment))
            for moment, (member, pk) in sorted(zip(times, pairs, strict=False))
        )
        columns = "thread_id, member_id, post_id, value, moment, cast_at"
        bulk.insert("discussions_voteevent", columns.split(", "), votes)
        sql.execute(
            f"INSERT INTO discussions_vote ({columns}, first_value, first_moment) "
            f"SELECT {columns}, value, moment FROM discussions_voteevent ORDER BY id"
        )
    if os.getenv("DATABASE_URL"):
        sql.execute("ANALYZE")  # as autovacuum would have by now
    print(f"{options.members:,} members, {options.posts:,} posts, {len(times):,} votes")


def score(options: argparse.Namespace) -> None:
    began, processor = time.perf_counter(), time.process_time()
    from scoring.actions.contributions import score_members

    run = score_members()
    seconds, processor = time.perf_counter() - began, time.process_time() - processor
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"scored {run.members:,} members in {seconds:.1f} s ({processor:.1f} s of CPU), {megabytes:.0f} MB at most")


def browse(options: argparse.Namespace) -> None:
    from django.test import Client

    from accounts.models import Member
    from secondthought.dashboard.summary import summarize

    began = time.perf_counter()
    summarize()
    print(f"rolled up the dashboard in {time.perf_counter() - began:.1f} s")
    client = Client(SERVER_NAME="localhost")
    client.force_login(Member.objects.create_user("admin", is_staff=True))
    for page in PAGES:
        times, processor = [], time.process_time()
        for _round in range(ROUNDS):
            began = time.perf_counter()
            if (status := client.get(page).status_code) != 200:
                raise RuntimeError(f"{page} answered {status}")
            times.append(time.perf_counter() - began)
        processor = (time.process_time() - processor) / ROUNDS
        print(f"{page}: median {statistics.median(times) * 1000:.0f} ms (mean CPU {processor * 1000:.0f} ms)")


STEPS = {"fill": fill, "score": score, "browse": browse}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100_000)
    parser.add_argument("--posts", type=int, default=150_000)
    parser.add_argument("--votes", type=int, default=1_000_000)
    parser.add_argument("--step", choices=STEPS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "secondthought.settings")
        django.setup()
        STEPS[options.step](options)
        return
    with scratch_site() as site:
        site.run("migrate")
        # A process for each step, so that the memory measured is the run's own.
        for step in STEPS:
            command = [sys.executable, "-m", "benchmarks.contributors", *sys.argv[1:], "--step", step]
            subprocess.run(command, env=site.environment, check=True)


if __name__ == "__main__":
    main()
