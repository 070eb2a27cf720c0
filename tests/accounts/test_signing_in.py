import re

import pytest
from django.core.cache.backends.base import BaseCache
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from common.models import RateCounter
from tests.accounts.conftest import code_for, confirmed, sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def test_sign_up_sign_out_and_sign_in():
    client = sign_up("Émile").client
    assert signed_in_as(client).username == "Émile"
    client.post("/accounts/logout/")
    assert signed_in_as(client) is None
    for spelling in ("éMILE", "E\u0301mile", " Émile "):
        assert signed_in_as(sign_in(spelling).client).username == "Émile"


def test_sign_in_by_email(ann):
    confirmed(ann, "ann@example.org")
    assert signed_in_as(sign_in("Ann@Example.org").client) == ann


@pytest.mark.parametrize(
    "name", ["émile", "E\u0301MILE", "Admin", "a", "a b", "deleted:1", "a\x00b", "ﷺ" * 30, "x" * 31]
)
def test_unusable_usernames_are_refused(make_member, name):
    make_member("Émile")
    assert 'id="id_username_error"' in sign_up(name).text
    assert Member.objects.count() == 1


def test_a_weak_password_is_refused_and_the_name_kept():
    page = sign_up("zoe", password1="password").text
    assert "too common" in page
    assert 'value="zoe"' in page


def test_a_class_signs_up_and_in_from_one_address():
    for number in range(40):
        assert signed_in_as(sign_up(f"pupil{number}").client)
        sign_in(f"pupil{number}", "a typo")
        assert signed_in_as(sign_in(f"pupil{number}").client)


def test_wrong_passwords_are_limited_by_account_however_it_is_spelled(make_member, bob):
    make_member("émile")
    for spelling in ("émile", "ÉMILE", "e\u0301mile", "éｍile", "Émile") * 2:
        assert "do not match" in sign_in(spelling, "wrong").text
    assert "too often" in sign_in("émile").text
    assert signed_in_as(sign_in("bob").client) == bob
    RateCounter.objects.update(resets_at=0)
    assert signed_in_as(sign_in("émile").client)


def test_right_passwords_are_not_limited(ann):
    assert all(signed_in_as(sign_in("ann").client) for _ in range(12))


def test_signing_up_and_in_need_no_cache(settings):
    settings.CACHES = {"default": {"BACKEND": f"{BaseCache.__module__}.BaseCache"}}
    sign_up("zoe")
    assert signed_in_as(sign_in("zoe").client)


def test_a_banned_member_is_told_so_but_a_stranger_is_not(ann, api):
    by_token = api(ann)
    Member.objects.update(is_active=False, banned_at=timezone.now())
    response = sign_in("ann")
    assert "banned" in response.text
    assert signed_in_as(response.client) is None
    assert "banned" not in sign_in("ann", "wrong").text
    assert "banned" in by_token.get("/api/v1/me/").json()["error"]["message"]


@pytest.mark.parametrize(("wanted", "reached"), [("/about/", "/about/"), ("//elsewhere.example/", "/")])
def test_sign_in_returns_only_to_this_site(ann, client, wanted, reached):
    assert client.post("/accounts/login/", {"login": "ann", "password": PASSWORD, "next": wanted}).url == reached


def test_two_factor_is_set_up_on_its_page_and_then_needed(ann):
    client = sign_in("ann").client
    secret = re.search("<code>(.*?)</code>", client.get("/settings/two-factor/on/").text)[1]
    page = client.post("/settings/two-factor/on/", {"code": code_for(secret)}, follow=True).text
    recovery_code = re.search("<code>(.*?)</code>", page)[1]
    assert recovery_code in client.get("/settings/two-factor/codes/download/").text

    for code, gets_in in (("000", False), (code_for(secret), True), (recovery_code, True), (recovery_code, False)):
        client = sign_in("ann").client
        assert signed_in_as(client) is None
        client.post("/accounts/2fa/authenticate/", {"code": code})
        assert bool(signed_in_as(client)) == gets_in


@pytest.mark.filterwarnings("ignore:The default verify_top_origin")
def test_wrong_codes_are_limited(recovery_codes):
    client = sign_in("ann").client
    assert "Enter your code" in client.post("/accounts/2fa/authenticate/", follow=True).text
    for _ in range(5):
        client.post("/accounts/2fa/authenticate/", {"code": "1"})
    assert "Too many" in client.post("/accounts/2fa/authenticate/", {"code": code_for()}).text


def test_a_private_site_has_its_ways_in_and_nothing_else(configure, recovery_codes, client):
    configure(is_private=True)
    for path in ("login", "signup", "inactive", "password/reset", "password/reset/done", "confirm-email/x"):
        assert client.get(f"/accounts/{path}/").status_code == 200
    for path in ("/", "/u/ann/", "/settings/", "/settings/data/export/", "/settings/two-factor/"):
        assert client.get(path).url.startswith("/accounts/login/")
    assert signed_in_as(sign_up("zoe").client)
    sign_in("ann", client=client)
    client.post("/accounts/2fa/authenticate/", {"code": code_for()})
    assert client.get("/").status_code == 200


def test_the_admins_form_signs_nobody_in(admin, ann, visit):
    credentials = {"username": "root", "password": PASSWORD}
    guest = Client()
    assert guest.post("/admin/login/", credentials).url == "/accounts/login/?next=/admin/"
    assert signed_in_as(guest) is None
    assert visit(ann).post("/admin/login/", credentials).status_code == 403
    assert visit(admin).get("/admin/login/").url == "/admin/"
    assert visit(admin).get("/admin/password_change/").url == "/settings/password/"


def test_a_half_finished_sign_in_can_be_cancelled(recovery_codes):
    client = sign_in("ann").client
    client.post("/accounts/logout/")
    client.post("/accounts/2fa/authenticate/", {"code": code_for()})
    assert signed_in_as(client) is None
