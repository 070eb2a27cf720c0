import time

import pytest
from kombu.exceptions import OperationalError

from discussions.models import Post, Thread
from scoring.actions import rescoring
from scoring.tasks import threads as tasks


def test_a_vote_gets_its_thread_rescored(forum, ann, django_capture_on_commit_callbacks):
    topic = forum.scored(forum.topic())
    with django_capture_on_commit_callbacks(execute=True):
        forum.vote(ann, topic, -1)
    assert Post.objects.get().informed == pytest.approx(0.5, abs=0.01)
    assert Thread.objects.get().stale_since is None


def test_many_votes_in_one_round_send_one_message(forum, settings, monkeypatch, django_capture_on_commit_callbacks):
    settings.RESCORE_SECONDS, sent = 10**9, []
    monkeypatch.setattr(tasks.rescore_threads, "apply_async", lambda *args, **options: sent.append(args))
    with django_capture_on_commit_callbacks(execute=True):
        forum.vote(forum.crowd(10), forum.topic(), 1)
    assert len(sent) == 1


def test_the_sweep_catches_up_after_a_dead_broker(forum, ann, monkeypatch, django_capture_on_commit_callbacks):
    def refuse(*args, **options):
        raise OperationalError("down")

    monkeypatch.setattr(tasks.rescore_threads, "apply_async", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        topic = forum.topic(ann)
    assert Post.objects.get().informed is None
    assert forum.scored(topic).informed > 0.5


def during_the_next_rescore(monkeypatch, interruption):
    compute = rescoring.figures

    def interrupted(*args):
        monkeypatch.setattr(rescoring, "figures", compute)
        interruption()
        return compute(*args)

    monkeypatch.setattr(rescoring, "figures", interrupted)


def test_a_vote_during_a_rescore_is_not_lost(forum, monkeypatch):
    topic = forum.topic()
    during_the_next_rescore(monkeypatch, lambda: forum.vote(forum.crowd(9), topic, -1))
    assert forum.scored(topic).informed > 0.5
    assert forum.scored(topic).informed < 0.2


def test_a_slow_rescore_does_not_overwrite_a_newer_one(forum, monkeypatch):
    topic = forum.topic()

    def overtake():
        forum.vote(forum.crowd(9), topic, -1)
        rescoring.rescore([topic.thread_id])

    during_the_next_rescore(monkeypatch, overtake)
    assert forum.scored(topic).informed < 0.2
    assert Thread.objects.get().stale_since is None


def test_a_message_delivered_twice_or_late_changes_nothing(forum):
    forum.overturned()
    before = list(Post.objects.order_by("pk").values())
    for due in (time.time(), 0, time.time()):
        tasks.rescore_threads(due)
    assert list(Post.objects.order_by("pk").values()) == before


def test_changing_the_counting_method_rescores(forum, configure):
    topic, _, _ = forum.overturned(20, 10)
    assert (topic.uninformed_upvotes, topic.uninformed_votes) == (21, 21)
    configure(counting_method=1)
    assert forum.scored(topic).uninformed_votes == 11
