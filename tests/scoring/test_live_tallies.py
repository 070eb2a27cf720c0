"""The tallies that signals keep, read back through export_scores."""

import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import HealthCheck, given, settings

from discussions.models import Post, Vote, VoteEvent
from scoring.models import InformedTally
from tests.forum import parse_lines
from tests.scoring.streams import expected_tallies, streams, tallies_in


@pytest.fixture
def tallies(command):
    return lambda: tallies_in(parse_lines(command("export_scores", "--estimator", "classic"))[1])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(streams())
def test_stored_tallies_equal_a_recount(forum, tallies, command, configure, events):
    with transaction.atomic():
        members, posts = dict(zip(("u0", "u1", "u2", "u3"), forum.crowd(4), strict=True)), {}
        for user, post, parent, vote in events:
            if post in posts:
                forum.vote(members[user], posts[post], vote)
            else:
                posts[post] = forum.reply(posts[parent], members[user]) if parent else forum.topic(members[user])
        for method in (3, 1):
            configure(counting_method=method)
            expected = expected_tallies(events, method)
            assert tallies() == {(posts[t].pk, posts[x].pk): tally for (t, x), tally in expected.items()}
        assert "are right" in command("check_tallies")
        transaction.set_rollback(True)


@pytest.mark.parametrize("reply_first", [True, False])
def test_a_hundred_convinced_members_in_either_order(forum, tallies, reply_first):
    crowd = forum.crowd(100)
    topic = forum.topic(crowd[0])
    forum.vote(crowd, topic, 1)
    reply = forum.reply(topic)
    for post, value in [(reply, 1), (topic, -1)][:: 1 if reply_first else -1]:
        forum.vote(crowd, post, value)
    assert tallies() == {(topic.pk, reply.pk): (0, 100, 100, 100)}


def test_votes_cast_after_the_reply_was_posted_are_never_uninformed(forum, tallies):
    crowd = forum.crowd(10)
    topic = forum.topic()
    forum.vote(topic.author, topic, 0)
    reply = forum.reply(topic)
    for post, value in [(topic, 1), (reply, 1), (topic, -1)]:
        forum.vote(crowd, post, value)
    assert tallies() == {(topic.pk, reply.pk): (0, 10, 0, 0)}


@pytest.mark.parametrize(
    ("method", "reply_first", "uninformed"), [(3, True, (1, 1)), (3, False, (1, 2)), (1, True, (0, 0))]
)
def test_the_two_person_team(forum, tallies, configure, ann, bob, method, reply_first, uninformed):
    configure(counting_method=method)
    topic = forum.topic(ann)
    if not reply_first:
        forum.vote(bob, topic, -1)
    reply = forum.reply(topic, bob)
    forum.vote(bob, topic, -1)
    forum.vote(ann, reply, 1)
    forum.vote(ann, topic, -1)
    assert tallies() == {(topic.pk, reply.pk): (0, 2, *uninformed)}


def test_method_3_counts_a_member_in_both_tallies(forum, tallies):
    crowd = forum.crowd(10)
    topic = forum.topic(crowd[0])
    forum.vote(crowd, topic, 1)
    reply = forum.reply(topic)
    forum.vote(crowd, reply, -1)
    assert tallies() == {(topic.pk, reply.pk): (10, 10, 10, 10)}


def test_a_vote_on_a_grandchild_considers_its_parent_until_it_is_cleared(forum, tallies, ann):
    topic = forum.topic()
    child, grandchild = forum.chain(topic, 2)
    forum.vote(ann, topic, -1)
    forum.vote(ann, grandchild, 1)
    assert tallies() == {(topic.pk, child.pk): (0, 1, 1, 1), (topic.pk, grandchild.pk): (0, 1, 0, 0)}
    forum.vote(ann, grandchild, 0)
    assert tallies() == {}


def test_the_history_keeps_every_change_and_no_repeat(forum, ann):
    topic = forum.topic()
    for value in (1, 1, -1, 0, 0):
        forum.vote(ann, topic, value)
    assert list(VoteEvent.objects.filter(member=ann).order_by("pk").values_list("value", flat=True)) == [1, -1, 0]


def test_a_chain_at_the_depth_limit(forum, tallies, command, ann):
    topic = forum.topic(ann)
    chain = forum.chain(topic, 64, ann)
    assert len(tallies()) == 64 * 65 // 2
    forum.vote(ann, chain[-1], 0)
    assert len(tallies()) == 63 * 64 // 2
    assert "are right" in command("check_tallies")


def test_a_vote_takes_the_same_queries_in_any_thread(forum, api, ann, django_assert_max_num_queries):
    topic = forum.topic(ann)
    last, client = forum.chain(topic, 20)[-1], api(ann)
    # Two of these are the test's own savepoint.
    with django_assert_max_num_queries(10):
        assert client.put(f"/api/v1/posts/{last.pk}/vote/", {"vote": 1}).status_code == 200


@pytest.mark.parametrize(
    "damage",
    [
        lambda: InformedTally.objects.update(earlier_votes=99),
        lambda: InformedTally.objects.all().delete(),
        lambda: Vote.objects.update(value=1),
        lambda: Post.objects.update(votes=77),
    ],
)
def test_check_tallies_finds_damage_and_repairs_it(forum, command, damage):
    forum.overturned(6, 3)
    before = command("export_scores")
    damage()
    with pytest.raises(CommandError, match="differ from the history"):
        command("check_tallies")
    assert "Repaired" in command("check_tallies", "--repair")
    assert "are right" in command("check_tallies")
    assert command("export_scores") == before
