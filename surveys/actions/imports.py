"""Making a survey from responses that were collected elsewhere."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import IO

import orjson
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from common import bulk, sql
from common.tables import quoted
from common.tables.limits import refuse
from common.text import clean_line
from surveys import limits, response_file
from surveys.actions.questions import Content
from surveys.actions.surveys import Settings, create_survey
from surveys.literal import as_markdown
from surveys.models import Question, Stage, State, Survey

RESPONSE_COLUMNS = ("question_id", "participant", "name", "answer", "predictions", "saved_at")


def preview_import(
    member: Member, upload: IO[bytes], name: str, skip_columns: int | None = None
) -> response_file.ResponseFile:
    """The file as it would be imported, refused for all that the import would refuse it for."""
    limits.FILES_READ.spend(member)
    found = response_file.read_responses(upload, name, skip_columns=skip_columns)
    if len(found.questions) > limits.MAX_QUESTIONS:
        refuse(name, limits.MAX_QUESTIONS, _("questions"))
    _require_at_most(limits.MAX_IMPORTED_RESPONSES, found.questions, name)
    if sum(len(text) for question in found.questions for text in set(question.texts)) > limits.MAX_IMPORTED_CHARACTERS:
        refuse(name, limits.MAX_IMPORTED_CHARACTERS, _("characters of differing answers and predictions"))
    for question in found.questions:
        _require_at_most(limits.MAX_RESPONSES, [question], quoted(question.title))
        place = {"question": quoted(question.title)}
        clean_line(as_markdown(question.title), _("The question %(question)s") % place, limits.MAX_PROMPT)
        label = _("An answer to %(question)s") % place
        for text in set(question.texts):
            clean_line(text, label, limits.MAX_IMPORTED_ANSWER)
    return found


def import_survey(
    member: Member, upload: IO[bytes], name: str, title: str = "", skip_columns: int | None = None
) -> Survey:
    found = preview_import(member, upload, name, skip_columns)
    return create_answered_survey(member, title or PurePath(name).stem[: limits.MAX_TITLE], found.questions)


def create_answered_survey(member: Member, title: str, answered: Sequence[response_file.Question]) -> Survey:
    """It starts closed, with nothing revealed."""
    questions = [Question(position=index + 1, stage=Stage.CLOSED) for index in range(len(answered))]
    for question, source in zip(questions, answered, strict=True):
        # A heading such as 2*3*4 is plain text.
        Content(as_markdown(source.title) or str(question.position)).write_text(question)
    with transaction.atomic():
        survey = create_survey(member, Settings(title))
        for question in questions:
            question.survey = survey
        Question.objects.bulk_create(questions)
        bulk.insert("surveys_response", RESPONSE_COLUMNS, _response_rows(questions, answered))
        survey.state, survey.current = State.CLOSED, questions[0]
        survey.save()
    return survey


def _require_at_most(limit: int, questions: Sequence[response_file.Question], place: str) -> None:
    if sum(len(question.responses) for question in questions) > limit:
        refuse(place, limit, _("responses"))


def _response_rows(questions: Sequence[Question], answered: Sequence[response_file.Question]) -> Iterator[sql.Row]:
    """The file's names for its respondents are not kept."""
    numbers: dict[str, int] = {}
    label, now = _("An answer"), sql.timestamp(timezone.now())
    for question, source in zip(questions, answered, strict=True):
        clean = {text: clean_line(text, label, limits.MAX_IMPORTED_ANSWER) for text in set(source.texts)}
        for respondent, (answer, predictions) in source.responses.items():
            participant = f"imported:{numbers.setdefault(respondent, len(numbers) + 1)}"
            predicted = orjson.dumps([clean[text] for text in predictions if clean.get(text)]).decode()
            yield question.pk, participant, "", clean[answer] if answer else "", predicted, now
