from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.utils import timezone

from discussions.models import Post


def ids(client, query="", path="/api/v1/posts/"):
    return [post["id"] for post in client.get(f"{path}?{query}").json()["results"]]


def backdate(post, **age):
    Post.objects.filter(pk=post.pk).update(created_at=timezone.now() - timedelta(**age))


def test_the_four_feeds(forum, api):
    old_favourite, liked = forum.topic(), forum.topic()
    backdate(old_favourite, days=10)
    forum.vote(forum.crowd(20), old_favourite, 1)
    forum.vote(forum.crowd(5), liked, 1)
    overturned, _, _ = forum.overturned(30, 12)
    assert overturned.upvotes - (overturned.votes - overturned.upvotes) > 6
    assert ids(api(), "sort=hot") == [liked.pk, overturned.pk, old_favourite.pk]
    assert ids(api(), "sort=new") == [overturned.pk, liked.pk, old_favourite.pk]
    assert ids(api(), "sort=top") == [old_favourite.pk, liked.pk, overturned.pk]
    assert ids(api(), "sort=top&period=week") == [liked.pk, overturned.pk]
    assert ids(api(), "sort=changed") == [overturned.pk]


@pytest.mark.parametrize("sort", ["hot", "new", "top"])
def test_pages_never_overlap_while_topics_arrive(forum, api, sort):
    topics = [forum.topic().pk for _ in range(7)]
    seen, address = [], f"/api/v1/posts/?sort={sort}&limit=3"
    while address:
        page = api().get(address).json()
        seen += [post["id"] for post in page["results"]]
        address = page["next"]
        forum.topic()
    assert seen == topics[::-1]


def test_a_pinned_topic_opens_the_hot_feed_once(forum, api, moderator):
    pinned, *rest = (forum.topic() for _ in range(4))
    api(moderator).post(f"/api/v1/posts/{pinned.pk}/moderate/", {"action": "pin"})
    first = api().get("/api/v1/posts/?limit=2").json()
    assert [post["id"] for post in first["results"]] == [pinned.pk, rest[2].pk, rest[1].pk]
    assert [post["id"] for post in api().get(first["next"]).json()["results"]] == [rest[0].pk]


def test_a_tag_has_a_page_and_an_atom_feed(forum, api, visit):
    tagged, other = forum.topic(title="Tagged <one>", tags=["été"]), forum.topic(title="Other")
    assert ids(api(), "tag=ÉTÉ") == [tagged.pk]
    assert other.title not in visit().get("/t/été/").text
    assert 'href="/t/%C3%A9t%C3%A9/"' in visit().get("/t/").text
    feed = ElementTree.fromstring(visit().get("/t/été/feed.atom").content)
    assert [title.text for title in feed.findall("{*}entry/{*}title")] == ["Tagged <one>"]


def test_the_sitemap_lists_topics(forum, visit):
    topic = forum.topic()
    forum.reply(topic)
    parts = ElementTree.fromstring(visit().get("/sitemap.xml").content).findall("{*}sitemap/{*}loc")
    listed = [
        loc.text for part in parts for loc in ElementTree.fromstring(visit().get(part.text).content).findall("*/*")
    ]
    assert listed == [f"http://127.0.0.1:8000/p/{topic.pk}/"]
    assert "Sitemap: http://127.0.0.1:8000/sitemap.xml" in visit().get("/robots.txt").text


def test_a_profile_lists_posts_and_replies(forum, api, visit, make_member):
    member = make_member("Émile")
    topic = forum.topic(member)
    reply = forum.reply(forum.topic(title="Elsewhere"), member)
    path = "/api/v1/members/émile/posts/"
    assert [ids(api(), f"kind={kind}", path) for kind in ("all", "topics", "replies")] == [
        [reply.pk, topic.pk],
        [topic.pk],
        [reply.pk],
    ]
    assert "Reply in “Elsewhere”" in visit().get("/u/ÉMILE/").text


def test_bookmarks_are_private_and_newest_first(forum, api, visit, ann, bob):
    first, second = forum.topic(), forum.topic()
    api(ann).put(f"/api/v1/posts/{second.pk}/bookmark/")
    for _ in range(2):
        visit(ann).post(f"/p/{first.pk}/bookmark/", {"bookmark": "on"})
    assert ids(api(ann), path="/api/v1/bookmarks/") == [first.pk, second.pk]
    assert ids(api(bob), path="/api/v1/bookmarks/") == []
    api(ann).delete(f"/api/v1/posts/{first.pk}/bookmark/")
    assert first.title not in visit(ann).get("/bookmarks/").text


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/t/tag/",
        "/u/bob/",
        "/bookmarks/",
        "/inbox/",
        "/search/?q=words",
        "/feed.atom",
        "/moderation/",
        "/moderation/log/",
        *(
            f"/api/v1/{call}"
            for call in ("posts/", "bookmarks/", "notifications/", "search/?q=words", "members/bob/posts/")
        ),
        *(f"/api/v1/moderation/{call}/" for call in ("reports", "log")),
    ],
)
def test_lists_take_a_fixed_number_of_queries(forum, visit, moderator, bob, path, django_assert_max_num_queries):
    client = visit(moderator)
    for _ in range(12):
        topic = forum.topic(bob, body="Some words for @mod", tags=["tag"])
        client.post(f"/p/{topic.pk}/bookmark/", {"bookmark": "on"})
        client.post(f"/p/{topic.pk}/report/", {"reason": "Odd"})
        client.post(f"/p/{topic.pk}/moderate/", {"action": "lock"})
    client.get(path)
    with django_assert_max_num_queries(10):
        assert client.get(path).status_code == 200
