"""Builds made-up surveys for `lecture` and times them, in this process and so without the network."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import Member
from benchmarks.big_site import WORDS
from benchmarks.timings import empty_caches, milliseconds
from common import sql
from surveys.actions.imports import create_answered_survey
from surveys.actions.storing import store_results
from surveys.hierarchy import Response
from surveys.models import Survey
from surveys.queries.groups import board_of
from surveys.response_file import Question

ROUNDS = 3
UNIQUE_SHARE = 1 / 3  # of free texts; the others are a few popular ones


class Size(NamedTuple):
    questions: int
    students: int
    is_free_text: bool = False

    def __str__(self) -> str:
        return f"{self.questions} × {self.students:,}{', free text' * self.is_free_text}"


SIZES = [*(Size(3, students, free) for free in (False, True) for students in (100, 1_000, 10_000)), Size(200, 100)]


def build(teacher: Member, size: Size) -> Survey:
    """Each student gives an answer and two predictions."""
    rng = random.Random(str(size))

    def text() -> str:
        if size.is_free_text and rng.random() < UNIQUE_SHARE:
            return " ".join(rng.choices(WORDS, k=4))
        number = int(rng.expovariate(0.4))
        return WORDS[number] if size.is_free_text else str(number)

    def responses() -> dict[str, Response]:
        return {str(student): Response(text(), [text(), text()]) for student in range(size.students)}

    questions = [Question(f"Question {number}", responses()) for number in range(size.questions)]
    survey = create_answered_survey(teacher, str(size), questions)
    if connection.vendor == "postgresql":
        sql.execute("VACUUM ANALYZE")
    return survey


class Lecture:
    def __init__(self, client: Client, survey: Survey) -> None:
        self.client, self.survey, self.question = client, survey, survey.questions.earliest("position")

    def call(self, method: str, route: str, *arguments: object, **body: object) -> Any:
        address = reverse(route, args=arguments)
        if method == "get":
            response = self.client.get(address)
        else:
            response = getattr(self.client, method)(address, body, content_type="application/json")
        if response.status_code >= 300:
            raise RuntimeError(f"{method} {address}: {response.text}")
        return response

    def timings(self) -> Iterator[tuple[str, float]]:
        """In the order of a class. There is no worker, so its part is called here."""
        call, survey, question = self.call, self.survey.pk, self.question.pk

        def cold(route: str, *arguments: object) -> float:
            return milliseconds(partial(call, "get", route, *arguments), empty_caches, ROUNDS)

        set_stage = partial(call, "put", "api:question_stage", question)
        set_stage(stage="answering")
        self.question.responses.latest("pk").delete()  # makes room under the limit
        answer = partial(call, "put", "api:join_response", self.survey.key, question, answer="7", predictions=["3"])
        yield "answer", milliseconds(answer)
        yield "result, after each new answer", milliseconds(partial(call, "get", "question_result", question), answer)
        yield "close", milliseconds(partial(set_stage, stage="closed"), partial(set_stage, stage="answering"))
        yield "summary, cold and before the worker has ranked", cold("survey_results", survey)
        yield "grouping board, cold", cold("question_groups", question)
        edit = partial(call, "post", "api:question_groups", question)
        merge = partial(
            edit,
            edit="merge",
            groups=[group.label for group in board_of(self.survey.questions.get(pk=question)).groups[:2]],
        )
        merge()
        yield "merge two groups", milliseconds(merge, partial(edit, edit="undo"))
        yield "reveal all", milliseconds(partial(call, "put", "api:survey_state", survey, state="revealed"))
        store_results(survey)
        yield "result, cold", cold("question_result", question)
        yield "summary, cold", cold("survey_results", survey)
        yield "phone, cold", cold("phone", self.survey.key)
        yield "responses.csv, cold", cold("survey_export", survey, "responses.csv")
        yield "admin list of responses", cold("admin:surveys_response_changelist")
        yield "reset", milliseconds(partial(call, "post", "api:survey_reset", survey), rounds=1)


def time_surveys() -> dict[str, dict[str, float]]:
    teacher = Member.objects.create_user("teacher", is_staff=True)
    client = Client(SERVER_NAME="localhost")
    client.force_login(teacher)
    return {str(size): dict(Lecture(client, build(teacher, size)).timings()) for size in SIZES}
