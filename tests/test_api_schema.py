"""Schemathesis makes requests from the OpenAPI schema, and checks each answer against it."""

import os

import hypothesis
import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.actions.tokens import issue_tokens
from secondthought.wsgi import application
from surveys.actions.questions import add_puzzle
from surveys.actions.running import set_state
from surveys.actions.surveys import Settings, create_survey

EXAMPLES = int(os.getenv("SCHEMA_EXAMPLES", "6"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def served(environ, start_response):
    return application({"REMOTE_ADDR": "127.0.0.1", **environ}, start_response)


@pytest.fixture
def api_schema(db):
    # As Django's test client does: closing the connection would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/schema/", served)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def existing(forum, admin, bob):
    """Path parameters that name real things, so that requests get past the 404."""
    topic, _, _ = forum.overturned(author=admin, tags=["tag"])
    survey = create_survey(admin, Settings("A survey"))
    question = add_puzzle(admin, survey.pk, "circle")
    set_state(admin, survey.pk, "open")
    return {
        "post_id": topic.pk,
        "username": "bob",
        "survey_id": survey.pk,
        "question_id": question.pk,
        "key": survey.key,
    }


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_call_fails_or_departs_from_the_schema(api_schema, admin, existing, mode, subtests):
    headers = {"Authorization": f"Bearer {issue_tokens([admin], 'schema')[0]}", "Host": "localhost"}

    def try_out(operation):
        @hypothesis.settings(max_examples=EXAMPLES, suppress_health_check=list(hypothesis.HealthCheck))
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def call(case):
            case.path_parameters = {name: existing.get(name, made) for name, made in case.path_parameters.items()}
            with transaction.atomic():
                case.call_and_validate(headers=headers, checks=CHECKS)
                transaction.set_rollback(True)

        call()

    for operation in (found.ok() for found in api_schema.get_all_operations()):
        if mode.is_positive or operation.body:
            with subtests.test(operation.label):
                try_out(operation)


def test_the_schema_is_valid_and_has_no_warnings(command):
    assert "/api/v1/posts/{post_id}/vote/" in command("spectacular", "--validate", "--fail-on-warn")


def test_the_schema_is_yaml_unless_json_is_asked_for(api):
    assert api().get("/api/schema/").text.startswith("openapi: 3")
    assert api().get("/api/schema/", headers={"Accept": "application/json"}).json()["openapi"].startswith("3")
