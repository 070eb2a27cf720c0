import re
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from common.errors import RefusalError
from surveys import board_edits, limits
from surveys.actions.running import set_stage
from surveys.board import Board, Typed
from surveys.grouping.caveats import Caveat
from surveys.hierarchy import Response
from surveys.models import Suggestions
from surveys.tasks import sweep_surveys


@pytest.fixture(autouse=True)
def _no_model(monkeypatch):
    monkeypatch.setenv("SECONDTHOUGHT_MEANING_MODEL", "off")


@pytest.fixture
def board(api, ann, question, django_capture_on_commit_callbacks):
    """board("merge", "a", "b") edits; board() only reads. Either lets the worker finish first."""
    client, address = api(ann), f"/api/v1/questions/{question.pk}/groups/"

    def call(edit=None, *groups, name=""):
        with django_capture_on_commit_callbacks(execute=True):
            response = (
                client.post(address, {"edit": edit, "groups": groups, "name": name}) if edit else client.get(address)
            )
        return client.get(address).json() if response.status_code == 200 else response.json()

    return call


def sizes(board):
    return {group["name"]: group["supporters"] for group in board["groups"]}


def test_merge_rename_split_and_undo(board, question, answer):
    for text, people in [("1/2", 4), ("50%", 2), ("even odds", 3), ("12", 1)]:
        answer(question, text, people=people)
    states = [sizes(board())]
    for *edit, name in [("merge", "even odds", "0.5", ""), ("rename", "50%", "Even"), ("split", "50%", "")]:
        states.append(sizes(board(*edit, name=name)))
    assert states == [
        {"1/2": 6, "even odds": 3, "12": 1},
        {"even odds": 9, "12": 1},
        {"Even": 9, "12": 1},
        {"1/2": 6, "Even": 3, "12": 1},
    ]
    assert sizes(board("split", "50%")) == {"1/2": 4, "Even": 3, "50%": 2, "12": 1}
    assert [sizes(board("undo")) for _ in states] == states[::-1]
    assert board("undo")["error"]["code"] == "conflict"
    assert question.responses.filter(answer="50%").count() == 2


def test_bad_edits_name_their_cause(board, question, answer):
    answer(question, "cat", "dog")
    assert "Merge the two" in board("rename", "cat", name="DOG")["error"]["message"]
    assert "at least two" in board("merge", "cat", "Cat")["error"]["message"]
    assert "No response holds" in board("hide", "eel")["error"]["message"]
    assert "Choose an answer" in board("hide")["error"]["message"]


def test_edits_too_old_to_undo_are_kept(board, question, answer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNDO", 2)
    answer(question, "cat")
    for name in "wxyz":
        board("rename", "cat", name=name)
    for _ in range(4):
        board("undo")
    assert sizes(board()) == {"x": 1}


def test_a_hidden_answer_reaches_no_screen_however_it_is_spelled_later(board, api, visit, ann, question, answer):
    answer(question, "walrus", "rude word", people=6)
    answer(question, "narwhal", "walrus", people=3)
    answer(question, "rude word", "walrus", people=9)
    board("hide", "rude word")
    answer(question, "RUDE WORD!", people=3)
    survey = question.survey
    screens = [f"/surveys/{survey.pk}/projector/", f"/join/{survey.key}/", f"/api/v1/join/{survey.key}/"]
    for stage in ("majority", "revealed"):
        set_stage(ann, question.pk, stage)
        for page in (visit(ann).get(address).text.lower() for address in screens):
            assert "walrus" in page
            assert "rude" not in page
    board("show", "rude word")
    assert "rude word" in visit().get(screens[1]).text


def test_suggestions_change_nothing_until_they_are_accepted(board, question, answer):
    for text, people in [("elephant", 3), ("elephnat", 1), ("crocodile", 3), ("crocodiel", 1)]:
        answer(question, text, people=people)
    before = board()
    assert sorted(before["suggestions"]) == [["crocodile", "crocodiel"], ["elephant", "elephnat"]]
    assert "spelling alone" in before["suggestions_warning"]
    assert len(before["groups"]) == 4
    assert board("keep_apart", "crocodile", "crocodiel")["suggestions"] == [["elephant", "elephnat"]]
    assert sizes(board("accept_all")) == {"elephant": 4, "crocodile": 3, "crocodiel": 1}


def test_accepting_all_leaves_out_the_named_groups(board, question, answer):
    for text, people in [("elephant", 3), ("elephnat", 1), ("elepahnt", 1), ("crocodile", 3), ("crocodiel", 1)]:
        answer(question, text, people=people)
    board()
    accepted = board("accept_all", "elepahnt", "crocodiel")
    assert sizes(accepted) == {"elephant": 4, "crocodile": 3, "crocodiel": 1, "elepahnt": 1}


def test_late_answers_fall_into_accepted_groups_and_earlier_ones_stay_out(
    board, api, ann, question, answer, django_capture_on_commit_callbacks
):
    for text, people in [("elephant", 3), ("jumbo", 2), ("elepahnt", 1)]:
        answer(question, text, people=people)
    board("merge", "elephant", "jumbo")
    board("rename", "elephant", name="Big one")
    answer(question, "Jumbo!")
    answer(question, "elephnat")
    with django_capture_on_commit_callbacks(execute=True):
        set_stage(ann, question.pk, "closed")
    hierarchy = api(ann).get(f"/api/v1/questions/{question.pk}/result/").json()["hierarchy"]
    assert (hierarchy["supporters"], hierarchy["rare"]) == ({"Big one": 7}, {"elepahnt": 1})
    assert board()["last_edit"] == "Renamed “elephant”"


def test_the_sweep_makes_up_for_a_lost_message(api, ann, question, answer):
    answer(question, "elephant", "elephnat")
    address = f"/api/v1/questions/{question.pk}/groups/"
    assert not api(ann).get(address).json()["suggestions_are_current"]
    Suggestions.objects.update(wanted_at=timezone.now() - timedelta(minutes=5))
    sweep_surveys()
    assert api(ann).get(address).json()["suggestions"] == [["elephant", "elephnat"]]


def test_a_long_board_has_pages_and_a_search_that_keep_what_is_ticked(visit, ann, question, answer, monkeypatch):
    monkeypatch.setattr("surveys.views.groups.GROUPS_PER_PAGE", 2)
    answer(question, "ant", "bee", "cat", "Ému", "fox")

    def boxes(**query):
        page = visit(ann).get(f"{question.get_absolute_url()}groups/", query, headers={"HX-Target": "listing"})
        return ["".join(box) for box in re.findall(r'name="group" value="(.+?)"( checked)?', page.text)]

    assert [boxes(page=number) for number in (1, 2, 3)] == [["ant", "bee"], ["cat", "fox"], ["Ému"]]
    assert boxes(find="éM", group="ant") == ["ant checked", "Ému"]
    assert boxes(page="x", group=["bee", "gone"]) == ["ant", "bee checked"]


def test_the_warning_is_in_the_readers_language(board, question, answer, monkeypatch):
    answer(question, "cat", "dog")
    monkeypatch.setattr("surveys.queries.groups.gettext", {Caveat.SWITCHED_OFF: "Nur nach Schreibweise."}.get)
    assert board()["suggestions_warning"] == "Nur nach Schreibweise."


TEXTS = st.sampled_from(["1/2", "0.5", "50%", "cat", "Cat", "CAT", "dog", "Dog"])
EDITS = {
    "merge": lambda board, a, b: board_edits.merge(board, [board_edits.find(board, [a, b])]),
    "split": lambda board, a, b: board_edits.split(board, a),
    "rename": lambda board, a, b: board_edits.rename(board, board_edits.find(board, [a]), b),
    "hide": lambda board, a, b: board_edits.set_hidden(board, board_edits.find(board, [a]), True),
}


@given(st.lists(st.tuples(st.lists(TEXTS, min_size=3), st.sampled_from(list(EDITS)), TEXTS, TEXTS), min_size=5))
def test_whatever_is_edited_and_typed_each_answer_counts_once_and_hidden_stays_hidden(steps):
    settled = []
    for answers, edit, a, b in steps:
        typed = Typed([(Response(text), 1) for text in answers])
        before = Board(typed, settled)
        try:
            settled = EDITS[edit](before, a, b)
        except RefusalError:
            continue
        after = Board(typed, settled)
        assert sum(group.supporters for group in after.groups) == len(answers)
        assert all(after.group_of(group.label) is group for group in after.groups)
        assert all(after.label_of(text) is None for text in answers if before.label_of(text) is None)
