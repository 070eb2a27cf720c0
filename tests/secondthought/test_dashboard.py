from datetime import timedelta

import pytest
from django.utils import timezone

from common.models import TaskRun
from discussions.actions.withdrawal import delete_post
from discussions.models import Post, Thread
from scoring.actions import jobs
from scoring.actions.contributions import score_members
from scoring.models import InformedTally, Job
from scoring.queries.contributions import current_run
from scoring.tasks.jobs import run_jobs
from secondthought.tasks import update_summary
from surveys.models import Survey

START = "/admin/scoring/job/start/"


@pytest.fixture
def start(staff):
    """Starts a job, lets the worker do it, and returns the dashboard."""

    def run(kind):
        assert staff.post(START, {"kind": kind}).url == "/admin/"
        run_jobs()
        return staff.get("/admin/").text

    return run


def test_an_empty_site(staff):
    assert "Not running" in staff.get("/admin/").text
    update_summary()
    score_members()
    assert "Nobody has been scored yet" in staff.get("/admin/").text


def test_a_busy_site(staff, forum, ann, django_assert_max_num_queries):
    topic, reply, _crowd = forum.overturned(20, 10, title="<b>Prices</b> doubled")
    for _ in range(15):
        forum.topic(ann)
    Survey.objects.create(owner=ann, title="Puzzles", state="open")
    update_summary()
    score_members()
    with django_assert_max_num_queries(20):
        response = staff.get("/admin/")
    shown = response.context
    assert [(chart.total, chart.values[-1]) for chart in shown["charts"]] == [(17, 17), (40, 40), (23, 23)]
    assert list(shown["gaps"]) == [topic]
    for text in ("&lt;b&gt;Prices", "a different year", "Puzzles", "15 threads waiting", reply.author.username):
        assert text in response.text
    delete_post(reply.author, reply.pk)
    assert "a different year" not in staff.get("/admin/").text


def test_it_names_who_gives_much_and_receives_nothing(staff, forum, ann):
    for _ in range(20):
        forum.topic(ann)
    for _ in range(3):
        forum.overturned(3, 2)
    score_members()
    assert staff.get("/admin/").context["unanswered"] == [("ann", 20, 0, 0)]


def test_it_tells_of_the_worker_and_the_lag(staff, forum):
    forum.topic()
    Thread.objects.update(stale_since=timezone.now() - timedelta(minutes=5))
    TaskRun.objects.create(name="scoring.tasks.threads.sweep_threads", finished_at=timezone.now(), succeeded=False)
    page = staff.get("/admin/").text
    assert all(text in page for text in (">Running<", "5\xa0minutes behind", ">Failed<"))
    TaskRun.objects.update(finished_at=timezone.now() - timedelta(minutes=5))
    assert "Not running" in staff.get("/admin/").text


def test_rescoring_and_recomputing(start, forum):
    topic, _reply, _crowd = forum.overturned()
    Post.objects.update(informed=0.99)
    assert "Threads rescored: 1." in start("rescore")
    assert Post.objects.get(pk=topic.pk).informed == topic.informed
    assert "Members scored: 2." in start("contributors")
    assert current_run().members == 2


def test_a_failed_check_offers_a_repair(start, forum):
    forum.overturned()
    assert "Repair" not in start("check")
    InformedTally.objects.update(informed_votes=99)
    page = start("check")
    assert "differ from the vote history: 1." in page
    assert "Repair the tallies" in page
    assert "Figures repaired: 1." in start("repair")
    assert "Every tally agrees" in start("check")


def test_a_job_that_crashes_says_so_and_one_that_lost_its_worker_runs_again(start, forum, monkeypatch):
    forum.topic()
    monkeypatch.setattr(jobs, "rescore", lambda threads: 1 / 0)
    Job.objects.create(kind="check", state="running", updated_at=timezone.now() - timedelta(hours=1))
    page = start("rescore")
    assert "stopped with an error" in page
    assert "Every tally agrees" in page


def test_only_a_post_from_staff_starts_a_job_and_only_once(staff, visit, moderator):
    assert visit(moderator).post(START, {"kind": "check"}).url.startswith("/admin/login/")
    assert staff.get(START, {"kind": "check"}).status_code == 405
    assert staff.post(START, {"kind": "other"}).status_code == 400
    assert not Job.objects.exists()
    for _ in range(2):
        staff.post(START, {"kind": "check"})
    assert Job.objects.count() == 1
