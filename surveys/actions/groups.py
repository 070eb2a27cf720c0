"""Editing a question's groups. Each edit is a step that can be undone."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import ConflictError, InputError
from common.queue import enqueue
from common.tables import quoted
from common.text import clean_line
from surveys import board_edits, limits, tasks
from surveys.access import changing_question
from surveys.board import Settled
from surveys.models import Question
from surveys.queries.groups import board_of, last_edit, suggested_for


class Edit(models.TextChoices):
    MERGE = "merge"
    SPLIT = "split"
    RENAME = "rename"
    HIDE = "hide"
    SHOW = "show"
    KEEP_APART = "keep_apart"
    ACCEPT_ALL = "accept_all"
    UNDO = "undo"


def edit_groups(member: Member, question_id: int, edit: str, texts: Sequence[str] = (), name: str = "") -> Question:
    """`texts` names groups, each by its label or any of its texts. A merge keeps the name of the first.

    Accepting all suggestions leaves the named groups out.
    """
    with changing_question(member, question_id) as question:
        if edit == Edit.UNDO:
            _undo(question)
        else:
            _add_step(question, *_edited(question, edit, texts, name))
        question.mark_regrouped()
        enqueue(tasks.rank_survey, question.survey_id)
    return question


def _undo(question: Question) -> None:
    if not last_edit(question):
        raise ConflictError(_("There is nothing to undo."))
    question.grouping_steps.latest("pk").delete()


def _add_step(question: Question, description: str, settled: list[Settled]) -> None:
    steps = question.grouping_steps
    steps.create(description=description, groups=list(map(vars, settled)))
    if too_old := list(steps.order_by("-pk").values_list("pk", flat=True)[limits.MAX_UNDO :]):
        # The newest of them stays as the floor, since undoing it would take all earlier edits with it.
        steps.filter(pk=too_old[0]).update(description="")
        steps.filter(pk__in=too_old[1:]).delete()


def _edited(question: Question, edit: str, texts: Sequence[str], name: str) -> tuple[str, list[Settled]]:
    board = board_of(question)
    if edit == Edit.ACCEPT_ALL:
        left_out = {board.label_of(text) for text in texts}
        kept = ([each for each in groups if each.label not in left_out] for groups in suggested_for(question).merges)
        if not (merges := [groups for groups in kept if len(groups) > 1]):
            raise ConflictError(_("There are no suggestions to accept."))
        return _("Accepted all suggestions"), board_edits.merge(board, merges)
    groups = board_edits.find(board, texts)
    named = {"text": quoted(groups[0].label) + ("…" if len(groups) > 1 else "")}
    match edit:
        case Edit.MERGE:
            return _("Merged into %(text)s") % {"text": quoted(groups[0].label)}, board_edits.merge(board, [groups])
        case Edit.SPLIT if len(texts) == 1:
            return _("Split off %(text)s") % {"text": quoted(texts[0])}, board_edits.split(board, texts[0])
        case Edit.SPLIT:
            raise InputError(_("Split off one text at a time."))
        case Edit.RENAME:
            name = clean_line(name, _("The new name"), limits.MAX_ANSWER, required=True)
            return _("Renamed %(text)s") % named, board_edits.rename(board, groups, name)
        case Edit.HIDE:
            return _("Hid %(text)s") % named, board_edits.set_hidden(board, groups, True)
        case Edit.SHOW:
            return _("Showed %(text)s") % named, board_edits.set_hidden(board, groups, False)
        case Edit.KEEP_APART:
            return _("Kept %(text)s apart") % named, board_edits.keep_apart(board, groups)
    raise InputError(_("There is no such edit."))
