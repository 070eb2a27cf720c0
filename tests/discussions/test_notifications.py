import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client

from discussions.tasks import send_notification_mail


@pytest.fixture
def inbox(api):
    def read(member, query=""):
        return [
            (each["kind"], each["post"]) for each in api(member).get(f"/api/v1/notifications/{query}").json()["results"]
        ]

    return read


@pytest.fixture
def subscriber(make_member, settings):
    settings.MAIL_ENABLED = True
    member = make_member(wants_email=True, email="reader@example.org")
    EmailAddress.objects.create(user=member, email=member.email, primary=True, verified=True)
    return member


def test_replying_to_someone_and_mentioning_them_makes_one_notification(forum, inbox, ann, bob, moderator):
    reply = forum.reply(forum.topic(ann), moderator, "@ann and @bob, and @bob again, says @mod")
    assert (inbox(ann), inbox(bob), inbox(moderator)) == ([("reply", reply.pk)], [("mention", reply.pk)], [])


def test_an_edit_tells_only_those_newly_mentioned(forum, api, inbox, ann, bob, moderator):
    topic = forum.topic(moderator, body="@ann")
    api(moderator).patch(f"/api/v1/posts/{topic.pk}/", {"body": "@ann @bob"})
    assert inbox(ann) == inbox(bob) == [("mention", topic.pk)]


def test_the_unread_count(forum, api, visit, inbox, ann):
    topic = forum.topic(ann)
    _, second = forum.reply(topic), forum.reply(topic)
    assert '<span class="count">2' in visit(ann).get("/").text
    oldest = api(ann).get("/api/v1/notifications/").json()["results"][-1]["id"]
    assert api(ann).post("/api/v1/notifications/unread/", {"ids": [oldest]}).json() == {"unread": 1}
    assert inbox(ann, "?unread=true") == [("reply", second.pk)]
    assert visit(ann).get("/inbox/").text.count(">new</span>") == 1
    assert api(ann).get("/api/v1/notifications/unread/").json() == {"unread": 0}


def test_uninformed_voters_hear_once_that_a_reply_is_changing_minds(forum, inbox):
    topic, reply, crowd = forum.overturned(40, 15)
    assert (inbox(crowd[-1]), inbox(crowd[0])) == ([("changing_minds", reply.pk)], [])
    stronger = forum.reply(topic)
    forum.vote(crowd[15:35], stronger, 1)
    forum.vote(crowd[15:35], topic, -1)
    forum.scored(topic)
    assert inbox(crowd[-1]) == [("changing_minds", reply.pk)]


def test_an_echo_alerts_nobody(forum, inbox):
    topic, crowd = forum.topic(), forum.crowd(40)
    forum.vote(crowd[:20], topic, 1)
    forum.vote(crowd[20:], topic, -1)
    forum.vote(crowd[20:], forum.reply(topic), 1)
    forum.scored(topic)
    assert inbox(crowd[0]) == []


def test_mail_goes_once_and_one_click_stops_it(forum, subscriber, mailoutbox):
    topic = forum.topic(subscriber, "Fish & <chips>")
    forum.reply(topic, body="First")
    send_notification_mail()
    send_notification_mail()
    [mail] = mailoutbox
    assert (mail.to, mail.extra_headers["List-Unsubscribe-Post"]) == (
        ["reader@example.org"],
        "List-Unsubscribe=One-Click",
    )
    assert "replied to you: Fish & <chips>\n\nFirst" in mail.body

    link, mail_program = mail.extra_headers["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    assert mail_program.post(link.replace("unsubscribe/", "unsubscribe/9")).status_code == 404
    assert "No more email" in mail_program.post(link, {"List-Unsubscribe": "One-Click"}).text
    forum.reply(topic, body="Second")
    send_notification_mail()
    assert len(mailoutbox) == 1


def test_an_unverified_address_gets_no_mail(forum, subscriber, mailoutbox):
    EmailAddress.objects.update(verified=False)
    forum.reply(forum.topic(subscriber))
    send_notification_mail()
    assert mailoutbox == []


def test_mail_waits_for_a_server_that_is_down(forum, subscriber, mailoutbox, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    forum.reply(forum.topic(subscriber))
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        with pytest.raises(ConnectionRefusedError):
            send_notification_mail()
    send_notification_mail()
    assert len(mailoutbox) == 1
