"""Tries every survey route as a guest, an outsider, a moderator, an admin, a co-teacher and the owner."""

import io

import pytest
from django.urls import reverse

from surveys.actions.publishing import publish
from surveys.actions.questions import Content, add_question
from surveys.actions.running import set_stage, show_question
from surveys.actions.surveys import Settings, update_survey
from tests.access import Call, is_let_in, roles_let_in

ANYONE = {"guest", "outsider", "moderator", "admin", "co-teacher", "owner"}
MEMBERS = ANYONE - {"guest"}
TEACHERS = {"co-teacher", "owner"}
OWNER = {"owner"}


S, Q, KEY = ("SURVEY",), ("QUESTION",), ("KEY",)
PROMPT, TITLE = {"prompt": "Why?"}, {"title": "Week 2"}
HIDE = {"edit": "hide", "group": "4", "groups": ["4"]}

ROUTES = {
    "join": [Call(ANYONE, "get")],
    "phone": [Call(ANYONE, "get", KEY)],
    "phone_pulse": [Call(ANYONE, "get", KEY)],
    "phone_answer": [Call(ANYONE, "post", KEY, {"question": "QUESTION", "answer": "4"})],
    "phone_picture": [Call(ANYONE, "get", KEY + Q)],
    "surveys": [Call(ANYONE, "get")],
    "survey_figure": [Call(ANYONE, "get", ("FIGURE",))],
    "survey_new": [Call(MEMBERS, "get"), Call(MEMBERS, "post", (), TITLE)],
    "survey_import": [Call(MEMBERS, "get"), Call(MEMBERS, "post", (), {"file": "TABLE", "import": ""})],
    "survey": [Call(TEACHERS, "get", S)],
    "survey_settings": [Call(TEACHERS, "get", S), Call(TEACHERS, "post", S, {**TITLE, "algorithm": "default"})],
    "survey_add_co_teacher": [Call(OWNER, "post", S, {"username": "outsider"})],
    "survey_remove_co_teacher": [Call(OWNER, "post", (*S, "colleague"))],
    "survey_copy": [Call(TEACHERS, "post", S)],
    "survey_delete": [Call(OWNER, "post", S)],
    "survey_add_puzzle": [Call(TEACHERS, "post", S, {"puzzle": "circle"})],
    "projector": [Call(TEACHERS, "get", S)],
    "survey_state": [Call(TEACHERS, "post", S, {"state": "closed"})],
    "survey_current": [Call(TEACHERS, "post", S, {"question": "QUESTION"})],
    "survey_reset": [Call(TEACHERS, "post", S)],
    "survey_results": [Call(TEACHERS, "get", S)],
    "survey_export": [Call(TEACHERS, "get", (*S, "responses.csv"))],
    "question_new": [Call(TEACHERS, "get", S), Call(TEACHERS, "post", S, PROMPT)],
    "question_result": [Call(TEACHERS, "get", Q)],
    "question_responses": [Call(TEACHERS, "get", Q)],
    "question_chart": [Call(TEACHERS, "get", (*Q, "matrix"))],
    "question_discuss": [Call(TEACHERS, "post", ("REVEALED",))],
    "question_edit": [Call(TEACHERS, "get", Q), Call(TEACHERS, "post", Q, PROMPT)],
    "question_move": [Call(TEACHERS, "post", Q, {"position": 1})],
    "question_delete": [Call(TEACHERS, "post", Q)],
    "question_picture": [Call(TEACHERS, "get", Q)],
    "question_stage": [Call(TEACHERS, "post", Q, {"stage": "closed"})],
    "question_groups": [Call(TEACHERS, "get", Q), Call(TEACHERS, "post", Q, HIDE)],
    "question_suggestions": [Call(TEACHERS, "get", Q)],
    "api:join": [Call(ANYONE, "post", (), {"code": "CODE"})],
    "api:join_survey": [Call(ANYONE, "get", KEY)],
    "api:join_version": [Call(ANYONE, "get", KEY)],
    "api:join_response": [Call(ANYONE, "put", KEY + Q, {"answer": "4"})],
    "api:join_picture": [Call(ANYONE, "get", KEY + Q)],
    "api:surveys": [Call(MEMBERS, "get"), Call(MEMBERS, "post", (), TITLE)],
    "api:puzzles": [Call(MEMBERS, "get")],
    "api:survey_import": [Call(MEMBERS, "post", (), {"file": "TABLE"})],
    "api:survey_import_preview": [Call(MEMBERS, "post", (), {"file": "TABLE"})],
    "api:survey": [Call(TEACHERS, "get", S), Call(TEACHERS, "patch", S, TITLE), Call(OWNER, "delete", S)],
    "api:survey_copy": [Call(TEACHERS, "post", S)],
    "api:survey_co_teacher": [Call(OWNER, "put", (*S, "outsider")), Call(OWNER, "delete", (*S, "colleague"))],
    "api:survey_state": [Call(TEACHERS, "put", S, {"state": "closed"})],
    "api:survey_current": [Call(TEACHERS, "put", S, {"question": "QUESTION"})],
    "api:survey_reset": [Call(TEACHERS, "post", S)],
    "api:survey_questions": [Call(TEACHERS, "post", S, PROMPT)],
    "api:survey_add_puzzle": [Call(TEACHERS, "post", S, {"puzzle": "circle"})],
    "api:survey_results": [Call(TEACHERS, "get", S)],
    "api:survey_export": [Call(TEACHERS, "get", (*S, "survey.xlsx"))],
    "api:question": [Call(TEACHERS, "get", Q), Call(TEACHERS, "patch", Q, PROMPT), Call(TEACHERS, "delete", Q)],
    "api:question_position": [Call(TEACHERS, "put", Q, {"position": 1})],
    "api:question_stage": [Call(TEACHERS, "put", Q, {"stage": "closed"})],
    "api:question_picture": [
        Call(TEACHERS, "get", Q),
        Call(TEACHERS, "put", Q, {"picture": "PICTURE"}),
        Call(TEACHERS, "delete", Q),
    ],
    "api:question_responses": [Call(TEACHERS, "get", Q)],
    "api:question_result": [Call(TEACHERS, "get", Q)],
    "api:question_chart": [Call(TEACHERS, "get", (*Q, "hierarchy"))],
    "api:question_topic": [Call(TEACHERS, "put", ("REVEALED",))],
    "api:question_groups": [Call(TEACHERS, "get", Q), Call(TEACHERS, "post", Q, HIDE)],
}


@pytest.fixture
def people(ann, bob, moderator, admin, make_member):
    outsiders = {"outsider": make_member("outsider"), "moderator": moderator, "admin": admin}
    return {"guest": None, **outsiders, "co-teacher": bob, "owner": ann}


@pytest.fixture
def world(ann, bob, make_member, question, answer, picture_file):
    survey, revealed = question.survey, question
    survey.co_teachers.add(bob, make_member("colleague"))
    answer(revealed, "4")
    question = add_question(ann, survey.pk, Content("And now?", picture=picture_file()))
    show_question(ann, survey.pk, question.pk)
    answer(question, "4")
    set_stage(ann, revealed.pk, "revealed")
    publish(ann, revealed.pk)
    table = io.BytesIO(b"question,respondent,answer,prediction\nWhy?,1,4,3\n")
    table.name = "responses.csv"
    return {
        "SURVEY": survey.pk,
        "QUESTION": question.pk,
        "REVEALED": revealed.pk,
        "KEY": survey.key,
        "CODE": survey.code,
        "FIGURE": revealed.figures.get().key,
        "PICTURE": picture_file(),
        "TABLE": table,
    }


def test_who_is_let_in(world, people, api, visit, subtests):
    for name, calls in ROUTES.items():
        for call in calls:
            with subtests.test(f"{call.method} {name}"):
                assert roles_let_in(people, api, visit, name, call, world) == call.allowed


def test_a_private_site_lets_guests_take_part_and_nothing_more(world, configure, api, visit):
    configure(is_private=True)
    let_in = {
        name
        for name, calls in ROUTES.items()
        if any(is_let_in(api() if name.startswith("api:") else visit(), name, call, world) for call in calls)
    }
    assert let_in == {name for name in ROUTES if name.startswith(("phone", "join", "api:join"))} | {"surveys"}


def test_a_survey_that_requires_signing_in_shows_guests_nothing(world, ann, api, visit):
    update_survey(ann, world["SURVEY"], Settings(requires_sign_in=True))
    for name in ("phone", "phone_answer", "phone_picture", "api:join_survey", "api:join_response", "api:join_picture"):
        assert not is_let_in(api() if name.startswith("api:") else visit(), name, ROUTES[name][0], world)
    assert visit().get(reverse("phone_pulse", args=[world["KEY"]])).content == b""
