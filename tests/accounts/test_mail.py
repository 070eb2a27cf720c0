from smtplib import SMTPServerDisconnected

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client

from accounts.queries.account import addresses_of
from tests.accounts.conftest import confirmed, link_in, sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db
NEW = {"password1": "another long password", "password2": "another long password"}


def choose_password(link):
    client = Client()
    return client.post(client.get(link).url, NEW, follow=True)


def test_sign_up_mails_a_link_that_nothing_waits_for(mail, client):
    sign_up("zoe", email="Zoe@example.org")
    assert signed_in_as(sign_in("zoe").client)
    [message] = mail
    assert "zoe@example.org" in client.get(link_in(message.body)).text
    client.post(link_in(message.body))
    assert EmailAddress.objects.filter(email="zoe@example.org", verified=True, primary=True).exists()


def test_an_unconfirmed_address_cannot_be_squatted_nor_a_confirmed_one_taken(mail, client):
    sign_up("squatter", email="zoe@example.org")
    zoe = signed_in_as(sign_up("zoe", email="zoe@example.org").client)
    client.post(link_in(mail[1].body))
    assert addresses_of(zoe).confirmed == "zoe@example.org"
    assert "already confirmed" in client.get(link_in(mail[0].body)).text


def test_without_mail_none_is_sent_or_offered(mailoutbox):
    client = sign_up("zoe", email="zoe@example.org").client
    assert "wants_email" not in client.get("/settings/").text
    assert "Send the link" not in client.get("/settings/email/").text
    assert "sends no mail" in Client().post("/accounts/password/reset/", {"email": "zoe@example.org"}).text
    assert mailoutbox == []


def test_a_failing_mail_server_stops_nothing(mail, monkeypatch, client):
    def fail(message):
        raise SMTPServerDisconnected

    monkeypatch.setattr(EmailMessage, "send", fail)
    response = sign_up("zoe", email="zoe@example.org")
    assert signed_in_as(response.client)
    assert "could not be sent" in response.text
    assert "on its way" not in response.text
    assert "Check your mail" in client.post("/accounts/password/reset/", {"email": "zoe@example.org"}, follow=True).text


def test_a_change_of_address_waits_for_its_link(mail, ann):
    confirmed(ann, "old@example.org")
    client = sign_in("ann").client
    client.post("/settings/email/", {"email": "typo@example.org"})
    client.post("/settings/email/", {"email": "new@example.org"})
    assert addresses_of(ann) == ("old@example.org", "new@example.org")
    assert "expired" in client.get(link_in(mail[0].body)).text
    client.post(link_in(mail[1].body))
    ann.refresh_from_db()
    assert (ann.email, addresses_of(ann)) == ("new@example.org", ("new@example.org", None))
    client.post("/settings/email/", {"remove": 1})
    ann.refresh_from_db()
    assert addresses_of(ann) == (None, None)


def test_an_imported_address_can_be_confirmed_but_not_flooded(mail, make_member, visit):
    client = visit(make_member(email="pupil@example.org"))
    pages = [client.post("/settings/email/resend/", follow=True).text for _ in range(4)]
    assert (len(mail), "too often" in pages[-1]) == (3, True)
    client.post(link_in(mail[0].body))
    assert EmailAddress.objects.get(verified=True, primary=True).email == "pupil@example.org"


def test_reset_works_once_and_ends_other_sessions(mail, ann, visit, client, configure):
    configure(is_private=True)
    confirmed(ann, "ann@example.org")
    elsewhere = visit(ann)
    for email in ("nobody@example.org", "ann@example.org"):
        assert client.post("/accounts/password/reset/", {"email": email}).url == "/accounts/password/reset/done/"
    [message] = mail
    assert signed_in_as(choose_password(link_in(message.body)).client) == ann
    assert "no longer works" in client.get(link_in(message.body)).text
    assert elsewhere.get("/settings/").status_code == 302


def test_reset_mail_is_limited(mail, client):
    responses = [client.post("/accounts/password/reset/", {"email": "ann@example.org"}) for _ in range(6)]
    assert [response.status_code for response in responses] == [302] * 5 + [429]
    assert "Slow down" in responses[-1].text


def test_a_password_link_does_not_pass_two_factor(ann, recovery_codes, command):
    assert "Enter your code" in choose_password(command("password_link", "ANN").strip()).text
    assert signed_in_as(choose_password(command("password_link", "ann", "--drop-two-factor").strip()).client) == ann


def test_change_password(ann, visit):
    client = visit(ann)
    assert "not your password" in client.post("/settings/password/", {"oldpassword": "wrong", **NEW}).text
    client.post("/settings/password/", {"oldpassword": PASSWORD, **NEW})
    assert client.get("/settings/").status_code == 200
    assert signed_in_as(sign_in("ann", NEW["password1"]).client) == ann


def test_many_accounts_with_one_address_do_not_flood_it(mail, make_member, client):
    members = [make_member(email="zoe@example.org") for _ in range(6)]
    client.post("/accounts/password/reset/", {"email": "zoe@example.org"})
    assert len(mail) == 3
    confirmed(members[-1], "zoe@example.org")
    assert signed_in_as(sign_in("zoe@example.org").client) == members[-1]


def test_an_address_too_long_to_store_is_refused():
    assert "at most 254" in sign_up("zoe", email=f"{'z' * 250}@example.org").text
