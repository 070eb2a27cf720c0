import gzip
import json
from math import log2

import pytest
from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common.errors import InputError
from scoring.vote_file import parse_votes
from tests.forum import parse_lines, write_events
from tests.scoring.streams import expected_tallies, streams, tallies_in

EVENT = {"vote_event_id": 1, "vote_event_time": 5, "user_id": "a", "post_id": 1, "parent_id": None, "vote": 1}


@pytest.fixture
def score(command, tmp_path):
    def run(events, method=3):
        path = write_events(tmp_path / "votes.jsonl", events)
        return parse_lines(command("score_votes", path, "--method", method, "--estimator", "classic"))

    return run


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(streams(), st.sampled_from([1, 2, 3]))
def test_tallies_follow_the_rules(score, events, method):
    scores, effects = score(events, method)
    assert tallies_in(effects) == expected_tallies(events, method)
    assert all(0 <= line["p_low"] <= line["p"] <= line["p_high"] <= 1 for line in scores.values())


def test_classic_formulas(score):
    scores, effects = score([("a", 1, None, 1), ("b", 2, 1, 1), ("b", 1, None, -1)])
    r, q = (5 * 0.5 + 0) / 6, (5 * 0.5 + 1) / 6
    bits = r * log2(r / q) + (1 - r) * log2((1 - r) / (1 - q))
    assert [effects[1, 2][name] for name in ("p", "q", "r", "weight")] == pytest.approx([r, q, r, bits], abs=1e-5)
    assert [scores[1][name] for name in ("o", "p", "score")] == pytest.approx([0.5, r, r * (1 + log2(r))], abs=1e-5)
    assert scores[2]["score"] == pytest.approx(5 / 6 * (1 + log2(5 / 6)) + bits, abs=1e-5)


@pytest.mark.parametrize(("reply_first", "uninformed_upvotes"), [(True, 100), (False, 0)])
def test_method_2_depends_on_order(score, reply_first, uninformed_upvotes):
    upvotes = [(user, 1, None, 1) for user in range(100)]
    read, turn = [(user, 2, 1, 1) for user in range(100)], [(user, 1, None, -1) for user in range(100)]
    _, effects = score([*upvotes, ("x", 2, 1, 1), *(read + turn if reply_first else turn + read)], method=2)
    assert tallies_in(effects)[1, 2] == (0, 100, uninformed_upvotes, 100)


def test_a_parent_may_first_appear_after_its_reply(score):
    events = [("a", 2, 1, 1), ("a", 1, None, -1), ("b", 9, 8, 1)]
    scores, effects = score(events)
    assert set(scores) == {1, 2, 9}
    assert tallies_in(effects) == {(1, 2): (0, 1, 0, 0)}


def test_a_long_unanimous_chain_stays_finite(score):
    events = [(user, post, post - 1 or None, 1) for post in range(1, 120) for user in range(5)]
    scores, _ = score(events)
    assert all(isinstance(value, int | float) for line in scores.values() for value in line.values())


def test_an_empty_file_has_no_scores(score):
    assert score([]) == ({}, {})


def test_gzip_a_byte_order_mark_and_blank_lines_change_nothing(command, tmp_path):
    plain = write_events(tmp_path / "plain.jsonl", [("a", 1, None, 1), ("b", 2, 1, 1), ("b", 1, None, -1)])
    saved = tmp_path / "saved.jsonl.gz"
    saved.write_bytes(gzip.compress(b"\xef\xbb\xbf" + plain.read_bytes().replace(b"\n", b"\r\n\r\n")))
    assert command("score_votes", saved) == command("score_votes", plain)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ("[1]", "not a JSON object"),
        ({"vote": 2}, "vote must be 1, -1 or 0, not 2"),
        ({"vote": True}, "vote must be"),
        ({"post_id": None}, "post_id is missing"),
        ({"user_id": ""}, "user_id must be"),
        ({"vote_event_id": 1}, "the ids must rise"),
        ({"vote_event_time": -1}, "vote_event_time must be"),
        ({"parent_id": 7}, "parent_id 7 here and None on an earlier line"),
        ({"post_id": 2, "parent_id": 2}, "reply to itself"),
        ("x" * 70_000, "longer than 65,536 bytes"),
        ('{"vote_event_id": ' + "[" * 1_020 + "]" * 1_020 + "}", "must be a whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_named(command, tmp_path, line, cause):
    second = line if isinstance(line, str) else json.dumps(EVENT | {"vote_event_id": 2} | line)
    (tmp_path / "bad.jsonl").write_text(f"{json.dumps(EVENT)}\n{second}\n")
    with pytest.raises(CommandError, match=f"^line 2: .*{cause}"):
        command("score_votes", tmp_path / "bad.jsonl")


@pytest.mark.parametrize(
    ("depth", "cause"), [(2_001, "line 2002: post 2002 is nested more than 2,000"), (2_000, "The limit is 2,500,000")]
)
def test_threads_too_deep_to_score_are_refused(command, tmp_path, depth, cause):
    events = [("a", post, min(post - 1, depth) or None, 1) for post in range(1, 2_300)]
    with pytest.raises(CommandError, match=cause):
        command("score_votes", write_events(tmp_path / "deep.jsonl", events))


def test_a_loop_is_refused(score):
    with pytest.raises(CommandError, match="line 3: post 3 would be a reply to itself"):
        score([("a", 1, 3, 1), ("a", 2, 1, 1), ("a", 3, 2, 1)])


def test_a_missing_file_is_named(command):
    with pytest.raises(CommandError, match=r"nowhere\.jsonl: No such file"):
        command("score_votes", "nowhere.jsonl")


@given(st.lists(st.dictionaries(st.sampled_from(list(EVENT)), st.none() | st.integers() | st.floats() | st.text())))
def test_any_lines_are_read_or_refused(changes):
    lines = [json.dumps(EVENT | {"vote_event_id": n} | change).encode() for n, change in enumerate(changes)]
    try:
        outcome = len(parse_votes(lines).milliseconds) == len(lines)
    except InputError as error:
        outcome = str(error).startswith("line ")
    assert outcome
