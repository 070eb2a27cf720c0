import re

import pytest

HINT = "You voted without considering the top reply."
HTMX = {"HX-Request": "true"}


def verdict_in(page, post):
    html = re.search(rf'<div class="verdict[^>]*id="v{post.pk}".*?How it works', page, re.DOTALL)[0]
    return html.replace(' hx-swap-oob="true"', "")


def test_a_vote_is_a_wanted_state(forum, api, ann):
    client, path = api(ann), f"/api/v1/posts/{forum.topic().pk}/vote/"
    answers = [client.put(path, {"vote": value}).json() for value in (1, 1, -1, 0)]
    assert [tuple(answer.values()) for answer in answers] == [(1, 2, 2), (1, 2, 2), (-1, 1, 2), (0, 1, 1)]


def test_an_author_can_clear_their_own_vote(forum, api, visit, ann):
    topic = forum.topic(ann)
    assert api(ann).put(f"/api/v1/posts/{topic.pk}/vote/", {"vote": 0}).json()["votes"] == 0
    assert "No votes" in visit().get(forum.scored(topic).get_absolute_url()).text


@pytest.mark.parametrize("sent", [{}, {"vote": 2}, {"vote": None}, {"vote": "up"}, {"vote": 0.5}])
def test_a_bad_vote_is_refused(forum, api, ann, sent):
    error = api(ann).put(f"/api/v1/posts/{forum.topic().pk}/vote/", sent).json()["error"]
    assert (error["code"], list(error["fields"])) == ("invalid", ["vote"])


def test_there_is_no_voting_on_a_missing_or_deleted_post(forum, api, ann, bob):
    topic = forum.topic(bob)
    forum.vote(ann, topic, 1)
    api(bob).delete(f"/api/v1/posts/{topic.pk}/")
    assert api(ann).put("/api/v1/posts/999999/vote/", {"vote": 1}).status_code == 404
    assert api(ann).put(f"/api/v1/posts/{topic.pk}/vote/", {"vote": -1}).status_code == 409
    assert api(ann).put(f"/api/v1/posts/{topic.pk}/vote/", {"vote": 0}).json() == {"vote": 0, "upvotes": 1, "votes": 1}


@pytest.mark.parametrize(("page", "back_to"), [("/?sort=new", "/?sort=new"), ("https://example.org/", "/p/{}/")])
def test_voting_without_javascript_goes_back_to_the_post(forum, visit, ann, page, back_to):
    topic = forum.topic()
    response = visit(ann).post(f"/p/{topic.pk}/vote/", {"vote": "1", "next": page})
    assert response.url == f"{back_to.format(topic.pk)}#p{topic.pk}"
    assert forum.scored(topic).upvotes == 2


def test_what_shows_after_a_vote_is_what_shows_after_a_reload(forum, visit, ann):
    topic, _, _ = forum.overturned()
    client = visit(ann)
    redrawn = client.post(f"/p/{topic.pk}/vote/", {"vote": "1", "focus": topic.pk}, headers=HTMX).text
    assert 'value="0" aria-pressed="true" aria-label="Upvote"' in redrawn
    assert verdict_in(redrawn, topic) == verdict_in(client.get(topic.get_absolute_url()).text, topic)


def test_the_hint_follows_the_scorers_rule(forum, visit, api, ann):
    topic, reply, _ = forum.overturned()
    grandchild, client = forum.reply(reply), visit(ann)

    def is_hinted():
        places = [HINT in client.get(path).text for path in ("/", topic.get_absolute_url())]
        assert places == [api(ann).get(f"/api/v1/posts/{topic.pk}/").json()["mine"]["is_uninformed"]] * 2
        return places[0]

    assert not is_hinted()
    forum.vote(ann, topic, 1)
    assert is_hinted()
    assert f'{HINT} <a href="/p/{reply.pk}/#p{reply.pk}">' in client.get("/").text
    forum.vote(ann, grandchild, -1)
    assert not is_hinted()
    forum.vote(ann, grandchild, 0)
    assert is_hinted()


def test_htmx_is_told_when_the_session_has_ended(forum, visit):
    response = visit().post(f"/p/{forum.topic().pk}/vote/", {"vote": "1"}, headers=HTMX)
    assert (response.status_code, response.text) == (403, "You are signed out. Reload the page and sign in.")


def test_no_page_carries_one_members_state_to_another(forum, visit, ann, bob, settings):
    settings.PAGE_CACHE_SECONDS = 60
    topic = forum.topic()
    forum.vote(ann, topic, -1)
    for path in ("/", topic.get_absolute_url()):
        for _ in range(2):
            mine, theirs, guests = (visit(member).get(path).text for member in (ann, bob, None))
            assert 'aria-pressed="true"' in mine
            assert 'aria-pressed="true"' not in theirs + guests
            assert "csrfmiddlewaretoken" not in guests
