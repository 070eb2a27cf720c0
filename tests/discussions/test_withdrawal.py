"""Deleting, by a post's author, and removing, by a moderator."""

import pytest

from discussions.models import Post, Revision
from tests.forum import parse_lines


@pytest.fixture(params=["deleted", "removed"])
def withdraw(request, api, moderator):
    def act(post):
        if request.param == "deleted":
            assert api(post.author).delete(f"/api/v1/posts/{post.pk}/").status_code == 204
        else:
            assert api(moderator).post(f"/api/v1/posts/{post.pk}/moderate/", {"action": "remove"}).status_code == 200

    return act


def test_withdrawn_text_is_gone_from_everywhere_at_once(forum, api, visit, withdraw, ann, bob, moderator, settings):
    settings.PAGE_CACHE_SECONDS = 60
    topic = forum.topic(ann, "Xyzzy title", body="xyzzy @bob", url="https://xyzzy.example/", tags=["xyzzy"])
    api(ann).patch(f"/api/v1/posts/{topic.pk}/", {"body": "xyzzy again, @bob"})
    api(bob).put(f"/api/v1/posts/{topic.pk}/bookmark/")
    api(moderator).post(f"/api/v1/posts/{topic.pk}/moderate/", {"action": "pin"})
    reply = forum.reply(topic, bob, "Still here")
    public = [
        "/",
        "/t/",
        "/feed.atom",
        "/u/ann/",
        "/u/bob/",
        "/moderation/log/",
        "/search/?q=again",
        "/search/?q=still",
    ]
    public += [f"/p/{topic.pk}/", f"/p/{reply.pk}/", f"/p/{topic.pk}/history/", "/api/v1/posts/", "/api/v1/tags/"]
    public += [f"/api/v1/posts/{topic.pk}/{call}" for call in ("", "thread/", "revisions/")]
    views = [(visit(), path) for path in public] + [(visit(bob), path) for path in [*public, "/inbox/", "/bookmarks/"]]

    def leaks():
        return [path for client, path in views if "xyzzy" in client.get(path).text.lower()]

    assert len(leaks()) == len(views)
    withdraw(topic)
    assert leaks() == []
    assert "Still here" in visit().get(f"/p/{topic.pk}/").text


def test_a_tombstone_stays_only_where_there_are_replies(forum, visit, withdraw):
    topic = forum.topic()
    answered, answer = forum.chain(topic, 2)
    withdraw(answered)
    page = visit().get(topic.get_absolute_url()).text
    assert page.count('class="tombstone"') == 1
    assert answered.author.username not in page
    withdraw(answer)
    assert "tombstone" not in visit().get(topic.get_absolute_url()).text


def test_a_withdrawn_reply_is_never_the_top_reply(forum, api, command, withdraw):
    topic, reply, _ = forum.overturned()
    withdraw(reply)
    assert api().get(f"/api/v1/posts/{topic.pk}/").json()["top_reply"] is None
    topic = forum.scored(topic)
    assert (topic.top_reply, topic.informed) == (None, pytest.approx(topic.raw_share, abs=0.01))
    assert "are right" in command("check_tallies")


def test_counts_move_once(forum, api, visit, command, withdraw):
    topic = forum.topic()
    reply, _ = forum.reply(topic), forum.reply(topic)
    withdraw(reply)
    withdraw(reply)
    api(reply.author).delete(f"/api/v1/posts/{reply.pk}/")
    assert api().get(f"/api/v1/posts/{topic.pk}/").json()["thread_replies"] == 1
    assert "1 reply" in visit().get("/").text
    assert parse_lines(command("export_scores"))[0][reply.pk]["o_size"] == Post.objects.get(pk=reply.pk).votes == 1
    assert not Revision.objects.exists()


def test_a_withdrawn_post_takes_no_replies_or_edits(forum, api, withdraw, ann):
    topic = forum.topic(ann)
    withdraw(topic)
    assert api(ann).post("/api/v1/posts/", {"parent": topic.pk, "body": "x"}).status_code == 409
    assert api(ann).patch(f"/api/v1/posts/{topic.pk}/", {"title": "Back"}).status_code == 409
