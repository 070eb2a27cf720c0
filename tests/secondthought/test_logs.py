import logging

import pytest
from celery import shared_task
from django.db import transaction
from django.test import Client

from accounts.models import Member
from common import sql
from secondthought.logs import DiscreetFormatter

SECRET = "s3cret"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


def test_the_site_logs_discreetly():
    assert any(isinstance(handler.formatter, DiscreetFormatter) for handler in logging.getLogger().handlers)


def test_a_failed_request_is_logged_by_its_route(db, log, monkeypatch):
    monkeypatch.setattr("django.core.signing.Signer.unsign", lambda self, token: {}[token])
    assert Client(raise_request_exception=False).get(f"/unsubscribe/é{SECRET}/?key={SECRET}").status_code == 500
    assert "GET /unsubscribe/<str:token>/" in log.text
    assert "in member_to_unsubscribe" in log.text
    assert "KeyError" in log.text
    assert SECRET not in log.text


def test_a_refused_form_is_logged_by_its_route(db, log):
    assert Client(enforce_csrf_checks=True).post("/p/4321/vote/").status_code == 403
    assert "POST /p/<id:post_id>/vote/" in log.text
    assert "4321" not in log.text


@shared_task
def add_twice(name):
    with transaction.atomic():
        Member.objects.create_user(name)
        Member.objects.create_user(name)


def test_a_failed_task_logs_neither_its_arguments_nor_what_the_database_quotes(db, log):
    assert add_twice.apply([SECRET], throw=False).failed()
    assert "add_twice failed" in log.text
    assert "IntegrityError" in log.text
    assert SECRET not in log.text


def test_mistaken_sql_is_not_taken_for_an_outage(db, log, monkeypatch):
    monkeypatch.setattr("common.site.current_site", transaction.atomic(lambda: sql.execute("SELECT nonsense")))
    assert Client(raise_request_exception=False).get("/").status_code == 500
    assert "Traceback" in log.text


@pytest.mark.postgresql
def test_a_full_disk_under_postgresql_is_named(db, log, monkeypatch):
    fail = "DO $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$"
    monkeypatch.setattr("common.site.current_site", transaction.atomic(lambda: sql.execute(fail)))
    response = Client(raise_request_exception=False).get("/api/v1/posts/")
    assert (response.status_code, response.json()["error"]["code"]) == (507, "disk_full")
    assert "could not extend file" in log.text
    assert "Traceback" not in log.text
