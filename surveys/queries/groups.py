"""A question's board, and the merges that are suggested for it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import orjson
from django.utils.translation import gettext

from common import sql
from surveys.board import Board, Group, Settled, Typed
from surveys.hierarchy import Response
from surveys.models import GroupingStep, Question, Suggestions
from surveys.response_file import means_dont_know

RESPONSES = "SELECT answer, CAST(predictions AS text) FROM surveys_response WHERE question_id = %s"


def board_of(question: Question) -> Board:
    return board_at(question.pk, question.revision, question.responses_revision)


@lru_cache(maxsize=8)
def board_at(question_id: int, revision: int, responses_revision: int) -> Board:
    groups = GroupingStep.objects.filter(question=question_id).values_list("groups", flat=True).last()
    return Board(typed_at(question_id, responses_revision), [Settled(**group) for group in groups or ()])


@lru_cache(maxsize=8)
def typed_at(question_id: int, responses_revision: int) -> Typed:
    alike = Counter(sql.fetch_all(RESPONSES, [question_id]))
    rows = [(answer, orjson.loads(predictions), people) for (answer, predictions), people in alike.items()]
    texts = {text for answer, predictions, _people in rows for text in (answer, *predictions)}
    blank = set(filter(means_dont_know, texts))
    return Typed(
        [
            (Response(None if answer in blank else answer, [text for text in predictions if text not in blank]), people)
            for answer, predictions, people in rows
        ]
    )


def last_edit(question: Question) -> str | None:
    """What undo would take back."""
    return question.grouping_steps.values_list("description", flat=True).last() or None


@dataclass(frozen=True)
class Suggested:
    merges: list[list[Group]]  # each starts with the group whose name is kept
    warning: str  # says why, where they come from spelling alone
    revision: int | None  # the question's, when they were found
    is_current: bool


def suggested_for(question: Question) -> Suggested:
    """The worker's last suggestions, less whatever the teacher has settled since."""
    found = Suggestions.objects.filter(question=question).first() or Suggestions()
    merges = open_merges(board_of(question), found.merges)
    warning = " ".join(map(gettext, found.warning.splitlines()))
    return Suggested(merges, warning, found.revision, found.revision == question.revision)


def open_merges(board: Board, merges: list[list[str]]) -> list[list[Group]]:
    taken: set[str] = set()
    still_open = []
    for labels in merges:
        found = {group.label: group for label in labels if (group := board.group_of(label))}
        groups = [group for label, group in found.items() if label not in taken and not group.is_hidden]
        if len(groups) > 1 and sum(group.settled is not None for group in groups) <= 1:
            still_open.append(sorted(groups, key=lambda group: group.settled is None))
            taken.update(found)
    return still_open
