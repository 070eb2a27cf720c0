"""Two transactions at once. The first is held open, after its writes, until the second has had time to run."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from tests.forum import parse_lines
from tests.scoring.streams import tallies_in

pytestmark = pytest.mark.django_db(transaction=True)


def race(first, second):
    first_has_written, second_is_done = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            result = first()
            first_has_written.set()
            was_overtaken = second_is_done.wait(0.4)
        connection.close()
        return result, was_overtaken

    def follow():
        first_has_written.wait(10)
        result = second()
        second_is_done.set()
        connection.close()
        return result

    with ThreadPoolExecutor(2) as pool:
        held, followed = pool.submit(hold), pool.submit(follow)
        result, was_overtaken = held.result()
        assert not was_overtaken
        return result, followed.result()


@pytest.fixture(autouse=True)
def _no_rate_counter_to_queue_on(settings):
    settings.RATE_LIMITS = False


def test_one_member_votes_on_a_post_and_its_reply_at_once(forum, command, ann):
    topic = forum.topic()
    reply = forum.reply(topic)
    race(lambda: forum.vote(ann, topic, -1), lambda: forum.vote(ann, reply, 1))
    assert tallies_in(parse_lines(command("export_scores"))[1]) == {(topic.pk, reply.pk): (0, 1, 1, 1)}
    assert "are right" in command("check_tallies")


@pytest.mark.parametrize(("vote_first", "uninformed"), [(True, (1, 2)), (False, (1, 1))])
def test_a_vote_lands_as_a_reply_is_posted(forum, command, ann, bob, vote_first, uninformed):
    topic = forum.topic()
    steps = [lambda: forum.vote(ann, topic, -1), lambda: forum.reply(topic, bob)]
    reply = next(filter(None, race(*steps[:: 1 if vote_first else -1])))
    forum.vote(ann, reply, 1)
    assert tallies_in(parse_lines(command("export_scores"))[1]) == {(topic.pk, reply.pk): (0, 1, *uninformed)}
    assert "are right" in command("check_tallies")


def test_a_double_click_makes_one_topic(forum, ann):
    first, second = race(lambda: forum.topic(ann, "Twice"), lambda: forum.topic(ann, "Twice"))
    assert first.pk == second.pk
