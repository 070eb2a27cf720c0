import pytest
from django.contrib.admin import site
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.actions.joining import invite
from accounts.actions.tokens import issue_tokens
from accounts.models import ApiToken, Member
from accounts.queries.account import has_two_factor
from secondthought.personal_data.actions import delete_member
from tests.accounts.conftest import SECRET, link_in

MEMBERS = "/admin/accounts/member/"


@pytest.fixture
def desk(admin, visit):
    return visit(admin)


def edit(desk, member, **fields):
    body = {"username": member.username, "role": "member", **fields}
    response = desk.post(f"{MEMBERS}{member.pk}/change/", body, follow=True)
    member.refresh_from_db()
    return response


def test_the_libraries_pages_are_gone():
    assert not {model._meta.app_label for model in site._registry} & {"auth", "account", "mfa", "socialaccount"}


def test_no_page_shows_a_secret_and_lists_take_few_queries(
    desk, ann, make_member, recovery_codes, configure, django_assert_max_num_queries
):
    configure(sign_up="invitation")
    members = [ann, *(make_member() for _ in range(15))]
    issue_tokens(members, "bot")
    invitation, token = [invite(member)[0] for member in members][-1], ApiToken.objects.last()
    for name, row in (("member", ann), ("apitoken", token), ("invitation", invitation)):
        with django_assert_max_num_queries(10):
            pages = desk.get(f"/admin/accounts/{name}/").text
        pages += desk.get(f"/admin/accounts/{name}/{row.pk}/change/").text
        assert pages.count(str(row)) > 1
        assert not any(secret in pages for secret in (ann.password, SECRET, token.digest, invitation.digest))


def test_search_and_filter(desk, make_member, moderator):
    emile = make_member("Émile", email="e@example.org")
    for query, found in (("q=éMILE", emile), ("q=E@example.org", emile), ("kind=moderator", moderator)):
        assert list(desk.get(f"{MEMBERS}?{query}").context["cl"].result_list) == [found]


def test_roles_change_but_one_admin_stays(desk, admin, ann):
    assert "needs an admin" in edit(desk, admin).text
    edit(desk, ann, role="moderator", is_active="", banned_at="2020-01-01")
    assert (ann.is_moderator, ann.is_staff, ann.is_active, ann.banned_at) == (True, False, True, None)
    edit(desk, ann, role="admin")
    edit(desk, admin)
    assert (ann.is_staff, admin.is_staff) == (True, False)


def test_members_cannot_be_deleted_or_given_a_taken_name(desk, ann, bob):
    assert desk.post(f"{MEMBERS}{ann.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "is taken" in edit(desk, ann, username="BOB").text


def test_a_new_member_comes_with_a_password_link(desk):
    page = desk.post(f"{MEMBERS}add/", {"username": "zoe", "role": "member"}, follow=True).text
    assert not Member.objects.get(username="zoe").has_usable_password()
    assert "account zoe" in Client().get(link_in(page), follow=True).text


def test_helping_members_back_in(desk, ann, bob, recovery_codes):
    page = edit(desk, ann, accounts_member_show_password_link="").text
    assert "account ann" in Client().get(link_in(page), follow=True).text
    edit(desk, ann, accounts_member_turn_off_two_factor="")
    assert not has_two_factor(ann)
    table = desk.post(MEMBERS, {"action": "download_password_links", "_selected_action": [bob.pk]}).text
    assert "account bob" in Client().get(link_in(table), follow=True).text


def test_a_deleted_member_is_read_only_and_unnamed_in_the_log(desk, ann):
    edit(desk, ann, bio="Edited")
    delete_member(ann, erase=False)
    assert desk.get(f"{MEMBERS}{ann.pk}/change/").status_code == 200
    assert edit(desk, ann, role="admin").status_code == 403
    assert LogEntry.objects.get().object_repr == ann.username != "ann"


def test_deleting_a_token_revokes_it(desk, ann, api):
    client = api(ann)
    desk.post(f"/admin/accounts/apitoken/{ann.tokens.get().pk}/delete/", {"post": "yes"})
    assert client.get("/api/v1/me/").status_code == 401
