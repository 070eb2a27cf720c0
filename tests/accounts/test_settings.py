import re
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts import limits
from accounts.actions.tokens import issue_tokens
from tests.accounts.conftest import SECRET, code_for, sign_in, signed_in_as
from tests.conftest import PASSWORD

ME = "/api/v1/me/"


def bearing(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def test_profile_by_page_and_api(ann, visit, api, mail):
    visit(ann).post("/settings/", {"bio": "<b>Hello</b>", "wants_email": "on"})
    assert "&lt;b&gt;Hello" in visit(ann).get("/settings/").text
    assert visit(ann).get(ME).json()["bio"] == "<b>Hello</b>"
    me = api(ann).patch(ME, {"role": "admin", "username": "other"}).json()
    assert me == {**me, "bio": "<b>Hello</b>", "wants_email": True, "on_leaderboard": False}
    assert (me["username"], me["role"]) == ("ann", "member")
    assert api(ann).patch(ME, {"bio": "", "on_leaderboard": True}).json() == {**me, "bio": "", "on_leaderboard": True}


def test_a_long_bio_is_refused_and_kept(ann, visit):
    page = visit(ann).post("/settings/", {"bio": "x" * 501}).text
    assert "the limit is 500" in page
    assert "x" * 501 in page


def test_a_suspended_member_can_leave_the_leaderboard_but_publish_nothing(make_member, api, visit):
    member = make_member(suspended_until=timezone.now() + timedelta(days=1))
    assert api(member).patch(ME, {"bio": "Buy this"}).status_code == 403
    assert api(member).patch(ME, {"on_leaderboard": False}).status_code == 200
    assert "suspension ends <time" in visit(member).get("/settings/").text


def test_a_token_is_shown_once_and_works_until_revoked(ann, bob, visit):
    client = sign_in("ann").client
    response = client.post("/settings/tokens/", {"name": "bot"})
    token = re.search(r'value="(st_[^"]+)"', response.text)[1]
    assert "no-store" in response["Cache-Control"]
    assert token not in client.get("/settings/tokens/").text
    revoke = f"/settings/tokens/{ann.tokens.get().pk}/revoke/"
    assert visit(bob).post(revoke).status_code == 404
    assert bearing(token).get(ME).json()["username"] == "ann"
    client.post(revoke)
    assert bearing(token).get(ME).status_code == 401


def test_an_old_session_gives_its_password_first(ann, visit):
    client = visit(ann)
    asking = client.post("/settings/tokens/", {"name": "bot"}).url
    assert "not your password" in client.post(asking, {"password": "wrong"}).text
    assert not ann.tokens.exists()
    assert 'value="st_' in client.post(asking, {"password": PASSWORD}).text


def test_a_sign_in_stops_being_recent(ann, settings):
    client = sign_in("ann").client
    assert client.post(f"{ME}tokens/", {"name": "bot"}, "application/json").status_code == 201
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert client.post(f"{ME}tokens/", {"name": "bot"}, "application/json").status_code == 403
    for path in ("tokens", "email", "data/delete", "two-factor/on"):
        assert client.post(f"/settings/{path}/", {"name": "bot"}).url.startswith("/accounts/reauthenticate/")


def test_tokens_by_api(ann, api, django_assert_num_queries):
    client = api(ann)
    issue_tokens([ann] * (limits.MAX_TOKENS - 2), "old")
    body = {"name": "bot", "password": PASSWORD}
    made = client.post(f"{ME}tokens/", body).json()
    assert client.post(f"{ME}tokens/", body).status_code == 409
    with django_assert_num_queries(2):
        newest = bearing(made["token"]).get(f"{ME}tokens/").json()["results"][0]
    assert newest == {"id": made["id"], "name": "bot", "created_at": made["created_at"]}
    assert [client.delete(f"{ME}tokens/{made['id']}/").status_code for _ in range(2)] == [204, 404]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("post", "tokens/", {"name": "more"}),
        ("put", "email/", {"email": "thief@example.org"}),
        ("put", "password/", {"new_password": "another long password"}),
        ("post", "two-factor/on/", {"secret": SECRET, "code": "123456"}),
        ("post", "two-factor/off/", {}),
        ("post", "two-factor/codes/", {}),
        ("post", "delete/", {"erase": True}),
    ],
)
def test_a_token_alone_can_neither_take_over_nor_guess_freely(ann, api, method, path, body):
    send = getattr(api(ann), method)
    assert send(ME + path, body).status_code == (400 if path == "password/" else 403)
    assert [send(ME + path, {**body, "password": "wrong"}).status_code for _ in range(11)] == [403] * 10 + [429]


def test_password_and_email_by_api(ann, api, mail):
    client = api(ann)
    changed = client.put(f"{ME}email/", {"email": "Ann@example.org", "password": PASSWORD}).json()
    assert changed == {"confirmed": None, "unconfirmed": "ann@example.org", "link_sent": True}
    assert (client.post(f"{ME}email/resend/").status_code, len(mail)) == (204, 2)
    assert client.put(f"{ME}password/", {"password": PASSWORD, "new_password": "short"}).status_code == 400
    client.put(f"{ME}password/", {"password": PASSWORD, "new_password": " another long one "})
    assert signed_in_as(sign_in("ann", " another long one ").client) == ann


def test_two_factor_by_api(ann, api):
    client, proof = api(ann), {"password": PASSWORD}
    secret = client.post(f"{ME}two-factor/secret/").json()["secret"]
    assert client.post(f"{ME}two-factor/on/", {**proof, "secret": secret, "code": code_for()}).status_code == 400
    old = client.post(f"{ME}two-factor/on/", {**proof, "secret": secret, "code": code_for(secret)}).json()
    new = client.post(f"{ME}two-factor/codes/", proof).json()
    browser = sign_in("ann").client
    for codes, member in ((old, None), (new, ann)):
        browser.post("/accounts/2fa/authenticate/", {"code": codes["recovery_codes"][0]})
        assert signed_in_as(browser) == member
    client.post(f"{ME}two-factor/off/", proof)
    assert signed_in_as(sign_in("ann").client) == ann
