"""The leaderboard, the weights and a member's score, on pages and in the API."""

import subprocess
import sys

import pytest
from django.utils import timezone

from accounts.models import Member
from scoring.actions.contributions import score_members

CARD = "What each data point added"


@pytest.fixture
def run(forum, ann, bob):
    topic = forum.topic(ann)
    forum.vote([bob, *forum.crowd(4)], topic, 1)
    forum.reply(topic, bob)
    forum.scored(topic)
    return score_members()


@pytest.fixture
def listed(api, visit):
    def names():
        found = [row["username"] for row in api().get("/api/v1/contributors/").json()["results"]]
        page = visit().get("/contributors/").text
        assert found == [name for name in ("ann", "bob") if f">{name}</a>" in page]
        return found

    return names


@pytest.fixture
def sees_ann(api, visit):
    def sees(viewer):
        on_page = CARD in visit(viewer).get("/u/ann/").text
        assert api(viewer).get("/api/v1/members/ann/contribution/").status_code == (200 if on_page else 404)
        return on_page

    return sees


def test_before_the_first_run(api, visit, ann, listed, sees_ann):
    assert listed() == []
    assert "No scores yet" in visit().get("/contributors/weights/").text
    assert api().get("/api/v1/contributors/weights/").status_code == 404
    assert not sees_ann(ann)


def test_the_figures_add_up(run, api, visit, ann, listed):
    assert listed() == ["ann", "bob"]
    assert sum(row["score"] for row in api().get("/api/v1/contributors/").json()["results"]) == pytest.approx(1)
    own = api(ann).get("/api/v1/members/ann/contribution/").json()
    assert (own["rank"], own["members"], own["percentile"], len(own["trend"])) == (1, 2, 75, 1)
    assert sum(part["added"] for part in own["parts"]) == pytest.approx(own["multiple"], abs=1e-3)
    periods = api().get("/api/v1/contributors/weights/").json()["periods"]
    assert [period["weight"] for period in periods] == pytest.approx([1, 0], abs=1e-4)
    assert "Days 15 to 28" in visit().get("/contributors/weights/").text
    assert "You rank 1 of 2" in visit(ann).get("/contributors/").text


def test_a_single_vote_leaves_no_trace_on_its_voter(run, api, bob):
    def parts(viewer):
        return {
            each["data_point"]: each for each in api(viewer).get("/api/v1/members/bob/contribution/").json()["parts"]
        }

    assert parts(None)["given_votes"]["added"] == 0
    assert (parts(None)["given_replies"]["amount"], parts(bob)["given_replies"]["amount"]) == (None, 1)


def test_a_member_who_leaves_is_seen_only_by_themselves_and_admins(run, ann, bob, admin, listed, sees_ann):
    assert sees_ann(None)
    Member.objects.filter(pk=ann.pk).update(on_leaderboard=False)
    assert listed() == ["bob"]
    assert [sees_ann(viewer) for viewer in (None, bob, ann, admin)] == [False, False, True, True]


def test_with_no_leaderboard_no_score_is_public(run, ann, bob, api, visit, configure, sees_ann):
    configure(has_leaderboard=False)
    assert visit(ann).get("/contributors/").status_code == api(ann).get("/api/v1/contributors/").status_code == 404
    assert [sees_ann(viewer) for viewer in (bob, ann)] == [False, True]
    assert visit(ann).get("/contributors/weights/").status_code == 200


@pytest.mark.parametrize("closed", ["banned_at", "deleted_at"])
def test_a_closed_account_is_gone_at_once(run, ann, listed, sees_ann, closed):
    Member.objects.filter(pk=ann.pk).update(is_active=False, **{closed: timezone.now()})
    assert listed() == ["bob"]
    assert not sees_ann(None)


def test_a_private_site_shows_guests_nothing(run, api, visit, configure):
    configure(is_private=True)
    for path in ("contributors/", "contributors/weights/"):
        assert visit().get(f"/{path}").status_code == 302
        assert api().get(f"/api/v1/{path}").status_code == 401


def test_ties_page_without_overlap_in_few_queries(forum, api, visit, django_assert_max_num_queries):
    for _ in range(35):
        forum.topic()
    score_members()
    with django_assert_max_num_queries(4):
        first = api().get("/api/v1/contributors/").json()
    rest = api().get(first["next"]).json()
    assert len({row["username"] for row in first["results"] + rest["results"]}) == 35
    with django_assert_max_num_queries(4):
        visit().get("/contributors/")


def test_a_web_process_starts_without_the_mathematics():
    program = "import sys, secondthought.wsgi; print({'numpy', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
