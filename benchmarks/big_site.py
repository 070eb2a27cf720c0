"""Fills an empty site with made-up content. At scale 1: 100,000 posts, 20,000 members and 2,000,000 votes.

It includes a thread of 10,000 replies, a chain at the depth limit, and an admin who voted on every post of both.
"""

import itertools
import random
import tempfile
import time
from pathlib import Path

from django.db import connection, transaction

from accounts.models import Member
from benchmarks.streams import Event, site_events, write_events
from common import bulk, sql
from discussions import limits
from discussions.actions import content
from discussions.models import Bookmark, ModerationEntry, Notification, Post, Report, SearchEntry, Thread
from scoring.actions.importing import import_votes
from scoring.vote_file import parse_votes, read_lines
from surveys.actions.imports import create_answered_survey
from surveys.actions.running import set_state
from surveys.hierarchy import Response
from surveys.models import State
from surveys.response_file import Question

DAYS = 365
BUSY_MEMBER = 10**6
SYLLABLES = ["ba", "de", "fi", "go", "hu", "ka", "le", "mi", "no", "pu", "ra", "se", "ti", "vo", "wu"]
WORDS = ["".join(parts) for parts in itertools.product(SYLLABLES, repeat=3)]
# A few words are in nearly every post, and most are rare.
FREQUENCIES = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def build(scale: float) -> None:
    rng = random.Random(3)
    posts = _import(_events(rng, scale))
    admin = Member.objects.get(username__startswith=f"u{BUSY_MEMBER}.")
    admin.username, admin.is_staff = "admin", True
    admin.save()
    with transaction.atomic():
        _give_text(rng, posts)
        _give_activity(admin, rng.sample(posts, len(posts) // 50))
        _give_survey(rng, admin, students=int(1000 * scale))
    if connection.vendor == "postgresql":
        # As autovacuum would have by now.
        sql.execute("VACUUM ANALYZE")


def _events(rng: random.Random, scale: float) -> list[Event]:
    largest = int(10_000 * scale) + 1
    threads = [(largest, 10 * largest), *[(6, 120), (2, 30), (22, 510)] * int(3_000 * scale)]
    events = list(site_events(rng, threads, members=int(20_000 * scale)))
    parents = {event.post: event.parent for event in events}
    events += [Event(BUSY_MEMBER, post, parents[post], 1) for post in range(1, largest + 1)]
    for depth, post in enumerate(range(len(parents) + 1, len(parents) + limits.MAX_DEPTH + 2)):
        events += [Event(member, post, post - 1 if depth else None, 1) for member in (BUSY_MEMBER, *range(9))]
    return events


def _import(events: list[Event]) -> list[Post]:
    now = int(time.time() * 1000)
    with tempfile.TemporaryDirectory() as folder:
        path = write_events(Path(folder, "events.jsonl"), events, now - DAYS * 86_400_000, now)
        return import_votes(parse_votes(read_lines(path)), lambda items, label: items)


def _give_text(rng: random.Random, posts: list[Post]) -> None:
    def words(count: int) -> str:
        return " ".join(rng.choices(WORDS, cum_weights=FREQUENCIES, k=count))

    for post in posts:
        post.body = words(45)
        post.body_html = f"<p>{post.body}</p>"
        if post.is_topic:
            post.title, post.tags = words(8), words(1)
    columns = ["title", "body", "body_html", "tags"]
    rows = ((post.pk, *(getattr(post, column) for column in columns)) for post in posts)
    bulk.update("discussions_post", columns, rows)
    SearchEntry.objects.all().delete()
    content.index(posts)
    Thread.objects.filter(pk=posts[0].thread_id).update(is_pinned=True)


def _give_activity(admin: Member, posts: list[Post]) -> None:
    Bookmark.objects.bulk_create(Bookmark(member=admin, post=post) for post in posts)
    Notification.objects.bulk_create(Notification(member=admin, post=post, kind="mention") for post in posts)
    Report.objects.bulk_create(Report(reporter=admin, post=post, reason="Odd") for post in posts[::20])
    ModerationEntry.objects.bulk_create(ModerationEntry(moderator=admin, post=post, action="unlock") for post in posts)


def _give_survey(rng: random.Random, admin: Member, students: int) -> None:
    def answers(count: int) -> list[str]:
        return [str(int(rng.expovariate(0.4))) for _ in range(count)]

    def responses() -> dict[str, Response]:
        return {str(student): Response(answers(1)[0], answers(2)) for student in range(students)}

    survey = create_answered_survey(admin, "A lecture", [Question(f"Question {n}", responses()) for n in range(3)])
    set_state(admin, survey.pk, State.REVEALED)
