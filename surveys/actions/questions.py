"""Writing a survey's questions."""

import hashlib
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext as _

from accounts.models import Member
from common import markdown
from common.errors import InputError
from common.text import clean_line, clean_text
from surveys import limits
from surveys.access import changing, changing_question, taught_question, taught_survey
from surveys.actions.running import settle
from surveys.models import Picture, Question, Stage, State, Survey
from surveys.pictures import redraw
from surveys.puzzles import PUZZLES


@dataclass(frozen=True)
class Content:
    """None leaves a part as it is."""

    prompt: str | None = None
    right_answer: str | None = None
    picture_alt: str | None = None
    picture: IO[bytes] | None = None
    remove_picture: bool = False

    def write_text(self, question: Question) -> None:
        if self.prompt is not None:
            question.prompt = clean_text(self.prompt, _("The question"), limits.MAX_PROMPT, required=True)
            question.prompt_html = markdown.render(question.prompt)
        if self.right_answer is not None:
            question.right_answer = clean_line(self.right_answer, _("The right answer"), limits.MAX_ANSWER)
        if self.picture_alt is not None:
            question.picture_alt = clean_line(self.picture_alt, _("The picture’s description"), limits.MAX_PICTURE_ALT)


def add_question(member: Member, survey_id: int, content: Content) -> Question:
    taught_survey(member, survey_id)
    webp = _redrawn(member, content)
    with changing(member, survey_id) as survey:
        position = survey.questions.count() + 1
        if position > limits.MAX_QUESTIONS:
            raise InputError(_("A survey can have %(limit)d questions.") % {"limit": limits.MAX_QUESTIONS})
        stage = Stage.ANSWERING if survey.state in (State.DRAFT, State.OPEN) else Stage.CLOSED
        question = Question(survey=survey, position=position, stage=stage)
        _save(question, content, webp)
        settle(survey)
    return question


def add_puzzle(member: Member, survey_id: int, name: str) -> Question:
    if name not in PUZZLES:
        raise InputError(_("There is no such puzzle."))
    return add_question(member, survey_id, Content(str(PUZZLES[name].prompt), PUZZLES[name].right_answer))


def update_question(member: Member, question_id: int, content: Content) -> Question:
    taught_question(member, question_id)
    webp = _redrawn(member, content)
    with changing_question(member, question_id) as question:
        _save(question, content, webp)
    return question


def move_question(member: Member, question_id: int, position: int) -> Question:
    """A position past either end means that end."""
    with changing_question(member, question_id) as question:
        questions = list(question.survey.questions.exclude(pk=question_id))
        questions.insert(max(position - 1, 0), question)
        _renumber(questions)
    return question


def delete_question(member: Member, question_id: int) -> Survey:
    with changing_question(member, question_id) as question:
        survey = question.survey
        if survey.current_id == question_id:
            survey.current = survey.questions.filter(position=question.position + 1).first()
        question.delete()
        _renumber(list(survey.questions.all()))
        settle(survey)
    return survey


def _redrawn(member: Member, content: Content) -> bytes | None:
    """Slow, so it is done before the survey is locked."""
    if content.picture is None:
        return None
    limits.NEW_PICTURES.spend(member)
    return redraw(content.picture)


def _save(question: Question, content: Content, webp: bytes | None) -> None:
    content.write_text(question)
    if webp:
        question.picture_digest = hashlib.sha256(webp).hexdigest()[:16]
    elif content.remove_picture:
        question.picture_digest = question.picture_alt = ""
        Picture.objects.filter(question=question.pk).delete()
    question.save()
    if webp:
        Picture(question=question, webp=webp).save()


def _renumber(questions: list[Question]) -> None:
    moved = []
    for position, question in enumerate(questions, 1):
        if question.position != position:
            question.position = position
            moved.append(question)
    Question.objects.bulk_update(moved, ["position"])
