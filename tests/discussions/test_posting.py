import json
from datetime import timedelta

import pytest
from django.utils import timezone

from discussions.models import Post, Revision

POSTS = "/api/v1/posts/"
HTMX = {"HX-Request": "true"}


def test_a_topic_comes_back_with_its_authors_upvote(api, ann):
    sent = {"title": " A  claim ", "body": "**Bold**", "url": "https://example.org/a", "tags": ["#Café", "café", "c++"]}
    response = api(ann).post(POSTS, sent)
    post = response.json()
    assert response.status_code == 201
    assert (post["title"], post["body_html"], post["tags"]) == (
        "A claim",
        "<p><strong>Bold</strong></p>\n",
        ["café", "c++"],
    )
    assert (post["author"], post["upvotes"], post["votes"], post["mine"]["vote"]) == ("ann", 1, 1, 1)


def test_a_retried_request_makes_one_post(api, forum, ann):
    client, topic = api(ann), forum.topic()
    for sent in ({"title": "Once", "body": "x"}, {"parent": topic.pk, "body": "x"}):
        assert client.post(POSTS, sent).json()["id"] == client.post(POSTS, sent).json()["id"]
    assert client.get(f"{POSTS}{topic.pk}/").json()["thread_replies"] == 1


def test_the_same_words_can_be_posted_again_later(forum, ann):
    first = forum.topic(ann, "Weekly thread")
    Post.objects.update(created_at=timezone.now() - timedelta(days=7))
    assert forum.topic(ann, "Weekly thread").pk != first.pk


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"body": "no title"}, "The title is empty"),
        ({"title": "x" * 201}, "200 characters"),
        ({"title": "t", "body": "x" * 20_001}, "20000 characters"),
        ({"title": "a\x00b"}, "Null characters"),
        ({"title": "a\ud800b"}, "not JSON"),
        ({"title": "t", "url": "javascript:alert(1)"}, "must be a web address"),
        ({"title": "t", "tags": ["a/b"]}, "cannot be a tag"),
        ({"title": "t", "tags": list("abcdef")}, "no more than 5"),
        ({"parent": 1, "title": "t", "body": "x"}, "only a body"),
        ({"parent": 1, "body": " \n"}, "The reply is empty"),
        ([], "Expected a dictionary"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input_names_its_cause(api, ann, sent, cause):
    response = api(ann).post(POSTS, json.dumps(sent), content_type="application/json")
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert not Post.objects.exists()


def test_a_refused_form_keeps_what_was_typed(visit, ann):
    page = visit(ann).post("/new/", {"title": "Kept title", "body": "Kept <body>", "url": "nonsense"}).text
    assert "must be a web address" in page
    assert "Kept title" in page
    assert "Kept &lt;body&gt;" in page


def test_at_the_depth_limit_it_says_so_and_keeps_the_text(forum, visit, ann):
    topic = forum.topic(ann)
    chain, client = forum.chain(topic, 64, ann), visit(ann)
    page = client.post(f"/p/{chain[-1].pk}/reply/", {"body": "One too deep"}).text
    assert "at most 64 deep" in page
    assert "One too deep" in page
    refusal = client.post(f"/p/{chain[-1].pk}/reply/", {"body": "One too deep"}, headers=HTMX)
    assert (refusal.status_code, refusal["Content-Type"]) == (409, "text/plain; charset=utf-8")


def test_replying_without_javascript_lands_on_the_reply(forum, visit, ann):
    response = visit(ann).post(f"/p/{forum.topic().pk}/reply/", {"body": "Hello"})
    reply = Post.objects.get(body="Hello")
    assert response.url == f"/p/{reply.pk}/#p{reply.pk}"


def test_quoting_fills_in_the_parent(forum, visit, ann):
    topic = forum.topic(body="One\n\nTwo")
    assert "&gt; One\n&gt; \n&gt; Two" in visit(ann).get(f"/p/{topic.pk}/reply/?quote").text


def test_preview_renders_without_saving(api, visit, ann, bob):
    expected = '<p><a href="/u/bob/" rel="nofollow ugc noopener">@BOB</a> <code>@bob</code> @nobody</p>\n'
    sent = {"body": "@BOB `@bob` @nobody"}
    assert api(ann).post("/api/v1/preview/", sent).json() == {"body_html": expected}
    assert visit(ann).post("/preview/", sent).text == expected
    assert not Post.objects.exists()


def test_an_edit_keeps_the_earlier_version(forum, api, visit, ann):
    topic, client = forum.topic(ann, "First title", body="First words", tags=["old"]), api(ann)
    edited = client.patch(f"{POSTS}{topic.pk}/", {"body": "Second words", "tags": ["new"]}).json()
    assert (edited["title"], edited["body"], edited["edited_after_votes"]) == ("First title", "Second words", False)
    assert [each["body"] for each in api().get(f"{POSTS}{topic.pk}/revisions/").json()["results"]] == ["First words"]
    assert "First words" in visit().get(f"/p/{topic.pk}/history/").text
    assert [tag["tag"] for tag in api().get("/api/v1/tags/").json()] == ["new"]


def test_an_edit_that_changes_nothing_leaves_no_trace(forum, api, ann):
    topic = forum.topic(ann, body="Same")
    assert api(ann).patch(f"{POSTS}{topic.pk}/", {"body": "Same"}).json()["edited_at"] is None
    assert not Revision.objects.exists()


def test_a_post_edited_after_votes_says_so(forum, visit, ann, bob):
    reply = forum.reply(forum.topic(), ann)
    forum.vote(bob, reply, 1)
    assert (
        "edited after votes were cast" in visit(ann).post(f"/p/{reply.pk}/edit/", {"body": "Changed"}, follow=True).text
    )


def test_a_new_account_has_tighter_limits_shared_by_pages_and_api(api, visit, make_member, ann, settings):
    newcomer = make_member(date_joined=timezone.now())
    for number in range(5):
        assert visit(newcomer).post("/new/", {"title": f"Topic {number}"}).status_code == 302
    refusal = api(newcomer).post(POSTS, {"title": "Sixth"})
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (429, "rate_limited")
    assert 0 < int(refusal["Retry-After"]) <= 3600
    assert [api(ann).post(POSTS, {"title": f"Topic {number}"}).status_code for number in range(6)] == [201] * 6
    settings.RATE_LIMITS = False
    assert api(newcomer).post(POSTS, {"title": "Sixth"}).status_code == 201


def test_markup_in_any_field_stays_text(forum, visit, ann):
    attack = '"><script>alert(1)</script>'
    topic = forum.topic(ann, attack, body=f"{attack} [x](javascript:alert(1))", url='https://example.org/"onclick="x')
    forum.reply(topic, body=f"```{attack}\n{attack}\n```")
    for path in (
        "/",
        f"/p/{topic.pk}/",
        f"/p/{topic.pk}/edit/",
        "/u/ann/",
        "/inbox/",
        "/feed.atom",
        f"/search/?q={attack}",
    ):
        page = visit(ann).get(path).text
        assert "alert" in page
        assert "<script>alert" not in page
        assert 'href="javascript' not in page
        assert '"onclick' not in page.replace("'", "") or path == "/feed.atom"
