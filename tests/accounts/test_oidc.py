import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from accounts.actions import two_factor
from accounts.actions.joining import invite
from accounts.models import Member
from accounts.queries.account import addresses_of
from tests.accounts.conftest import SECRET, code_for, confirmed, sign_in, signed_in_as
from tests.accounts.provider import running_provider

LOGIN = "/accounts/oidc/sso/login/"


@pytest.fixture
def provider(db, settings, monkeypatch):
    with running_provider(settings, monkeypatch) as server:
        yield server


def through_provider(client=None, **fields):
    client = client or Client()
    callback = requests.get(client.post(LOGIN, fields).url, allow_redirects=False).headers["Location"]
    return client.get(callback, follow=True)


def join(client=None, username="zoe"):
    client = through_provider(client).client
    client.post("/accounts/oidc/signup/", {"username": username, "email": "zoe@example.org"})
    return client


def test_nothing_is_offered_without_a_provider(db, client):
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post(LOGIN).status_code == 404


def test_a_newcomer_chooses_a_name_and_comes_back(provider, configure, client, mail):
    configure(is_private=True)
    assert "Continue with Campus" in client.get("/accounts/login/").text
    assert 'value="zoe"' in through_provider().text
    member = signed_in_as(join(username="Zoë"))
    assert (member.username, member.has_usable_password()) == ("Zoë", False)
    assert (addresses_of(member).confirmed, mail) == ("zoe@example.org", [])
    assert signed_in_as(through_provider().client) == member


def test_the_same_name_or_address_does_not_open_someone_elses_account(provider, make_member):
    owner = make_member("zoe")
    confirmed(owner, "zoe@example.org")
    assert signed_in_as(join(username="ZOE")) is None
    newcomer = signed_in_as(join(username="zoe2"))
    assert newcomer not in (None, owner)
    assert addresses_of(newcomer).confirmed is None


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_the_rules_of_sign_up_hold(provider, configure, mode):
    configure(sign_up=mode)
    assert signed_in_as(join()) is None
    assert not Member.objects.exists()


def test_an_invitation_is_used_up(provider, configure, ann, client):
    configure(sign_up="invitation")
    invitation, link = invite(ann)
    client.get(link)
    member = signed_in_as(join(client))
    assert member.invitation == invitation


def test_a_member_connects_and_disconnects_on_a_closed_site(provider, configure, ann):
    configure(sign_up="closed")
    response = through_provider(sign_in("ann").client, process="connect")
    assert "Disconnect" in response.text
    assert signed_in_as(through_provider().client) == ann
    response.client.post("/settings/single-sign-on/", {"account": SocialAccount.objects.get().pk})
    assert signed_in_as(through_provider().client) is None


def test_the_same_subject_at_another_issuer_is_someone_else(provider, settings, monkeypatch):
    assert signed_in_as(join())
    with running_provider(settings, monkeypatch):
        assert "Choose your username" in through_provider().text


def test_two_factor_and_bans_still_apply(provider):
    two_factor.turn_on(signed_in_as(join()), SECRET, code_for())
    assert "Enter your code" in through_provider().text
    Member.objects.update(is_active=False)
    assert "banned" in through_provider().text


def test_a_member_without_a_password_proves_who_they_are_at_the_provider(provider, visit):
    member = signed_in_as(join())
    stale, deletion = visit(member), {"content": "keep", "username": "zoe"}
    assert stale.post("/settings/data/delete/", deletion).url.startswith(LOGIN)
    through_provider(stale)
    assert stale.post("/settings/data/delete/", deletion).url == "/"
    assert not SocialAccount.objects.exists()


def test_a_provider_that_fails_gives_a_page(provider, client, settings):
    assert "did not work" in client.get(f"{LOGIN}callback/?code=c&state=forged").text
    settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APP"]["secret"] = "wrong"
    assert "did not work" in through_provider().text
    provider.is_down = True
    assert "did not work" in client.post(LOGIN).text
