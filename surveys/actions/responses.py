"""What a student does: finding a survey by its code, and answering."""

import re
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from common import sql
from common.errors import ConflictError, InputError
from common.models import new_revision
from common.text import clean_line
from surveys import limits
from surveys.access import Student, joined_survey, visible_question
from surveys.models import Question, Response, Survey
from surveys.queries.phones import own_responses


def key_for_code(code: str, address: str) -> str:
    """Only a wrong code costs anything. Past the limit a right one is refused too, or guessing could go on."""
    code = re.sub(r"[^A-Z0-9]", "", code.upper())
    with transaction.atomic():
        limits.WRONG_CODES_BY_ADDRESS.spend(address)
        found = sql.fetch_one("SELECT key FROM surveys_survey WHERE code = %s", [code])
        transaction.set_rollback(found is not None)
    if found is None:
        raise InputError(_("No survey has that code. Check it against the screen."))
    return str(found[0])


def respond(student: Student, key: str, question_id: int, answer: str | None, predictions: Sequence[str]) -> Response:
    """Save or replace the student's one response. An answer of None is "I don't know"."""
    answer = "" if answer is None else clean_line(answer, _("Your answer"), limits.MAX_ANSWER, required=True)
    predictions = _checked_predictions(predictions)
    if student.member:
        require_good_standing(student.member)
    with transaction.atomic():
        survey = joined_survey(student, key, lock=True)
        question = visible_question(survey, question_id)
        if not question.takes_answers:
            raise ConflictError(_("This question has closed, so that was not saved."))
        response = _response_of(student, survey, question)
        limits.RESPONSES_BY_PARTICIPANT.spend(response.participant)
        response.answer, response.predictions, response.saved_at = answer, predictions, timezone.now()
        response.member = student.member or response.member
        response.name = student.member.username if student.member and survey.requires_sign_in else response.name
        response.save()
        sql.execute("UPDATE surveys_question SET revision = %s WHERE id = %s", [new_revision(), question.pk])
    return response


def _response_of(student: Student, survey: Survey, question: Question) -> Response:
    if not (names := student.participants(survey)):
        raise InputError(_("Join the survey first, and send the token that you were given."))
    earlier = own_responses(student, survey)
    if question.pk in earlier:
        return earlier[question.pk]
    if not earlier:
        limits.PARTICIPANTS_BY_ADDRESS.spend(student.address)
    [(count,)] = sql.fetch_all("SELECT COUNT(*) FROM surveys_response WHERE question_id = %s", [question.pk])
    if count >= limits.MAX_RESPONSES:
        raise ConflictError(_("This question has all the responses that it can hold."))
    return Response(question=question, participant=names[0])


def _checked_predictions(predictions: Sequence[str]) -> list[str]:
    texts = dict.fromkeys(clean_line(text, _("A prediction"), limits.MAX_ANSWER) for text in predictions)
    given = [text for text in texts if text]
    if len(given) > limits.MAX_PREDICTIONS:
        raise InputError(_("You can give up to %(limit)d predictions.") % {"limit": limits.MAX_PREDICTIONS})
    return given
