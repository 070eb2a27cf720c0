"""Tries every route as a guest, a member, the owner of what it names, a moderator and an admin.

The survey routes have a role more, and their table is in tests/surveys/test_access.py.
"""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin as admin_site
from django.core import signing
from django.urls import get_resolver
from django.utils import timezone

from accounts.actions import two_factor
from accounts.actions.tokens import issue_tokens
from benchmarks.routes import named_routes
from common.models import TaskRun
from scoring.tasks.contributors import update_contributions
from tests.access import Call, is_let_in, roles_let_in
from tests.accounts.conftest import SECRET, code_for
from tests.conftest import PASSWORD
from tests.surveys.test_access import ROUTES as SURVEY_ROUTES

ANYONE = {"guest", "member", "owner", "moderator", "admin"}
MEMBERS = ANYONE - {"guest"}
MODERATORS = {"moderator", "admin"}
OWNER, ADMIN, NOBODY = {"owner"}, {"admin"}, set()

P, U, TAG = ("POST",), ("bob",), ("tag",)
TEXT, REASON, PROOF = {"body": "Words"}, {"reason": "Why"}, {"password": PASSWORD}


def reading(allowed, *names, arguments=()):
    return {name: [Call(allowed, "get", arguments)] for name in names}


def form(allowed, arguments, body):
    return [Call(allowed, "get", arguments), Call(allowed, "post", arguments, body)]


FORUM = {
    **reading(ANYONE, "feed", "tags", "search", "about", "atom", "sitemap_index", "robots", "moderation_log"),
    **reading(ANYONE, "post", "scores", "history", "analysis", arguments=P),
    **reading(ANYONE, "tag", "tag_atom", arguments=TAG),
    **reading(ANYONE, "profile", "api:member", "api:member_posts", "api:contribution", arguments=U),
    **reading(ANYONE, "leaderboard", "contribution_weights", "api:leaderboard", "api:contribution_weights"),
    **reading(ANYONE, "api:tags", "api:moderation_log", "api_schema", "api_docs", "healthz"),
    **reading(ANYONE, "api:thread", "api:analysis", arguments=P),
    **reading(MEMBERS, "bookmarks", "inbox", "api:bookmarks", "api:notifications"),
    **reading(MODERATORS, "moderation_queue", "api:moderation_queue"),
    **reading(ADMIN, "metrics"),
    "sitemap": [Call(ANYONE, "get", (0,))],
    "unsubscribe": form(ANYONE, ("UNSUBSCRIBE",), {}),
    "vote": [Call(MEMBERS, "post", P, {"vote": "-1"})],
    "bookmark": [Call(MEMBERS, "post", P, {"bookmark": "on"})],
    "preview": [Call(MEMBERS, "post", (), TEXT)],
    "new_topic": form(MEMBERS, (), {"title": "New"}),
    "reply": form(MEMBERS, P, TEXT),
    "report": form(MEMBERS, P, REASON),
    "edit": form(OWNER, P, {"title": "Edited"}),
    "delete": form(OWNER, P, {}),
    "moderate_post": form(MODERATORS, P, {"action": "remove"}),
    "moderate_member": form(MODERATORS, U, {"action": "ban"}),
    "api:posts": [Call(ANYONE), Call(MEMBERS, "post", (), {"title": "New"})],
    "api:post": [Call(ANYONE, "get", P), Call(OWNER, "patch", P, TEXT), Call(OWNER, "delete", P)],
    "api:revisions": [Call(ANYONE, "get", P)],
    "api:search": [Call(ANYONE, "get", (), {"q": "words"})],
    "api:vote": [Call(MEMBERS, "put", P, {"vote": -1})],
    "api:bookmark": [Call(MEMBERS, "put", P), Call(MEMBERS, "delete", P)],
    "api:preview": [Call(MEMBERS, "post", (), TEXT)],
    "api:report": [Call(MEMBERS, "post", P, REASON)],
    "api:unread": [Call(MEMBERS), Call(MEMBERS, "post")],
    "api:moderate_post": [Call(MODERATORS, "post", P, {"action": "remove"})],
    "api:moderate_member": [Call(MODERATORS, "post", U, {"action": "ban"})],
}
SIGNING_IN = {
    **reading(ANYONE, "account_login", "account_logout", "account_signup", "account_inactive"),
    **reading(ANYONE, "account_reset_password", "account_reset_password_done", "socialaccount_login_cancelled"),
    "account_confirm_email": [Call(ANYONE, "get", ("CONFIRMATION",))],
    "account_reset_password_from_key": [Call(ANYONE, "get", ("UID", "RESET"))],
    "invitation": [Call(ANYONE, "get", ("INVITATION_SECRET",))],
    # Steps that are open only in the middle of signing in, or with a provider. tests/accounts goes through them.
    **reading(NOBODY, "socialaccount_signup"),
    **reading(MEMBERS, "mfa_authenticate"),  # which sends them on to the front page
    **reading(NOBODY, "openid_connect_login", "openid_connect_callback", arguments=("sso",)),
}
OWN_ACCOUNT = {
    **reading(MEMBERS, "settings", "account_email", "account_change_password", "account_set_password", "your_data"),
    **reading(MEMBERS, "account_reauthenticate", "mfa_reauthenticate", "socialaccount_connections", "delete_account"),
    **reading(MEMBERS, "mfa_index", "mfa_activate_totp", "mfa_deactivate_totp", "mfa_view_recovery_codes"),
    **reading(MEMBERS, "mfa_generate_recovery_codes", "mfa_download_recovery_codes", "tokens", "invitations"),
    **reading(MEMBERS, "export_account", "api:export_account"),
    "resend_confirmation": [Call(MEMBERS, "post")],
    "revoke_token": [Call(OWNER, "post", ("TOKEN",))],
    "revoke_invitation": [Call(OWNER, "post", ("INVITATION",))],
    "api:me": [Call(MEMBERS), Call(MEMBERS, "patch", (), {"bio": "Hello"})],
    "api:my_email": [Call(MEMBERS), Call(MEMBERS, "put", (), {"email": "new@example.org", **PROOF})],
    "api:resend_confirmation": [Call(MEMBERS, "post")],
    "api:my_password": [Call(MEMBERS, "put", (), {"new_password": "another long password", **PROOF})],
    "api:two_factor_secret": [Call(MEMBERS, "post")],
    # Everyone here has two-factor on already, so a token without the password is what this tries.
    "api:two_factor_on": [Call(NOBODY, "post", (), {"secret": SECRET, "code": "000000"})],
    "api:two_factor_off": [Call(MEMBERS, "post", (), PROOF), Call(NOBODY, "post")],
    "api:recovery_codes": [Call(MEMBERS, "post", (), PROOF), Call(NOBODY, "post")],
    "api:tokens": [
        Call(MEMBERS),
        Call(MEMBERS, "post", (), {"name": "x", **PROOF}),
        Call(NOBODY, "post", (), {"name": "x"}),
    ],
    "api:token": [Call(OWNER, "delete", ("TOKEN",))],
    "api:invitations": [Call(MEMBERS), Call(MEMBERS, "post")],
    "api:invitation": [Call(OWNER, "delete", ("INVITATION",))],
    "api:delete_account": [
        Call(MEMBERS, "post", (), {"erase": False, **PROOF}),
        Call(NOBODY, "post", (), {"erase": False}),
    ],
}
ROUTES = FORUM | SIGNING_IN | OWN_ACCOUNT


def test_no_route_is_left_out():
    assert {name for name, _ in named_routes(get_resolver().url_patterns)} == {*ROUTES, *SURVEY_ROUTES}


@pytest.fixture
def people(make_member, ann, moderator, admin):
    return {"guest": None, "member": make_member(), "owner": ann, "moderator": moderator, "admin": admin}


@pytest.fixture
def world(forum, people, api, make_member, configure, settings, ann, bob):
    settings.MAIL_ENABLED = True
    configure(sign_up="invitation")
    make_member(is_staff=True)
    for member in filter(None, people.values()):
        two_factor.turn_on(member, SECRET, code_for())
        address = EmailAddress.objects.create(user=member, email=f"{member}@example.org", primary=True)
    topic = forum.topic(ann, tags=["tag"])
    forum.reply(topic, bob)
    update_contributions()
    TaskRun.objects.create(name="scoring.tasks.threads.sweep_threads", finished_at=timezone.now(), succeeded=True)
    issue_tokens([ann], "spare")
    invitation = api(ann).post("/api/v1/me/invitations/").json()
    return {
        "POST": topic.pk,
        "TOKEN": ann.tokens.get(name="spare").pk,
        "INVITATION": invitation["id"],
        "INVITATION_SECRET": invitation["link"].split("/")[-2],
        "CONFIRMATION": EmailConfirmationHMAC(address).key,
        "UID": user_pk_to_url_str(bob),
        "RESET": default_token_generator.make_token(bob),
        "UNSUBSCRIBE": signing.Signer(salt="unsubscribe").sign(str(bob.pk)),
    }


def test_who_is_let_in(world, people, api, visit, subtests):
    for name, calls in ROUTES.items():
        for call in calls:
            with subtests.test(f"{call.method} {name}"):
                assert roles_let_in(people, api, visit, name, call, world) == call.allowed


def test_a_removed_posts_history_is_for_its_author_and_moderators(world, people, api, visit, moderator):
    api(moderator).post(f"/api/v1/posts/{world['POST']}/moderate/", {"action": "remove"})
    for name in ("history", "api:revisions"):
        assert roles_let_in(people, api, visit, name, ROUTES[name][0], world) == OWNER | MODERATORS


def test_the_admin_is_for_admins(people, api, visit):
    lists = [
        f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist" for model in admin_site.site._registry
    ]
    for name in ["admin:index", *lists]:
        assert roles_let_in(people, api, visit, name, Call(ADMIN), {}) == ADMIN, name


def test_a_private_site_shows_a_guest_only_the_way_in(world, configure, api, visit):
    configure(is_private=True)
    let_in = {
        name
        for name, calls in ROUTES.items()
        if any(is_let_in(api() if name.startswith("api:") else visit(), name, call, world) for call in calls)
    }
    ways_in = {name for name, [call] in SIGNING_IN.items() if "guest" in call.allowed}
    assert let_in == ways_in | {"robots", "healthz", "unsubscribe", "api_schema", "api_docs"}
