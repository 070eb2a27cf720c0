from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from discussions.actions.moderation import moderate_post
from discussions.actions.sanctions import moderate_member
from discussions.actions.voiding import void_pending
from discussions.models import Post, Vote
from scoring.actions import contributions
from scoring.actions.contribution_history import DAYS_KEPT, WEEKS_KEPT, prune_runs
from scoring.actions.contributions import score_members
from scoring.models import Contribution, ContributionRun
from scoring.queries.contributions import contribution_of, current_run
from scoring.tasks.contributors import update_contributions


def amounts(member):
    standing = contribution_of(member)
    return {part.point.name: part.amount for part in standing.current.parts if part.amount} if standing else {}


def age(days):
    then = timezone.now() - timedelta(days=days)
    Post.objects.filter(created_at__gt=then).update(created_at=then)
    Vote.objects.filter(cast_at__gt=then).update(cast_at=then)


def test_what_is_counted(forum, ann, bob):
    topics = [forum.topic(ann) for _ in range(7)]
    forum.reply(topics[0], ann)
    for topic, text in zip(topics, ["Thanks!", "thanks", "No."], strict=False):
        forum.reply(topic, bob, text)
    for topic, value in zip(topics, [1, 1, 1, 1, 1, -1, 0], strict=True):
        forum.vote(bob, topic, value)
    score_members()
    assert amounts(bob) == {"given_replies": 2, "given_members": 1, "given_votes": 5}
    assert amounts(ann) == {
        "given_topics": 7,
        "received_replies": 2,
        "received_repliers": 1,
        "received_upvotes": 5,
        "received_upvoters": 1,
    }


def test_informing_others_counts_and_so_does_voting_informed(forum, ann, bob):
    for _ in range(5):
        topic, reply, _crowd = forum.overturned(12, 8)
        forum.vote([ann, bob], topic, -1)
        forum.vote(ann, forum.reply(reply), 1)
    forum.scored(topic)
    score_members()
    assert amounts(ann) == {"given_votes": 10, "given_informed_votes": 5}
    assert amounts(bob) == {"given_votes": 5}
    assert amounts(reply.author)["received_bits"] > 0.1
    assert amounts(reply.author)["received_merit"] > 5
    assert "received_merit" not in amounts(topic.author)


def test_removed_posts_voided_votes_and_banned_members_do_not_count(forum, ann, bob, admin):
    kept, removed = forum.topic(ann), forum.topic(ann)
    forum.topic(bob)
    forum.vote(forum.crowd(3), removed, 1)
    forum.reply(removed)
    forum.vote(bob, kept, 1)
    moderate_post(admin, removed.pk, "remove")
    moderate_member(admin, bob, "ban", void_votes=True)
    void_pending()
    assert score_members().members == 1
    assert amounts(ann) == {"given_topics": 1}


def test_periods_and_scoring_as_of_a_past_day(forum, ann, bob, command):
    for author, days in [(ann, 40), (bob, 20)]:
        forum.topic(author)
        age(days)
    run = score_members()
    assert [period.weight for period in run.periods] == [0, 1]
    assert (amounts(ann), amounts(bob)) == ({}, {"given_topics": 1})

    output = command("update_contributions", "--as-of", (timezone.now() - timedelta(days=40)).date())
    assert output.split()[-3:] == ["1", "1.00", "ann"]
    assert current_run() == run
    with pytest.raises(CommandError, match="to today"):
        command("update_contributions", "--as-of", "9999-01-01")


@pytest.mark.parametrize("formula", ["guarded", "plain"])
@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_new_site(forum, configure, formula, size):
    configure(contribution_formula=formula)
    for _ in range(size):
        forum.topic()
    update_contributions()
    assert list(current_run().contributions.values_list("rank", "multiple")) == [(1, 1)] * size


def test_the_task_scores_when_a_run_is_old_or_the_settings_changed(configure):
    update_contributions()
    first = current_run()
    update_contributions()
    assert current_run() == first
    configure(period_days=7, period_count=3)
    update_contributions()
    second = current_run()
    assert (second.days, len(second.periods)) == (21, 3)
    ContributionRun.objects.update(as_of=timezone.now() - timedelta(hours=2))
    update_contributions()
    assert current_run() not in (first, second)


def test_a_run_shows_only_when_whole_and_a_slow_one_never_replaces_a_later(forum, ann, monkeypatch):
    forum.topic(ann)
    first, seen, weights = score_members(), [], contributions._weights

    def overtake(*arguments):
        monkeypatch.undo()
        seen.append(current_run())
        seen.append(score_members())
        prune_runs()
        return weights(*arguments)

    monkeypatch.setattr(contributions, "_weights", overtake)
    score_members()
    assert seen == [first, current_run()]
    assert contribution_of(ann).current.multiple == 1


def test_history_is_bounded_and_gives_a_trend(forum, ann):
    forum.topic(ann)
    age(25)
    now = timezone.now()
    for hours in range(90 * 24, 0, -12):
        run = ContributionRun.objects.create(
            as_of=now - timedelta(hours=hours), is_published=True, period_days=14, period_count=2
        )
        run.contributions.create(member=ann, rank=2, percentile=50, multiple=0.5, amounts=[], added=[])
    ContributionRun.objects.create(as_of=now, started_at=now - timedelta(days=1), period_days=14, period_count=2)
    score_members()
    prune_runs()
    assert DAYS_KEPT < ContributionRun.objects.count() == Contribution.objects.count() <= DAYS_KEPT + WEEKS_KEPT
    trend = contribution_of(ann).trend
    assert (trend[0].multiple, trend[-1].multiple) == (0.5, 1)
    assert timedelta(weeks=6) <= now - trend[0].as_of <= timedelta(weeks=WEEKS_KEPT)


@pytest.mark.django_db(transaction=True)
def test_gathering_holds_up_no_writer(forum, ann, monkeypatch):
    forum.topic(ann)
    load = contributions.load_exchanges

    def write_meanwhile(*arguments):
        other = connection.copy()
        with other.cursor() as cursor:
            cursor.execute("UPDATE discussions_post SET removed_at = created_at")
        other.close()
        return load(*arguments)

    monkeypatch.setattr(contributions, "load_exchanges", write_meanwhile)
    assert score_members().members == 1
    assert not Post.objects.visible().exists()
