import time
from datetime import timedelta

import psutil
import pytest
from django.utils import timezone

from common.models import TaskRun
from common.tasks import record_run
from discussions.models import Thread
from scoring.tasks.threads import sweep_threads


@pytest.fixture
def started(monkeypatch):
    return lambda seconds_ago: monkeypatch.setattr(psutil.Process, "create_time", lambda _: time.time() - seconds_ago)


def test_a_new_private_site_is_healthy_under_any_host_name(visit, configure, started):
    configure(is_private=True)
    started(seconds_ago=2)
    response = visit().get("/healthz", headers={"Host": "192.0.2.7:8000"})
    assert (response.status_code, response.json()) == (200, {"database": "ok", "cache": "ok", "worker": "ok"})


def test_a_silent_worker_is_reported(visit, started):
    started(seconds_ago=3600)
    assert visit().get("/healthz").json()["worker"] == "failing"
    record_run(sweep_threads, "SUCCESS")
    assert visit().get("/healthz").status_code == 200
    TaskRun.objects.update(finished_at=timezone.now() - timedelta(minutes=2))
    assert visit().get("/healthz").status_code == 503


def test_metrics_need_the_token_or_an_admin(visit, settings, moderator, admin):
    assert visit().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 403
    settings.METRICS_TOKEN = "sesame"
    assert visit().get("/metrics", headers={"Authorization": "Bearer barley"}).status_code == 403
    assert visit(moderator).get("/metrics").status_code == 403
    assert visit().get("/metrics", headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert visit(admin).get("/metrics").status_code == 200


def test_metrics_show_how_far_scoring_lags(visit, api, admin):
    record_run(sweep_threads, "SUCCESS")
    api(admin).post("/api/v1/posts/", {"title": "A topic"})
    Thread.objects.update(stale_since=timezone.now() - timedelta(seconds=90))
    lines = [line.split() for line in visit(admin).get("/metrics").text.splitlines() if not line.startswith("#")]
    figures = {name.removeprefix("secondthought_"): float(value) for name, value in lines}
    assert 90 <= figures["scoring_lag_seconds"] < 150
    assert figures["stale_threads"] == figures["posts"] == figures["members"] == 1
    assert figures[f'task_succeeded{{task="{sweep_threads.name}"}}'] == 1
