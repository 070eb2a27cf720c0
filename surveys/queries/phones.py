"""What a student may see. The phone's page and the API both show this and nothing else."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from common import sql
from surveys.access import Student
from surveys.models import Question, Response, Stage, Survey
from surveys.queries.groups import board_of
from surveys.queries.results import Result, Tally, result_of, topic_id_of

OWN_RESPONSES = """
    SELECT response.* FROM surveys_question AS question
    JOIN surveys_response AS response ON response.question_id = question.id
    WHERE question.survey_id = %s AND response.participant IN (%s, %s)
    ORDER BY response.participant
"""


def version_of(key: str) -> int:
    """Every phone in the hall asks this every few seconds."""
    row = sql.fetch_one("SELECT version FROM surveys_survey WHERE key = %s", [key])
    if row is None:
        raise Http404
    return int(row[0])


def own_responses(student: Student, survey: Survey) -> dict[int, Response]:
    """By question id. What they gave as a member sorts last, and so outranks what they gave as a guest."""
    if not (names := student.participants(survey)):
        return {}
    return {each.question_id: each for each in Response.objects.raw(OWN_RESPONSES, [survey.pk, names[0], names[-1]])}


@dataclass(frozen=True)
class Card:
    """One question, as one student sees it."""

    question: Question
    response: Response | None

    @property
    def tally(self) -> Tally | None:
        return result_of(self.question).tally if self.question.shows_counts else None

    @property
    def result(self) -> Result | None:
        return result_of(self.question) if self.question.stage == Stage.REVEALED else None

    @cached_property
    def own_label(self) -> str | None:
        """The group that their answer is counted in. It is not given while counts are hidden."""
        if self.response and self.response.answer and self.question.shows_counts:
            return board_of(self.question).label_of(self.response.answer)
        return None

    @property
    def own_rank(self) -> int | None:
        return self.result.rank_of(self.own_label) if self.result else None

    @cached_property
    def topic_id(self) -> int | None:
        return topic_id_of(self.question) if self.question.stage == Stage.REVEALED else None


def cards_for(student: Student, survey: Survey) -> list[Card]:
    responses = own_responses(student, survey)
    return [Card(question, responses.get(question.pk)) for question in survey.questions.all() if question.is_visible]
