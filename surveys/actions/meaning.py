"""The worker's part in grouping: finding suggestions, and placing late answers in the groups that a teacher made."""

from django.db import transaction
from django.db.models import F

from surveys import board_edits, grouping
from surveys.access import locked_again
from surveys.board import Board, Group
from surveys.grouping.suggestions import suggest_merges
from surveys.models import Question, Stage, Suggestions, Survey
from surveys.queries.groups import board_of, open_merges


def find_suggestions(question_id: int) -> bool:
    """Returns whether to look again at once, because the question changed meanwhile and has closed."""
    question = Question.objects.filter(pk=question_id, suggestions__wanted_at__isnull=False).first()
    if question is None:
        return False
    shown = [group for group in board_of(question).groups if not group.is_hidden]
    found = suggest_merges({each.label: grouping.Group(each.counts, bool(each.settled)) for each in shown})

    with transaction.atomic():
        if not (latest := locked_again(question)):
            return False
        is_current = latest.revision == question.revision
        _place_late_answers(latest, found.merges)
        is_owed = not is_current and latest.stage != Stage.ANSWERING
        Suggestions.objects.filter(question=question).update(
            merges=found.merges,
            warning="\n".join(found.caveats),
            revision=latest.revision if is_current else question.revision,
            wanted_at=F("wanted_at") if is_owed else None,
        )
    return is_owed


def _place_late_answers(question: Question, merges: list[list[str]]) -> None:
    """They join the newest step rather than making one, so that undo still takes back the teacher's own edit."""
    board = board_of(question)
    if not (late := _late_answers(question, board, merges)):
        return
    step = question.grouping_steps.latest("pk")
    step.groups = list(map(vars, board_edits.absorb(board, late)))
    step.save()
    question.mark_regrouped()
    if question.shows_counts:
        Survey.objects.filter(pk=question.survey_id).update(version=F("version") + 1)


def _late_answers(question: Question, board: Board, merges: list[list[str]]) -> list[list[Group]]:
    """Each merged group, with those suggested for it that nobody had given when the teacher made it."""
    homes = [
        (groups, groups[0].settled.merged_at)
        for groups in open_merges(board, merges)
        if groups[0].settled and groups[0].settled.merged_at
    ]
    if not homes:
        return []
    rows = question.responses.order_by("-saved_at").values_list("answer", "predictions", "saved_at")
    first_given = {text: at.timestamp() for answer, predictions, at in rows for text in (answer, *predictions)}
    placed = [
        [home, *(group for group in others if min(first_given[text] for text in group.counts) > merged_at)]
        for (home, *others), merged_at in homes
    ]
    return [groups for groups in placed if len(groups) > 1]
