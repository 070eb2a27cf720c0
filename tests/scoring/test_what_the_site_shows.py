import pytest

from tests.forum import parse_lines


@pytest.fixture(autouse=True, params=["classic", "adjusted"])
def _each_estimator(request, configure):
    configure(estimator=request.param)


def test_one_account_cannot_set_the_percentage(forum, command, api, ann):
    topic, crowd = forum.topic(), forum.crowd(199)
    forum.vote(crowd[:189], topic, 1)
    forum.vote(crowd[189:], topic, -1)
    forum.chain(topic, 10, ann)
    forum.vote(ann, topic, -1)
    forum.scored(topic)
    assert parse_lines(command("export_scores", "--estimator", "classic"))[0][topic.pk]["p"] < 0.2
    shown = api().get(f"/api/v1/posts/{topic.pk}/").json()
    assert shown["informed"]["probability"] == pytest.approx(0.945, abs=0.01)
    assert shown["top_reply"] is None


def test_a_new_reply_does_not_give_away_its_authors_vote(forum, api, ann, bob):
    def seen_by_others(anns_vote):
        topic = forum.topic()
        forum.vote(ann, topic, anns_vote)
        forum.vote(bob, topic, -anns_vote)
        reply = forum.reply(topic, ann)
        forum.scored(topic)
        figures = [api().get(f"/api/v1/posts/{post.pk}/").json() for post in (topic, reply)]
        return [(post["informed"], post["top_reply"]) for post in figures], forum.scored(reply).rank

    assert seen_by_others(1) == seen_by_others(-1)


def test_replies_sort_on_share_and_evidence(forum, api):
    topic, crowd = forum.topic(), forum.crowd(100)
    replies = {}
    for upvotes, votes in [(0, 100), (1, 1), (40, 100), (80, 100), (8, 10)]:
        reply = replies[upvotes, votes] = forum.reply(topic, crowd[0])
        forum.vote(crowd[:upvotes], reply, 1)
        forum.vote(crowd[upvotes:votes], reply, -1)
    forum.scored(topic)
    order = [post["id"] for post in api().get(f"/api/v1/posts/{topic.pk}/thread/").json()["replies"]]
    assert order == [replies[tally].pk for tally in [(80, 100), (8, 10), (40, 100), (1, 1), (0, 100)]]


def test_a_reply_that_informs_outranks_one_as_popular(forum):
    topic, informing, _ = forum.overturned(30, 15)
    idle = forum.reply(topic)
    forum.vote(forum.crowd(15), idle, 1)
    assert forum.scored(informing).rank > forum.scored(idle).rank


def test_a_reply_counts_from_its_fifth_informed_voter(forum):
    topic, reply, crowd = forum.overturned(20, 4)
    assert (topic.top_reply, topic.informed) == (None, pytest.approx(topic.raw_share, abs=0.01))
    forum.vote(crowd[4], reply, 1)
    forum.vote(crowd[4], topic, -1)
    topic = forum.scored(topic)
    assert topic.top_reply == reply
    assert topic.informed < topic.raw_share - 0.02


def test_a_small_team_can_lower_the_threshold(forum, configure):
    configure(min_informed_voters=1)
    topic, reply, _ = forum.overturned(2, 1)
    assert topic.top_reply == reply


def test_the_page_explains_the_top_reply(forum, visit):
    topic, _, _ = forum.overturned(19, 10)
    page = visit().get(topic.get_absolute_url()).text
    assert "<strong>50%</strong> upvoted this; among those who considered this reply, <strong>0%</strong>." in page
    assert "20 votes" in page
    assert "Likely between" in page
