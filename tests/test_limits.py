"""The limits of docs/limits.md that no feature's own tests reach, at the figures stated there."""

import io
import time

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.actions.joining import invite
from accounts.admin import members
from accounts.models import Invitation, Member
from common.models import RateCounter
from discussions.models import Notification, Tagging, Thread
from surveys import limits as survey_limits
from surveys.actions.questions import Content, add_question
from surveys.actions.running import set_state
from surveys.actions.surveys import Settings, create_survey
from surveys.hierarchy import Response
from surveys.hierarchy.ranking import rank
from tests.accounts.conftest import sign_in, sign_up
from tests.conftest import PASSWORD


@pytest.fixture
def call(api, forum, ann):
    """Calls the API as Ann, who has a topic and an open survey. `other` is someone else's topic."""
    survey = create_survey(ann, Settings("Week 1"))
    question = add_question(ann, survey.pk, Content("How many?"))
    set_state(ann, survey.pk, "open")
    ids = {"own": forum.topic(ann).pk, "other": forum.topic().pk, "key": survey.key}
    ids |= {"survey": survey.pk, "question": question.pk}

    def send(route, body=None, member=ann, **options):
        method, path = route.format(**ids).split()
        return getattr(api(member), method)(f"/api/v1/{path}/", body, **options)

    send.survey = survey
    return send


def spend(name, who, used):
    RateCounter.objects.update_or_create(key=f"{name}:{who}", defaults={"used": used, "resets_at": time.time() + 60})


RESPOND = "put join/{key}/questions/{question}/response"
LENGTHS = [
    ("post posts", lambda text: {"title": text}, 200),
    ("post posts", lambda text: {"title": "t", "body": text}, 20_000),
    ("post posts", lambda text: {"title": "t", "url": f"http://example.org/{text}"[: len(text)]}, 2_000),
    ("post posts", lambda text: {"title": "t", "tags": [text]}, 30),
    ("get search", lambda text: {"q": text}, 200),
    ("post posts/{other}/report", lambda text: {"reason": text}, 500),
    ("post posts/{other}/moderate", lambda text: {"action": "pin", "reason": text}, 500),
    ("post me/invitations", lambda text: {"note": text}, 60),
    ("post surveys", lambda text: {"title": text}, 200),
    ("patch questions/{question}", lambda text: {"prompt": text}, 5_000),
    ("patch questions/{question}", lambda text: {"right_answer": text}, 200),
    ("patch questions/{question}", lambda text: {"picture_alt": text}, 300),
    (RESPOND, lambda text: {"answer": "4", "predictions": [text]}, 200),
    ("get posts", lambda text: {"limit": len(text)}, 100),
    ("post members/bob/moderate", lambda text: {"action": "suspend", "days": len(text), "reason": "Spam"}, 365),
]


@pytest.mark.parametrize(("route", "body", "limit"), LENGTHS)
def test_a_field_takes_its_limit_and_names_it_at_one_more(call, configure, ann, bob, route, body, limit):
    configure(sign_up="invitation")
    Member.objects.filter(pk=ann.pk).update(is_moderator=True)
    refusal = call(route, body("x" * (limit + 1)))
    assert refusal.status_code == 400
    assert str(limit) in refusal.json()["error"]["message"].replace(",", "")
    assert call(route, body("x" * limit)).status_code < 300


def upload(field, content):
    return {field: io.BytesIO(content)}


PICTURE = b"GIF89a\x01\x00\x01\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
HOURLY = [
    ("topics", 20, 5, "post posts", lambda text: {"title": text}),
    ("replies", 120, 30, "post posts", lambda text: {"parent": Thread.objects.first().topic_id, "body": text}),
    ("edits", 120, 30, "patch posts/{own}", lambda text: {"body": text}),
    ("votes", 2_000, 300, "put posts/{other}/vote", lambda text: {"vote": 1 if text == "last" else -1}),
    ("reports", 30, 5, "post posts/{other}/report", lambda text: {"reason": text}),
    ("survey", 60, 20, "post surveys", lambda text: {"title": text}),
    ("survey-picture", 200, 60, "put questions/{question}/picture", lambda text: upload("picture", PICTURE)),
    ("survey-file", 200, 60, "post surveys/import/preview", lambda text: upload("file", b"a,predict\n1,2")),
    ("export", 10, 10, "get me/export", lambda text: None),
    ("confirm", 10, 10, "post me/email/resend", lambda text: None),
]


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize(("name", "usual", "when_new", "route", "body"), HOURLY, ids=[row[0] for row in HOURLY])
def test_what_a_member_may_do_in_an_hour(call, ann, settings, is_new, name, usual, when_new, route, body):
    settings.MAIL_ENABLED = True
    EmailAddress.objects.create(user=ann, email="ann@example.org")
    if is_new:
        Member.objects.update(date_joined=timezone.now())
    spend(name, ann.pk, (when_new if is_new else usual) - 1)
    options = {"format": "multipart"} if name.startswith("survey-") else {}
    assert call(route, body("last"), **options).status_code < 300
    assert call(route, body("one too many"), **options).status_code == 429


def test_a_moderator_has_no_limit_on_posting(call, moderator):
    spend("topics", moderator.pk, 1_000)
    assert call("post posts", {"title": "More"}, moderator).status_code == 201


@pytest.mark.parametrize(
    ("name", "act"), [("sign-up", sign_up), ("password-address", lambda username: sign_in(username, "wrong"))]
)
def test_an_address_has_a_ceiling(db, name, act):
    spend(name, "127.0.0.1", 999)
    assert ["too often" in act(username).text for username in ("last", "extra")] == [False, True]


@pytest.mark.parametrize(("path", "limit"), [("/accounts/reauthenticate/", 10), ("/settings/password/", 5)])
def test_password_forms_have_a_limit_a_minute(visit, ann, path, limit):
    client, typed = visit(ann), {"password": PASSWORD, "oldpassword": PASSWORD}
    assert [client.post(path, typed).status_code == 429 for _ in range(limit + 1)] == [False] * limit + [True]


def test_a_moderator_may_invite_five_hundred(call, configure, moderator):
    configure(sign_up="invitation")
    expires_at = invite(moderator)[0].expires_at
    Invitation.objects.bulk_create(Invitation(inviter=moderator, digest=n, expires_at=expires_at) for n in range(498))
    assert [call("post me/invitations", member=moderator).status_code for _ in range(2)] == [201, 409]


def test_a_survey_has_twenty_co_teachers(call, forum):
    *colleagues, last, extra = forum.crowd(21)
    call.survey.co_teachers.add(*colleagues)
    assert call(f"put surveys/{{survey}}/co-teachers/{last.username}").status_code == 200
    assert "20 co-teachers" in call(f"put surveys/{{survey}}/co-teachers/{extra.username}").text


def test_a_full_question_takes_changes_but_nobody_new(call, ann, bob, monkeypatch):
    monkeypatch.setattr(survey_limits, "MAX_RESPONSES", 1)
    assert [call(RESPOND, {"answer": "4"}, member).status_code for member in (ann, bob, ann)] == [200, 409, 200]


def test_mentions_past_the_twentieth_stay_text(call, forum):
    body = " ".join(f"@{member.username}" for member in forum.crowd(21))
    post = call("post posts", {"title": "All of you", "body": body}).json()
    assert (post["body_html"].count("<a "), Notification.objects.count()) == (20, 20)


def test_search_ignores_words_past_the_sixteenth(call, forum):
    words = [f"w{number}" for number in range(16)]
    forum.topic(body=" ".join(words))
    found = [call("get search", {"q": " ".join([*words[:count], "absent"])}).json()["results"] for count in (15, 16)]
    assert list(map(len, found)) == [0, 1]


def test_search_compares_forty_characters_of_a_word(call, forum):
    forum.topic(body="x" * 40 + "a")
    assert [len(call("get search", {"q": "x" * count + "b"}).json()["results"]) for count in (39, 40)] == [0, 1]


def test_ten_topics_are_pinned_and_two_hundred_tags_listed(api, forum):
    topics = [forum.topic() for _ in range(12)]
    Thread.objects.update(is_pinned=True)
    Tagging.objects.bulk_create(Tagging(post=topics[0], tag=f"t{number}") for number in range(201))
    assert len(api().get("/api/v1/posts/?limit=1").json()["results"]) == 10 + 1
    assert len(api().get("/api/v1/tags/").json()) == 200


def test_an_analysis_shows_sixty_replies(api, forum, configure):
    configure(min_informed_voters=1)
    topic, [reader] = forum.topic(), forum.crowd(1)
    for _ in range(61):
        forum.reply(topic, reader)
    forum.vote(reader, topic, -1)
    assert len(api().get(f"/api/v1/posts/{forum.scored(topic).pk}/analysis/").json()["effects"]) == 60


def test_password_links_are_made_for_a_bounded_number_of_members(visit, admin, ann, monkeypatch):
    monkeypatch.setattr(members, "MAX_LINKS", 1)
    chosen = {"action": "download_password_links", "_selected_action": [admin.pk, ann.pk]}
    assert "at most 1 members" in visit(admin).post("/admin/accounts/member/", chosen, follow=True).text


def test_the_sixty_most_given_answers_are_ranked():
    found = rank([Response(str(answer), []) for answer in [*range(60), *range(61)]], "default", min_share=0)
    assert (len(found.answers), found.rare) == (60, {"60": 1})
