"""Running a survey in class. Each action names the wanted state, so that repeating it changes nothing."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import ConflictError, InputError
from common.queue import enqueue
from surveys import tasks
from surveys.access import changing, changing_question
from surveys.actions.suggestions import want_suggestions
from surveys.models import (
    Figure,
    GroupingStep,
    Question,
    Response,
    Stage,
    State,
    StoredResult,
    Suggestions,
    Survey,
    new_revisions,
)


def set_state(member: Member, survey_id: int, state: str) -> Survey:
    """Open, close or reveal all the questions. Opening leaves alone those whose answers the class has seen."""
    with changing(member, survey_id) as survey:
        questions = survey.questions.all()
        if state == State.OPEN:
            _open(survey)
        elif state == State.CLOSED:
            _require_started(survey)
            _move(survey, questions.filter(stage=Stage.ANSWERING), Stage.CLOSED)
        elif state == State.REVEALED:
            _require_started(survey)
            _move(survey, questions, Stage.REVEALED)
        else:
            raise InputError(_("A survey can be opened, closed or revealed."))
        settle(survey)
    return survey


def set_stage(member: Member, question_id: int, stage: str) -> Question:
    if stage not in Stage.values:
        raise InputError(_("A question has no such stage."))
    with changing_question(member, question_id) as question:
        _require_started(question.survey)
        _move(question.survey, Question.objects.filter(pk=question_id), stage)
        question.stage = stage
        settle(question.survey)
    return question


def show_question(member: Member, survey_id: int, question_id: int) -> Survey:
    """Put it on the projector and, where the teacher sets the pace, on the phones."""
    with changing(member, survey_id) as survey:
        _require_started(survey)
        survey.current = get_object_or_404(survey.questions, pk=question_id)
    return survey


def reset_survey(member: Member, survey_id: int) -> Survey:
    """Back to a draft, without its responses and groups. The code stays, since slides may show it."""
    with changing(member, survey_id) as survey:
        for model in (Response, GroupingStep, Suggestions, StoredResult):
            model.objects.filter(question__survey=survey).delete()
        Figure.objects.filter(question__survey=survey).update(question=None)
        survey.questions.update(stage=Stage.ANSWERING, **new_revisions())
        survey.state, survey.current = State.DRAFT, None
    return survey


def settle(survey: Survey) -> None:
    """Bring a locked survey's state into line with its questions."""
    if survey.state == State.DRAFT:
        return
    stages = set(survey.questions.values_list("stage", flat=True))
    if not stages:
        survey.state = State.DRAFT
    elif Stage.ANSWERING in stages:
        survey.state = State.OPEN
    else:
        survey.state = State.REVEALED if stages == {Stage.REVEALED} else State.CLOSED
    # While students go at their own speed, the projector has no question to show.
    if not survey.current_id and not survey.is_at_own_speed:
        survey.current = survey.questions.first()


def _open(survey: Survey) -> None:
    if survey.state == State.OPEN:
        return
    if not survey.questions.exists():
        raise ConflictError(_("Add a question first."))
    if not survey.questions.filter(stage__in=[Stage.ANSWERING, Stage.CLOSED]).update(stage=Stage.ANSWERING):
        raise ConflictError(_("The class has seen every result. Reset or copy the survey to run it again."))
    survey.state = State.OPEN
    if not survey.is_paced:
        survey.current = None


def _move(survey: Survey, questions: QuerySet[Question], stage: str) -> None:
    if stage != Stage.ANSWERING:
        # Answers that came after the teacher's last edit may belong in its groups.
        for question in questions.filter(stage=Stage.ANSWERING, grouping_steps__isnull=False).distinct():
            want_suggestions(question)
        enqueue(tasks.rank_survey, survey.pk)
    questions.update(stage=stage)


def _require_started(survey: Survey) -> None:
    if survey.state == State.DRAFT:
        raise ConflictError(_("Open the survey first."))
