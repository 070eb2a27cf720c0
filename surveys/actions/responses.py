"""What a student does: finding a survey by its code, and answering. A whole hall does both at once, hence the SQL."""

import re
from collections.abc import Sequence

import orjson
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from common import sql
from common.errors import ConflictError, InputError
from common.models import new_revision
from common.text import clean_line
from surveys import limits
from surveys.access import Joined, Student, join
from surveys.models import Question
from surveys.queries.phones import OwnResponse, own_responses

SAVE = """
    INSERT INTO surveys_response AS response (question_id, participant, answer, predictions, member_id, name, saved_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (question_id, participant) DO UPDATE SET
        answer = excluded.answer,
        predictions = excluded.predictions,
        member_id = COALESCE(excluded.member_id, response.member_id),
        name = excluded.name,
        saved_at = excluded.saved_at
"""
MARK_CHANGED = "UPDATE surveys_question SET revision = %s, responses_revision = %s WHERE id = %s"


def key_for_code(code: str, address: str) -> str:
    """Only a wrong code costs anything. Past the limit a right one is refused too, or guessing could go on."""
    found = sql.fetch_one("SELECT key FROM surveys_survey WHERE code = %s", [re.sub(r"[^A-Z0-9]", "", code.upper())])
    rate = limits.WRONG_CODES_BY_ADDRESS
    if found is None or rate.is_used_up(address):
        rate.spend(address)
    if found is None:
        raise InputError(_("No survey has that code. Check it against the screen."))
    return str(found[0])


def respond(
    student: Student, key: str, question_id: int, answer: str | None, predictions: Sequence[str]
) -> OwnResponse:
    """Save or replace the student's one response. An answer of None is "I don't know"."""
    answer = "" if answer is None else clean_line(answer, _("Your answer"), limits.MAX_ANSWER, required=True)
    predictions = _checked_predictions(predictions)
    if member := student.member:
        require_good_standing(member)
    # The whole hall queues for the survey's lock, so what can be read before it is.
    participant, is_newcomer = _admit(student, _open_question(join(student, key), question_id))
    with transaction.atomic():
        limits.RESPONSES_BY_PARTICIPANT.spend(participant)
        question = _open_question(join(student, key, lock=True), question_id)
        if is_newcomer:
            limits.PARTICIPANTS_BY_ADDRESS.spend(student.address)
        name = member.username if member and question.survey.requires_sign_in else ""
        typed = answer, orjson.dumps(predictions).decode()
        sql.execute(SAVE, [question_id, participant, *typed, member and member.pk, name, sql.timestamp(timezone.now())])
        sql.execute(MARK_CHANGED, [new_revision(), new_revision(), question_id])
    return OwnResponse(participant, answer, predictions)


def _open_question(joined: Joined, question_id: int) -> Question:
    question = joined.questions.get(question_id)
    if not (question and question.takes_answers):
        raise ConflictError(_("This question has closed, so that was not saved."))
    return question


def _admit(student: Student, question: Question) -> tuple[str, bool]:
    """The name to store their response under, and whether it is their first in the survey."""
    if not (names := student.participants(question.survey)):
        raise InputError(_("Join the survey first, and send the token that you were given."))
    earlier = own_responses(student, question.survey)
    if question.pk in earlier:
        return earlier[question.pk].participant, False
    [(count,)] = sql.fetch_all("SELECT COUNT(*) FROM surveys_response WHERE question_id = %s", [question.pk])
    if count >= limits.MAX_RESPONSES:
        raise ConflictError(_("This question has all the responses that it can hold."))
    return names[0], not earlier


def _checked_predictions(predictions: Sequence[str]) -> list[str]:
    label = _("A prediction")
    texts = dict.fromkeys(clean_line(text, label, limits.MAX_ANSWER) for text in predictions if text)
    given = [text for text in texts if text]
    if len(given) > limits.MAX_PREDICTIONS:
        raise InputError(_("You can give up to %(limit)d predictions.") % {"limit": limits.MAX_PREDICTIONS})
    return given
