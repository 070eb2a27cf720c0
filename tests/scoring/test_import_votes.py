import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import HealthCheck, given, settings

from accounts.models import Member
from discussions.models import Post, VoteEvent
from tests.forum import parse_lines, write_events
from tests.scoring.streams import streams

EVENTS = [("ann", 20, 10, 1), ("bob", 10, None, 1), ("ann", 10, None, -1), ("Ann", 30, 20, -1), ("a b", 30, 20, 1)]


@pytest.fixture
def file(tmp_path):
    return write_events(tmp_path / "votes.jsonl", EVENTS)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(streams())
def test_the_site_scores_a_file_as_score_votes_does(db, command, tmp_path, events):
    file = write_events(tmp_path / "votes.jsonl", events)
    with transaction.atomic():
        command("import_votes", file)
        new_id = dict(enumerate(Post.objects.order_by("pk").values_list("pk", flat=True), 1))
        exported, _ = parse_lines(command("export_scores"))
        for post, line in parse_lines(command("score_votes", file))[0].items():
            assert exported[new_id[post]] == pytest.approx(line | {"post_id": new_id[post]}, abs=1e-5)
        assert "are right" in command("check_tallies")
        transaction.set_rollback(True)


def test_an_import_makes_its_own_members_and_leaves_the_rest(forum, command, file, ann):
    mine = forum.scored(forum.topic(ann))
    before = Post.objects.filter(pk=mine.pk).values().get()
    assert command("import_votes", file) == "Imported 5 events on 3 posts from 4 members.\n"
    imported = Member.objects.exclude(pk=ann.pk)
    assert [member.has_usable_password() for member in imported] == [False] * 4
    assert Post.objects.filter(pk=mine.pk).values().get() == before
    assert len(set(Post.objects.values_list("body", flat=True))) == 4


def test_an_imported_thread_can_be_read_and_joined(forum, command, file, visit, ann):
    command("import_votes", file)
    reply, topic, deepest = Post.objects.order_by("pk")
    assert (reply.parent, topic.author.username[:3], topic.thread.reply_count) == (topic, "bob", 2)
    assert deepest.body in visit().get(topic.get_absolute_url()).text
    forum.vote(ann, topic, 1)
    forum.reply(deepest, ann)
    assert "are right" in command("check_tallies")


def test_the_same_events_are_refused_however_they_were_saved(db, command, file):
    command("import_votes", file)
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(CommandError, match="already imported"):
        command("import_votes", file)
    assert Post.objects.count() == 3


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([*EVENTS, ("ann", 10, None, 5)], "line 6: vote must be"),
        ([("a", post, post - 1 or None, 1) for post in range(1, 1101)], "line 66: post 66 is nested more than 64"),
        ([], "no vote events"),
    ],
)
def test_nothing_is_half_imported(db, command, tmp_path, events, message):
    with pytest.raises(CommandError, match=message):
        command("import_votes", write_events(tmp_path / "bad.jsonl", events))
    assert (Member.objects.count(), Post.objects.count(), VoteEvent.objects.count()) == (0, 0, 0)


def test_times_in_seconds_are_not_taken_for_1970(db, command, file):
    file.write_text(file.read_text().replace("170000000000", "170000000"))
    with pytest.raises(CommandError, match="looks like seconds"):
        command("import_votes", file)


def test_an_accent_saved_as_a_separate_mark_is_the_same_member(db, command, tmp_path):
    command("import_votes", write_events(tmp_path / "a.jsonl", [("zoe\u0308", 1, None, 1), ("zoë", 1, None, -1)]))
    assert Member.objects.get().username.startswith("zoë.")
