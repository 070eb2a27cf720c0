import html

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from discussions import words
from discussions.queries import search


@pytest.fixture
def find(api):
    def results(query, **filters):
        return api().get("/api/v1/search/", {"q": query, **filters}).json()["results"]

    return results


def ids(hits):
    return [hit["post"]["id"] for hit in hits]


@pytest.mark.parametrize(
    ("body", "query", "marked"),
    [
        ("Un Été à Paris", "ete", "Un <mark>Été</mark> à Paris"),
        ("un ete chaud", "ÉTÉ", "un <mark>ete</mark> chaud"),
        ("Die Straße", "STRASSE", "Die <mark>Straße</mark>"),
        ("Город Москва", "москва", "Город <mark>Москва</mark>"),
        ("Łódź", "lodz", "<mark>Łódź</mark>"),
        ("我住在北京大学附近", "北京大学", "我住在<mark>北京大学</mark>附近"),
        ("我有一只猫。", "猫", "我有一只<mark>猫</mark>。"),
        ("用Python写", "python", "用<mark>Python</mark>写"),
        ("हिन्दी भाषा", "भाषा", "हिन्दी <mark>भाषा</mark>"),
        ("The **voters** <agree>", "vote agree", "The <mark>voters</mark> &lt;<mark>agree</mark>&gt;"),
    ],
)
def test_matches_are_found_and_marked(forum, find, body, query, marked):
    forum.topic(body=body)
    forum.topic(body="Something else, 在南京")
    assert [hit["excerpt"] for hit in find(query)] == [marked]


def test_every_word_must_match(forum, find):
    both = forum.topic(title="Red", body="apples")
    forum.topic(title="Red", body="cherries")
    assert ids(find("apples red")) == [both.pk]


def test_titles_come_first_and_pages_cross_over(forum, api):
    titled = [forum.topic(title=f"Otters {number}") for number in range(3)]
    replies = [forum.reply(titled[0], body=f"otters {number}") for number in range(3)]
    seen, address = [], "/api/v1/search/?q=otter&limit=2"
    while address:
        page = api().get(address).json()
        seen, address = seen + ids(page["results"]), page["next"]
    assert seen == [post.pk for post in titled[::-1] + replies[::-1]]


def test_filters(forum, find, ann):
    topic = forum.topic(body="herons", tags=["birds"])
    reply, _ = forum.reply(topic, ann, "herons"), forum.topic(body="herons")
    assert ids(find("herons", tag="Birds")) == [reply.pk, topic.pk]
    assert ids(find("herons", author="ANN")) == [reply.pk]


def test_an_edit_is_searched_as_it_now_stands(forum, find, api, ann):
    topic = forum.topic(ann, body="before")
    api(ann).patch(f"/api/v1/posts/{topic.pk}/", {"body": "after"})
    assert (ids(find("before")), ids(find("after"))) == ([], [topic.pk])


def test_an_excerpt_moves_to_the_match(forum, visit):
    forum.topic(body="filler " * 500 + "needle " + "x" * 5000)
    assert "filler <mark>needle</mark>" in visit().get("/search/?q=needle").text


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("\"'*:&|!()-^\\§ aNOTé½北ก\u0301", max_size=12))
def test_query_syntax_is_only_text(find, query):
    assert find(query) == []


@given(st.text(max_size=60), st.text(max_size=8))
def test_highlighting_keeps_the_text(text, query):
    marked = str(words.highlight(text, words.query_words(query)))
    assert html.unescape(marked.replace("<mark>", "").replace("</mark>", "")) == html.unescape(html.escape(text))


@given(st.text(max_size=30))
def test_a_text_holds_every_word_of_itself(text):
    assert set(words.query_words(text)) <= set(words.index_words("", text).split(" "))


def test_common_words_are_found_as_rare_ones_are(forum, find, monkeypatch):
    titled, topic = forum.topic(title="Otters"), forum.topic()
    replies = [forum.reply(topic, body=f"An otter, number {number}") for number in range(3)]
    expected = [titled.pk, *(reply.pk for reply in reversed(replies))]
    assert ids(find("otter")) == expected
    monkeypatch.setattr(search, "FEW_MATCHES", 0)
    assert ids(find("otter")) == expected
