import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session

from accounts.models import Member
from discussions.actions.posts import create_reply
from discussions.actions.votes import cast_vote
from discussions.models import Post, Vote
from surveys.models import Survey
from tests.accounts.conftest import SECRET, confirmed, sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD

DELETE = "/api/v1/me/delete/"


@pytest.fixture
def topic(ann, bob, make_member, api):
    topic_id = api(ann).post("/api/v1/posts/", {"title": "A claim", "body": "Her opening words"}).json()["id"]
    reply = create_reply(bob, topic_id, "His objection")
    answer = create_reply(ann, reply.pk, "Her answer")
    for voter in (ann, bob, *(make_member() for _ in range(5))):
        for post_id, value in ((topic_id, 1), (reply.pk, 1), (answer.pk, -1), (topic_id, -1)):
            cast_vote(voter, post_id, value)
    return Post.objects.get(pk=topic_id)


def test_export_has_their_own_data_and_no_secrets(ann, topic, recovery_codes, visit, api):
    confirmed(ann, "ann@example.org")
    download = visit(ann).get("/settings/data/export/")
    data = download.json()
    assert download["Content-Disposition"] == 'attachment; filename="ann.json"'
    assert [post["body"] for post in data["posts"]] == ["Her opening words", "Her answer"]
    assert (data["account"]["email"]["confirmed"], data["surveys"]) == ("ann@example.org", [])
    for secret in ("His objection", ann.password, ann.tokens.get().digest, SECRET):
        assert secret not in download.text
    assert api(ann).get("/api/v1/me/export/").json()["votes"] == data["votes"] != []


@pytest.mark.parametrize("erase", [False, True])
def test_deletion(ann, topic, recovery_codes, api, visit, command, django_capture_on_commit_callbacks, erase):
    confirmed(ann, "ann@example.org")
    Member.objects.filter(pk=ann.pk).update(bio="About her")
    by_token, by_session = api(ann), visit(ann)
    with django_capture_on_commit_callbacks(execute=True):
        assert by_token.post(DELETE, {"erase": erase, "password": PASSWORD}).status_code == 204

    ann.refresh_from_db()
    assert (ann.is_active, ann.email, ann.bio, ann.has_usable_password()) == (False, "", "", False)
    assert ann.deleted_at
    assert not any(model.objects.exists() for model in (EmailAddress, Authenticator, Session))
    assert (by_token.get("/api/v1/me/").status_code, by_session.get("/settings/").status_code) == (401, 302)

    page = visit().get(f"/p/{topic.pk}/").text
    assert "His objection" in page
    assert "/u/ann/" not in page
    assert ann.username not in page
    assert ("Her opening words" in page) == Vote.objects.filter(member=ann).exists() == (not erase)
    command("check_tallies")

    assert signed_in_as(sign_up(ann.username).client) is None
    assert signed_in_as(sign_up("ann").client) not in (None, ann)


def test_the_page_asks_for_a_choice_and_the_username(ann):
    client = sign_in("ann").client
    assert "Choose one" in client.post("/settings/data/delete/", {"username": "ann"}).text
    assert "not your username" in client.post("/settings/data/delete/", {"content": "keep", "username": "bob"}).text
    done = client.post("/settings/data/delete/", {"content": "keep", "username": "Ann"}, follow=True)
    assert "has been deleted" in done.text
    assert signed_in_as(client) is None


def test_the_last_admin_stays(admin, make_member, api):
    body, other = {"erase": False, "password": PASSWORD}, make_member(is_staff=True)
    assert api(other).post(DELETE, body).status_code == 204
    assert "needs an admin" in api(admin).post(DELETE, body).json()["error"]["message"]


def test_an_operator_erases_an_account_with_its_surveys(ann, api, command):
    assert api(ann).post("/api/v1/surveys/", {"title": "Quiz"}).status_code == 201
    command("delete_member", "ann", "--erase")
    assert not Survey.objects.exists()
    assert Member.objects.get().deleted_at
