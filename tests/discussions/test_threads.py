import re

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from discussions.models import Post, Visit
from discussions.outline import ORDERS, PAGE_POSTS, outline


def shown(page):
    return [int(pk) for pk in re.findall(r'<article class="post[^>]* id="p(\d+)"', page)]


def follow_every_link(client, topic):
    waiting, seen = [topic.get_absolute_url()], []
    while waiting:
        page = client.get(waiting.pop(), headers={"HX-Request": "true"}).text
        seen += shown(page)
        waiting += [link.replace("&amp;", "&") for link in re.findall(r'<li class="more"><a href="([^"#]+)', page)]
    return seen


@given(
    st.lists(st.tuples(st.integers(0, 400), st.sampled_from([0.0, 0.5, 0.9]), st.booleans()), max_size=300),
    st.sampled_from(list(ORDERS)),
)
def test_paging_reaches_each_visible_reply_once(replies, order):
    rows = [(post, 1 + pick % (post - 1), rank, visible) for post, (pick, rank, visible) in enumerate(replies, 2)]
    waiting, seen = [(1, None)], []
    while waiting:
        focus, after = waiting.pop()
        root = outline(rows, focus, order, after)
        page = list(root.below())
        assert len(page) <= PAGE_POSTS
        seen += [branch.post for branch in page]
        waiting += [(branch.post, branch.resume_after) for branch in (root, *page) if branch.more]
    assert len(seen) == len(set(seen))
    assert set(seen) >= {post for post, _, _, visible in rows if visible}


def test_two_thousand_direct_replies_can_all_be_reached(forum, visit, ann):
    topic = forum.topic()
    replies = Post.objects.bulk_create(
        Post(thread=topic.thread, parent=topic, path=f"{topic.pk}/", author=ann, rank=number % 7)
        for number in range(2000)
    )
    assert len(shown(visit().get(topic.get_absolute_url()).text)) > 50
    assert sorted(follow_every_link(visit(), topic)) == [reply.pk for reply in replies]


def test_every_post_of_the_longest_chain_can_be_reached(forum, visit, ann):
    topic = forum.topic()
    chain = forum.chain(topic, 64, ann)
    assert "Continue this thread" in visit().get(topic.get_absolute_url()).text
    assert follow_every_link(visit(), topic) == [post.pk for post in chain]
    deepest = visit().get(chain[-1].get_absolute_url()).text
    assert shown(deepest) == [post.pk for post in (topic, *chain)]
    assert 'aria-label="Reply at level 64"' in deepest


def test_other_orders(forum, visit):
    topic = forum.topic()
    first, second, third = (forum.reply(topic) for _ in range(3))
    forum.vote(forum.crowd(3), second, 1)
    forum.scored(topic)
    for order, expected in {
        "best": (second, first, third),
        "new": (third, second, first),
        "old": (first, second, third),
    }.items():
        assert shown(visit().get(f"/p/{topic.pk}/?sort={order}").text)[1:] == [post.pk for post in expected]


def test_the_api_gives_the_thread_with_its_tallies(forum, api):
    topic, reply, _ = forum.overturned(20, 10)
    below = forum.reply(reply)
    thread = api().get(f"/api/v1/posts/{reply.pk}/thread/").json()
    assert [post["id"] for post in (*thread["ancestors"], thread["post"], *thread["replies"])] == [
        topic.pk,
        reply.pk,
        below.pk,
    ]
    assert thread["ancestors"][0]["top_reply"] == {
        "id": reply.pk,
        "informed": {"upvotes": 0, "votes": 10},
        "uninformed": {"upvotes": 21, "votes": 21},
    }


def test_replies_since_my_last_visit_are_marked(forum, visit, ann):
    topic, client = forum.topic(), visit(ann)

    def marks_after_an_hour():
        Visit.objects.update(began_at=F("began_at") - 3600)
        return client.get(topic.get_absolute_url()).text.count(">new</span>")

    forum.reply(topic)
    assert marks_after_an_hour() == 0
    forum.reply(topic)
    forum.reply(topic, ann)
    assert marks_after_an_hour() == 1
    assert client.get(topic.get_absolute_url()).text.count(">new</span>") == 1
    assert marks_after_an_hour() == 0


@pytest.mark.parametrize("replies", [1, 30])
def test_a_thread_takes_a_fixed_number_of_queries(forum, visit, api, ann, replies, django_assert_max_num_queries):
    topic = forum.topic()
    for _ in range(replies):
        forum.vote(ann, forum.reply(topic), 1)
    page, calls = visit(ann), api(ann)
    with django_assert_max_num_queries(12):
        page.get(topic.get_absolute_url())
    with django_assert_max_num_queries(7):
        page.get(topic.get_absolute_url())
    with django_assert_max_num_queries(3):
        calls.get(f"/api/v1/posts/{topic.pk}/thread/")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/p/999999/", 404),
        (f"/p/{10**30}/", 404),
        ("/p/{}/?sort=odd", 400),
        ("/p/{}/?cursor=nonsense", 400),
        ("/p/{}/?cursor=WyJhIiwiYiJd", 400),
        ("/?cursor=WyJhIiwiYiJd", 400),
        ("/?sort=new&cursor=WzEsMl0", 400),
        ("/u/%00/", 400),
        ("/search/?q=%00", 400),
    ],
)
def test_a_bad_address_gets_a_designed_page(forum, visit, path, status):
    response = visit().get(path.format(forum.topic().pk))
    assert response.status_code == status
    assert "Go to the front page" in response.text


def test_link_previews(forum, visit):
    page = visit().get(forum.topic(title="A claim", body="Some *words*").get_absolute_url()).text
    assert '<meta property="og:title" content="A claim">' in page
    assert '<meta property="og:description" content="Some words">' in page
