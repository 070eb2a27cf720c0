"""Times everything on the site that `big_site` built, in this process and so without the network."""

import io
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.contrib import admin as admin_site
from django.core.cache import cache
from django.core.management import call_command
from django.db.models.functions import Length
from django.test import Client
from django.urls import get_resolver, reverse

from accounts.actions.tokens import issue_tokens
from accounts.models import Member
from benchmarks.big_site import WORDS
from benchmarks.routes import named_routes
from common.page_cache import kept_pages
from discussions.models import Post, Thread
from discussions.queries.threads import load_page
from discussions.views.drawing import drawn
from scoring.actions.rescoring import rescore
from scoring.queries.analysis import analysis_at
from secondthought.celery import app as celery
from surveys.board import spelling_key
from surveys.grouping.spelling import spelling_tokens
from surveys.models import Survey
from surveys.queries.groups import board_at, typed_at
from surveys.queries.results import result_at

ROUNDS = 5
Work = Callable[[], Any]


def milliseconds(work: Work, before: Work = lambda: None, rounds: int = ROUNDS) -> float:
    times = []
    for _round in range(rounds):
        before()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def empty_caches() -> None:
    for memo in (cache, kept_pages, drawn):
        memo.clear()
    for kept in (load_page, analysis_at, result_at, board_at, typed_at, spelling_key, spelling_tokens):
        kept.cache_clear()


class Tour:
    def __init__(self) -> None:
        admin = Member.objects.get(username="admin")
        self.client = Client(
            SERVER_NAME="localhost", headers={"Authorization": f"Bearer {issue_tokens([admin], 'x')[0]}"}
        )
        self.client.force_login(admin)
        self.numbers = itertools.count()
        self.largest = Thread.objects.latest("reply_count")
        self.posts = {
            "usual thread": Thread.objects.filter(reply_count=21).latest("pk").topic_id,
            "largest thread": self.largest.topic_id,
            "deepest post": Post.objects.order_by(Length("path")).values_list("pk", flat=True).last(),
        }

    def addresses(self) -> Iterator[tuple[str, str]]:
        survey = Survey.objects.earliest("pk")
        values = {"username": "admin", "tag": WORDS[0], "part": 0, "key": survey.key, "survey_id": survey.pk}
        values["question_id"] = survey.questions.earliest("pk").pk
        for name, parameters in named_routes(get_resolver().url_patterns):
            values["name"] = "responses.csv" if "export" in name else "matrix"
            if "post_id" in parameters:
                yield from ((f"{name}, {kind}", reverse(name, args=[post])) for kind, post in self.posts.items())
            elif set(parameters) <= values.keys():
                yield name, reverse(name, args=[values[parameter] for parameter in parameters])
        for query in ("sort=new", "sort=top", "sort=top&period=day", "sort=changed", "sort=changed&period=day"):
            yield f"feed, {query}", f"/?{query}"
        for kind, words in {"commonest": WORDS[0], "rare": WORDS[-1], "three": " ".join(WORDS[:3])}.items():
            yield f"search, {kind}", f"/search/?q={words}"
        yield "search, filtered", f"/search/?q={WORDS[0]}&tag={WORDS[5]}&author=admin"
        yield "api:search, commonest", f"/api/v1/search/?q={WORDS[0]}"
        yield "admin:index", "/admin/"
        for model in admin_site.site._registry:
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
            yield from ((name, reverse(name)), (f"{name}, search", f"{reverse(name)}?q={WORDS[0]}"))

    def reads(self) -> Iterator[tuple[str, float, float]]:
        for name, address in self.addresses():
            read = partial(self.client.get, address)
            if read().status_code == 200:
                yield name, milliseconds(read), milliseconds(read, empty_caches)

    def writes(self) -> Iterator[tuple[str, float]]:
        yield "post a topic", milliseconds(lambda: self.call("post", "", title=f"Topic {next(self.numbers)}"))
        for kind, post in self.posts.items():
            for name, work in self.writes_at(Post.objects.get(pk=post or 0)).items():
                yield f"{name}, {kind}", milliseconds(work)

    def writes_at(self, post: Post) -> dict[str, Work]:
        """In order: the later ones act on the replies that the second makes."""
        call, numbers, mine = self.call, self.numbers, []
        return {
            "vote": lambda: call("put", f"{post.pk}/vote/", vote=next(numbers) % 3 - 1),
            "reply": lambda: mine.append(
                call("post", "", parent=post.parent_id or post.pk, body=f"{next(numbers)}")["id"]
            ),
            "edit": lambda: call("patch", f"{mine[0]}/", body=f"{next(numbers)}"),
            "remove": lambda: call("post", f"{mine[next(numbers) % len(mine)]}/moderate/", action="remove"),
            "delete": lambda: call("delete", f"{mine.pop()}/"),
        }

    def call(self, method: str, path: str, **body: object) -> Any:
        response = getattr(self.client, method)(f"/api/v1/posts/{path}", body, content_type="application/json")
        if response.status_code >= 300:
            raise RuntimeError(f"{method} {path}: {response.text}")
        return response.content and response.json()

    def jobs(self) -> Iterator[tuple[str, float]]:
        celery.loader.import_default_modules()
        for task in celery.conf.beat_schedule:
            yield f"task {task.rpartition('.')[2]}", milliseconds(celery.tasks[task], rounds=1)
        yield "task rescore, largest thread", milliseconds(partial(rescore, [self.largest.pk]), rounds=3)
        for command in ("check_tallies", "export_scores"):
            yield f"command {command}", milliseconds(partial(call_command, command, stdout=io.StringIO()), rounds=1)


def time_everything() -> dict[str, list[float]]:
    """For each kind of work, milliseconds: with warm caches and then cold, where there is a difference."""
    tour = Tour()
    jobs, reads = (
        {name: [took] for name, took in tour.jobs()},
        {name: [warm, cold] for name, warm, cold in tour.reads()},
    )
    return jobs | reads | {name: [took] for name, took in tour.writes()}
