import pytest
from django.db import OperationalError
from django.utils import timezone

from discussions.actions.posts import create_topic
from discussions.models import Thread
from scoring.actions import rescoring


@pytest.fixture
def break_a_thread(ann, monkeypatch):
    def spoil(error):
        broken = [create_topic(ann, title=f"Topic {number}").thread_id for number in range(5)][1]
        scope_of = rescoring.of_threads

        def scope_or_fail(threads):
            if broken in threads:
                raise error
            return scope_of(threads)

        monkeypatch.setattr(rescoring, "of_threads", scope_or_fail)
        return broken

    return spoil


def test_a_thread_that_cannot_be_scored_holds_up_no_other(break_a_thread, caplog):
    broken = break_a_thread(IndexError())
    rescoring.rescore_stale(timezone.now())
    assert [thread.pk for thread in Thread.objects.exclude(stale_since=None)] == [broken]
    assert caplog.messages == [f"Thread {broken} could not be scored."]


def test_an_outage_is_not_blamed_on_a_thread(break_a_thread):
    break_a_thread(OperationalError())
    with pytest.raises(OperationalError):
        rescoring.rescore_stale(timezone.now())
