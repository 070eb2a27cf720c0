"""Faults among separate processes, on PostgreSQL and Redis."""

import json
import re
from contextlib import closing

import pytest
import requests

from benchmarks.site import Site
from tests.faults.contention import vote_on_one_chain_through_a_ban
from tests.faults.load import Load
from tests.faults.stacks import PASSWORD, PATIENCE, get, wait_until

pytestmark = pytest.mark.postgresql

SEND_AGAIN_AND_BACKWARDS = """
import time
from django.conf import settings
from secondthought.celery import app
for age in [-60, 0, 0, 1, 1, 2, 3600] * 3:
    app.send_task("scoring.tasks.threads.rescore_threads", [time.time() - age])
    for task in settings.CELERY_BEAT_SCHEDULE:
        app.send_task(task)
"""


@pytest.fixture(autouse=True)
def _everything_runs(production):
    production.start()


def sign_in(port, password):
    with requests.Session() as browser:
        browser.trust_env = False
        address = f"http://127.0.0.1:{port}/accounts/login/"
        form = {"login": "boss", "password": password, "csrfmiddlewaretoken": browser.get(address).cookies["csrftoken"]}
        response = browser.post(address, form)
        assert response.status_code < 500
        return "sessionid" in browser.cookies


def health(stack):
    return json.loads(get(stack.ports[0], "/healthz")[1])


def wait_for_a_sweep(stack):
    """Which shows that beat and a worker are both in touch with Redis and the database."""
    latest = "SELECT finished_at FROM common_taskrun WHERE name LIKE '%sweep_threads' AND succeeded"
    before = stack.query(latest)
    wait_until(lambda: stack.query(latest) not in ([], before), "a sweep runs")
    assert [name for name, process in stack.processes.items() if process.poll() is not None] == []


def test_a_web_server_is_killed_and_then_the_workers_in_mid_rescore(production):
    quiet = production.call("POST", "/posts/", {"title": "A quiet topic"})["id"]
    is_scored = f"SELECT 1 FROM discussions_thread WHERE topic_id = {quiet} AND stale_since IS NULL"
    with Load(production) as load:
        load.go_on()
        production.kill("web0")
        load.go_on()
        wait_until(lambda: production.query(is_scored), "the quiet topic is scored")
        production.query(f"UPDATE discussions_post SET merit = -99 WHERE id = {quiet}")
        # A worker that comes to mend this post stops there, in the middle of its transaction.
        with closing(production.connect()) as obstacle, obstacle.transaction():
            obstacle.execute(f"SELECT 1 FROM discussions_post WHERE id = {quiet} FOR UPDATE")
            production.query(f"UPDATE discussions_thread SET stale_since = now() WHERE topic_id = {quiet}")
            is_held_up = f"SELECT 1 FROM pg_locks WHERE {obstacle.info.backend_pid} = ANY (pg_blocking_pids(pid))"
            wait_until(lambda: production.query(is_held_up), "a worker is writing scores")
            production.kill("worker0")
            production.kill("worker1")
        load.go_on()
        production.start()
    assert load.statuses.keys() == {None}


def test_reading_voting_and_signing_in_go_on_without_redis(production):
    redis, limited = production.redis, production.start_with_limits()
    with Load(production) as load:
        load.go_on()
        redis.client.flushall()
        load.go_on()
        redis.stop()
        try:
            load.go_on()
            assert get(production.ports[0], f"/p/{load.chain[0]}/")[0] == 200
            assert health(production)["cache"] == "failing"
            assert sign_in(limited, PASSWORD)
            assert not any(sign_in(limited, "a wrong guess") for _guess in range(11))
            assert not sign_in(limited, PASSWORD)
            production.kill("limited")
            wait_until(lambda: "celery.beat" in production.site.log.read_text(), "beat has met the outage")
        finally:
            redis.start()
    assert load.failures == []
    wait_for_a_sweep(production)
    wait_until(lambda: set(health(production).values()) == {"ok"}, "the site is healthy")


def test_voting_goes_on_while_redis_is_out_of_memory_and_then_hangs(production):
    redis = production.redis
    with Load(production) as load:
        redis.client.config_set("maxmemory", 1)
        wait_until(lambda: "OutOfMemoryError" in production.site.log.read_text(), "Redis refuses a message")
        load.go_on()
        redis.client.config_set("maxmemory", 0)
        redis.client.client_pause(PATIENCE * 1000, all=False)
        try:
            wait_until(lambda: "Timeout" in production.site.log.read_text(), "a message times out")
            load.go_on()
        finally:
            redis.client.client_unpause()
        # Celery ends a worker that Redis refuses in this way.
        production.start()
    assert load.failures == []


def test_postgresql_is_restarted_and_then_crashes(production):
    with Load(production) as load:
        for mode in ("fast", "immediate"):
            load.go_on()
            production.postgresql.stop(mode)
            try:
                status, page = get(production.ports[0], f"/p/{load.chain[0]}/")
                assert (status, "database is not answering" in page) == (503, True)
                assert health(production)["database"] == "failing"
                wait_until(lambda: "rescore_threads failed" in production.site.log.read_text(), "a worker meets it")
            finally:
                production.postgresql.start()
        load.go_on()
    assert {(status, json.loads(text)["error"]["code"]) for status, text in load.failures} == {(503, "unavailable")}
    log = production.site.log.read_text()
    assert "PUT /api/v1/posts/<id:post_id>/vote/" in log
    assert not re.search(r"posts/\d+/vote|st_[\w-]{40}|join/[\w-]+/questions", log)


def test_tasks_come_twice_and_out_of_order_during_a_backup(production, tmp_path):
    with Load(production) as load:
        load.go_on()
        backup = production.site.start("backup", tmp_path / "live.zip")
        production.shell(SEND_AGAIN_AND_BACKWARDS)
        assert backup.wait() == 0
        wait_until(lambda: production.redis.client.llen("celery") == 0, "the workers have taken every message")
    assert load.failures == []
    Site(tmp_path).run("restore", tmp_path / "live.zip")
    Site(tmp_path).run("check_tallies")


def test_32_voters_on_one_chain_through_a_ban(production):
    vote_on_one_chain_through_a_ban(production)
    assert "deadlock" not in (production.postgresql.folder / "log").read_text()
