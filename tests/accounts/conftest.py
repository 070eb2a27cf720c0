import re
import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from accounts.actions import two_factor
from accounts.models import Member
from tests.conftest import PASSWORD

SECRET = "A" * 32


def code_for(secret=SECRET):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def link_in(text):
    return re.search(r"http://[^\s\"<]+/accounts/[^\s\"<]+", text)[0]


def signed_in_as(client):
    return Member.objects.filter(pk=client.session.get("_auth_user_id")).first()


def sign_in(login, password=PASSWORD, client=None):
    client = client or Client()
    return client.post("/accounts/login/", {"login": login, "password": password}, follow=True)


def sign_up(username, client=None, **fields):
    client = client or Client()
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD, **fields}, follow=True)


def confirmed(member, email):
    EmailAddress.objects.create(user=member, email=email, verified=True).set_as_primary()


@pytest.fixture
def mail(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    return mailoutbox


@pytest.fixture
def recovery_codes(ann):
    """Turns on two-factor for ann."""
    return two_factor.turn_on(ann, SECRET, code_for())
