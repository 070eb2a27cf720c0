from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from discussions.actions.withdrawal import delete_post
from scoring import timeline
from scoring.actions import rescoring
from scoring.models import TopicAnalysis
from scoring.queries.analysis import analysis_at


@pytest.fixture
def analyse(api):
    return lambda post: api().get(f"/api/v1/posts/{post.pk}/analysis/").json()


@pytest.mark.parametrize("estimator", ["adjusted", "classic"])
def test_it_agrees_with_the_score_on_show(forum, analyse, configure, estimator):
    configure(estimator=estimator)
    topic, reply, crowd = forum.overturned(30, 20)
    rebuttal = forum.reply(reply)
    for post, value in [(rebuttal, 1), (topic, 1), (reply, -1)]:
        forum.vote(crowd[:8], post, value)
    for post in (topic, reply):
        analysis, shown = analyse(post), forum.scored(post)
        assert list(analysis[estimator].values()) == pytest.approx(
            [shown.informed, shown.informed_low, shown.informed_high], abs=1e-4
        )
        assert analysis["gap"]["reply"] == shown.top_reply_id
    first, second = analyse(topic)["effects"]
    assert [(effect["reply"], effect["level"]) for effect in (first, second)] == [(reply.pk, 1), (rebuttal.pk, 2)]
    assert second["r"] > second["q"]


@pytest.fixture
def large_thread(forum, monkeypatch):
    monkeypatch.setattr(rescoring, "LARGE_THREAD_VOTES", 30)
    topic, reply, crowd = forum.overturned(20, 10)
    forum.vote(crowd[:6], forum.reply(reply), 1)
    return forum.scored(topic), reply, crowd


def test_a_large_threads_analysis_is_the_same_without_reading_its_votes(large_thread, analyse):
    with CaptureQueriesContext(connection) as queries:
        stored = analyse(large_thread[0])
    assert not any("discussions_vote" in query["sql"] for query in queries)
    TopicAnalysis.objects.all().delete()
    analysis_at.cache_clear()
    assert stored == analyse(large_thread[0])
    assert [effect["level"] for effect in stored["effects"]] == [1, 2]


def test_a_large_threads_analysis_shows_a_vote_and_a_deletion_before_it_is_rescored(large_thread, analyse, forum):
    topic, reply, crowd = large_thread
    forum.vote(crowd[0], topic, 0)
    assert analyse(topic)["raw"] == {"upvotes": 11, "votes": 20}
    delete_post(reply.author, reply.pk)
    assert analyse(topic)["effects"] == []


def test_a_thread_that_shrinks_is_not_shown_its_old_analysis(large_thread, analyse, forum):
    topic, _reply, crowd = large_thread
    forum.vote(crowd, topic, 0)
    assert analyse(forum.scored(topic))["effects"] == []


def test_it_gives_the_tallies_under_both_methods(forum, analyse, configure):
    configure(counting_method=1)
    [effect] = analyse(forum.overturned(20, 10)[0])["effects"]
    assert [tuple(effect[name].values()) for name in ("informed", "uninformed_method_1", "uninformed_method_3")] == [
        (0, 10),
        (11, 11),
        (21, 21),
    ]


def test_it_tells_persuasion_from_who_showed_up(forum, analyse):
    persuaded = analyse(forum.overturned(40, 20)[0])["gap"]
    topic, crowd = forum.topic(), forum.crowd(40)
    forum.vote(crowd[:20], topic, 1)
    forum.vote(crowd[20:], topic, -1)
    forum.vote(crowd[20:], forum.reply(topic), 1)
    echo = analyse(topic)["gap"]
    assert persuaded["persuasion"] / persuaded["total"] > 0.75
    assert echo["selection"] / echo["total"] > 0.9
    assert echo["persuasion"] + echo["selection"] == pytest.approx(echo["total"])


def test_nothing_is_drawn_from_fewer_than_five_informed_voters(forum, analyse, visit):
    topic, _, _ = forum.overturned(20, 4)
    analysis = analyse(topic)
    assert (analysis["effects"], analysis["gap"]) == ([], None)
    assert analysis["classic"]["probability"] == pytest.approx(17.25 / 21.5)
    assert "different year" not in visit().get(f"/p/{topic.pk}/analysis/").text


def test_one_member_changing_their_vote_draws_no_timeline(forum, analyse, ann):
    topic = forum.topic()
    for value in (1, -1) * 6:
        forum.vote(ann, topic, value)
    assert analyse(topic)["timeline"] == []


def test_the_timeline_ends_at_the_present_tally(forum, analyse, visit):
    topic, _, _ = forum.overturned(20, 8)
    assert [tuple(moment["tally"].values()) for moment in analyse(topic)["timeline"]] == [
        (5, 5),
        (10, 10),
        (15, 15),
        (20, 20),
        (13, 21),
    ]
    assert 'class="mark"' in visit().get(f"/p/{topic.pk}/analysis/").text


@given(st.lists(st.tuples(st.integers(0, 12), st.sampled_from([1, -1, 0])), min_size=20, max_size=400))
def test_no_step_of_the_timeline_isolates_fewer_than_five_members(votes):
    events = [(number, member, value) for number, (member, value) in enumerate(votes)]
    ends = [-1, *(step.event for step in timeline.steps(events, 5))]
    assert len(ends) <= timeline.MAX_STEPS + 1
    for start, end in pairwise(ends):
        assert len({member for member, _ in votes[start + 1 : end + 1]}) >= 5
