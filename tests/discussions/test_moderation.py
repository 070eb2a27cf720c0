from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Member
from discussions.actions.leaving import forget_member
from discussions.models import VoteEvent
from discussions.tasks import void_votes


@pytest.fixture
def moderate(api, moderator):
    def act(subject, action, by=moderator, **fields):
        path = f"members/{subject.username}" if isinstance(subject, Member) else f"posts/{subject.pk}"
        return api(by).post(f"/api/v1/{path}/moderate/", {"action": action, **fields})

    return act


@pytest.fixture
def log(api):
    return lambda: [(e["action"], e["reason"]) for e in api().get("/api/v1/moderation/log/").json()["results"]][::-1]


def test_a_report_waits_in_the_queue_until_it_is_dealt_with(forum, api, moderate, log, moderator, ann, bob):
    def queue():
        results = api(moderator).get("/api/v1/moderation/reports/").json()["results"]
        return {each["post"]["id"]: [report["reason"] for report in each["reports"]] for each in results}

    spam, fine = forum.topic(), forum.topic()
    for member, post, reason in [(ann, spam, "Advert"), (ann, spam, "Spam"), (bob, spam, "Junk"), (bob, fine, "Dull")]:
        assert api(member).post(f"/api/v1/posts/{post.pk}/report/", {"reason": reason}).status_code == 204
    assert queue() == {spam.pk: ["Spam", "Junk"], fine.pk: ["Dull"]}
    moderate(spam, "remove", reason="Advertising")
    moderate(fine, "dismiss")
    assert queue() == {}
    assert log() == [("remove", "Advertising")]


def test_a_restored_post_is_as_it_was(forum, api, visit, moderate, log, moderator):
    topic, reply, _ = forum.overturned(body="Words", tags=["tag"])

    def everything():
        forum.scored(topic)
        return [
            api().get(f"/api/v1/{call}").json() for call in (f"posts/{topic.pk}/thread/", "search/?q=words", "tags/")
        ]

    before = everything()
    for action in ("remove", "restore"):
        for post in (topic, reply, reply):
            moderate(post, action)
        if action == "remove":
            assert "different year" in visit(moderator).get(f"/p/{reply.pk}/moderate/").text
    assert everything() == before
    assert [action for action, _ in log()] == ["remove", "remove", "restore", "restore"]


def test_what_an_author_deleted_cannot_be_restored(forum, api, moderate, ann):
    topic = forum.topic(ann)
    moderate(topic, "remove")
    api(ann).delete(f"/api/v1/posts/{topic.pk}/")
    assert moderate(topic, "restore").status_code == 409


def test_a_locked_thread_takes_votes_but_no_writing(forum, api, moderate, moderator, ann):
    reply = forum.reply(forum.topic(), ann)
    answer = {"parent": reply.pk, "body": "More"}
    moderate(reply, "lock")
    assert api(ann).post("/api/v1/posts/", answer).json()["error"]["message"] == "This thread is locked."
    assert api(ann).patch(f"/api/v1/posts/{reply.pk}/", {"body": "New"}).status_code == 409
    assert api(ann).put(f"/api/v1/posts/{reply.pk}/vote/", {"vote": -1}).status_code == 200
    assert api(moderator).post("/api/v1/posts/", answer).status_code == 201
    moderate(reply, "unlock")
    assert api(ann).post("/api/v1/posts/", answer).status_code == 201


def test_a_suspended_member_reads_but_does_not_write_until_it_ends(forum, api, moderate, ann):
    vote = f"/api/v1/posts/{forum.topic().pk}/vote/"
    assert moderate(ann, "suspend").status_code == 400
    assert moderate(ann, "suspend", days=3).json()["is_suspended"]
    assert api(ann).get("/api/v1/posts/").status_code == 200
    assert "suspended until" in api(ann).put(vote, {"vote": 1}).json()["error"]["message"]
    assert api(ann).post("/api/v1/posts/", {"title": "x"}).status_code == 403
    Member.objects.filter(pk=ann.pk).update(suspended_until=timezone.now() - timedelta(seconds=1))
    assert api(ann).put(vote, {"vote": 1}).status_code == 200


def test_a_ban_ends_sessions_and_tokens_until_it_is_lifted(api, visit, moderate, ann):
    calls, pages = api(ann), visit(ann)
    moderate(ann, "ban")
    assert (calls.get("/api/v1/bookmarks/").status_code, pages.get("/bookmarks/").status_code) == (401, 302)
    moderate(ann, "reinstate")
    assert calls.get("/api/v1/bookmarks/").status_code == 200


@pytest.mark.parametrize("voids", [True, False])
def test_a_ban_can_void_the_accounts_votes(forum, command, moderate, log, voids):
    topic, reply, crowd = forum.overturned(20, 5)
    assert topic.top_reply == reply
    moderate(crowd[0], "ban", void_votes=voids, reason="Vote ring")
    void_votes()
    topic = forum.scored(topic)
    assert (topic.votes, topic.top_reply) == ((20, None) if voids else (21, reply))
    assert log() == [("ban", "Vote ring"), ("void_votes", "Vote ring")][: 1 + voids]
    assert "are right" in command("check_tallies")


def test_moderators_answer_to_admins(moderate, make_member, admin):
    colleague = make_member(is_moderator=True)
    assert moderate(colleague, "ban").status_code == 403
    assert moderate(admin, "ban", by=admin).status_code == 403
    assert moderate(colleague, "ban", by=admin).status_code == 200


def test_erasing_a_member_keeps_the_tallies_right_and_others_replies(forum, visit, command):
    topic, _, crowd = forum.overturned()
    leaver = crowd[0]
    forum.reply(forum.reply(topic, leaver, "Xyzzy"), body="Still here")
    forget_member(leaver, erase=True)
    void_votes()
    page = visit().get(topic.get_absolute_url()).text
    assert ("Xyzzy" in page, "Still here" in page, "20 votes" in page) == (False, True, True)
    assert not VoteEvent.objects.filter(member=leaver).exists()
    assert "are right" in command("check_tallies")
