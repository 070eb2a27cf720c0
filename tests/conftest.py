import io
import itertools
import os
from datetime import timedelta

import hypothesis
import pytest
from django.contrib import admin as admin_site
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.actions.tokens import issue_tokens
from accounts.models import Member
from common.models import SiteSettings
from common.page_cache import kept_pages
from discussions.queries.threads import load_page
from discussions.views.drawing import drawn
from scoring.queries.analysis import analysis_at
from tests.forum import Forum

PASSWORD = "a long enough password"

# Some tests go through the admin's lists before any request has loaded them.
admin_site.autodiscover()
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgresql") and (connection.vendor != "postgresql" or not os.getenv("REDIS_URL")):
        pytest.skip("needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL")


@pytest.fixture(autouse=True)
def _empty_caches():
    cache.clear()
    # Ids and versions repeat from one test to the next.
    load_page.cache_clear()
    analysis_at.cache_clear()
    drawn.clear()
    kept_pages.clear()


@pytest.fixture
def make_member(db):
    """Members of a month's standing, unless told otherwise."""
    numbers = itertools.count(1)

    def make(username=None, **fields):
        fields.setdefault("date_joined", timezone.now() - timedelta(days=30))
        return Member.objects.create_user(username or f"member{next(numbers)}", password=PASSWORD, **fields)

    return make


@pytest.fixture
def ann(make_member):
    return make_member("ann")


@pytest.fixture
def bob(make_member):
    return make_member("bob")


@pytest.fixture
def moderator(make_member):
    return make_member("mod", is_moderator=True)


@pytest.fixture
def admin(make_member):
    return make_member("root", is_staff=True, is_superuser=True)


@pytest.fixture
def forum(db):
    return Forum()


@pytest.fixture
def api(db):
    """api(member) calls the API with that member's token; api() with none."""

    def client_for(member=None):
        headers = {"Authorization": f"Bearer {issue_tokens([member], 'tests')[0]}"} if member else {}
        return APIClient(headers=headers)

    return client_for


@pytest.fixture
def visit(db):
    """visit(member) requests pages while signed in; visit() as a guest."""

    def client_for(member=None):
        client = Client()
        if member:
            client.force_login(member)
        return client

    return client_for


@pytest.fixture
def configure(db):
    """Changes the site's settings."""

    def change(**fields):
        site = SiteSettings.objects.first() or SiteSettings()
        vars(site).update(fields)
        site.save()

    return change


@pytest.fixture
def command():
    """Runs a management command and returns its standard output."""

    def run(*args):
        output = io.StringIO()
        call_command(*map(str, args), stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run
