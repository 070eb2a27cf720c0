"""What a student may see. The phone's page and the API both show this and nothing else."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import orjson

from common import sql
from surveys.access import Joined, Student
from surveys.models import Question, Stage, Survey
from surveys.queries.results import result_of, topic_ids_of
from surveys.result import Result, Tally

OWN_RESPONSES = """
    SELECT question.id, participant, answer, CAST(predictions AS text) FROM surveys_question AS question
    JOIN surveys_response ON question_id = question.id
    WHERE survey_id = %s AND participant IN (%s, %s)
    ORDER BY participant
"""


class OwnResponse(NamedTuple):
    participant: str
    answer: str  # empty for "I don't know"
    predictions: list[str]


def own_responses(student: Student, survey: Survey) -> dict[int, OwnResponse]:
    """By question id. What they gave as a member sorts last, and so outranks what they gave as a guest."""
    if not (names := student.participants(survey)):
        return {}
    return {
        question_id: OwnResponse(participant, answer, orjson.loads(predictions))
        for question_id, participant, answer, predictions in sql.fetch_all(
            OWN_RESPONSES, [survey.pk, names[0], names[-1]]
        )
    }


@dataclass(frozen=True)
class Card:
    """One question, as one student sees it."""

    question: Question
    response: OwnResponse | None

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
            return result_of(self.question).label_of(self.response.answer)
        return None

    @property
    def own_rank(self) -> int | None:
        return self.result.rank_of(self.own_label) if self.result else None

    @property
    def topic_id(self) -> int | None:
        survey = self.question.survey
        return _topic_ids(survey, survey.key, survey.version).get(self.question.pk) if self.result else None


@lru_cache(maxsize=64)
def _topic_ids(survey: Survey, key: str, version: int) -> dict[int, int]:
    return topic_ids_of(survey)


def cards_for(student: Student, joined: Joined) -> list[Card]:
    responses = own_responses(student, joined.survey)
    return [Card(question, responses.get(question_id)) for question_id, question in joined.questions.items()]
