import pytest
from django.test import Client
from django.utils import timezone

from accounts.actions import joining
from accounts.models import Invitation, Member, digest_of
from common.errors import ConflictError
from tests.accounts.conftest import link_in, sign_up, signed_in_as

API = "/api/v1/me/invitations/"


@pytest.fixture(autouse=True)
def _by_invitation(configure):
    configure(sign_up="invitation")


def holder_of(link):
    client = Client()
    client.get(link)
    return client


def test_an_invitation_admits_one_person_even_to_a_private_site(moderator, visit, configure):
    configure(is_private=True)
    assert "by invitation" in sign_up("gatecrasher").text
    link = link_in(visit(moderator).post("/settings/invitations/", {"note": "Zoe"}).text)
    assert link.split("/")[-2] not in str(Invitation.objects.values())
    first, second = holder_of(link), holder_of(link)
    assert signed_in_as(sign_up("zoe", first).client) == Invitation.objects.get().invitee
    assert signed_in_as(sign_up("second", second).client) is None
    assert Client().get(link).status_code == 404
    assert "/u/zoe/" in visit(moderator).get("/settings/invitations/").text


def test_losing_the_race_for_an_invitation_makes_no_account(ann):
    digest = digest_of(joining.invite(ann)[1].split("/")[-2])
    joining.admit(Member(username="first"), digest)
    with pytest.raises(ConflictError):
        joining.admit(Member(username="second"), digest)
    assert not Member.objects.filter(username="second").exists()


@pytest.mark.parametrize("ending", ["expired", "revoked", "inviter banned", "sign-up closed"])
def test_invitations_end(ann, visit, configure, ending):
    invitation, link = joining.invite(ann)
    client = holder_of(link)
    {
        "expired": lambda: Invitation.objects.update(expires_at=timezone.now()),
        "revoked": lambda: visit(ann).post(f"/settings/invitations/{invitation.pk}/revoke/"),
        "inviter banned": lambda: Member.objects.update(is_active=False),
        "sign-up closed": lambda: configure(sign_up="closed"),
    }[ending]()
    assert signed_in_as(sign_up("zoe", client).client) is None
    assert client.get(link).status_code == 404


def test_who_may_invite(ann, moderator, make_member, api, configure):
    assert api(make_member(date_joined=timezone.now())).post(API).status_code == 403
    assert [api(ann).post(API).status_code for _ in range(6)] == [201] * 5 + [409]
    configure(is_private=True)
    assert (api(make_member()).post(API).status_code, api(moderator).post(API).status_code) == (403, 201)
    configure(sign_up="closed")
    assert api(moderator).post(API).status_code == 403


def test_list_and_revoke_only_your_own(ann, bob, api, django_assert_max_num_queries):
    client = api(ann)
    made = [client.post(API, {"note": name}).json() for name in ("zoe", "yan", "xia")]
    sign_up("zoe", holder_of(made[0]["link"]))
    assert api(bob).delete(f"{API}{made[1]['id']}/").status_code == 404
    assert [client.delete(f"{API}{each['id']}/").status_code for each in made[:2]] == [404, 204]
    with django_assert_max_num_queries(2):
        listed = client.get(API).json()["results"]
    assert [(each["state"], each["invitee"], "link" in each) for each in listed] == [
        ("open", None, False),
        ("used", "zoe", False),
    ]
