"""Results. The worker stores them, and a process that finds none stored ranks the question itself."""

from functools import lru_cache

from django.db.models import F, Q, QuerySet

from common import sql
from surveys.limits import MAX_QUESTIONS
from surveys.models import Figure, Question, State, Survey
from surveys.queries.groups import board_of
from surveys.result import Result

# A hall of phones asks for every revealed question at once.
STORED = """
    SELECT json FROM surveys_storedresult
    WHERE question_id = %s AND revision = %s AND algorithm = %s AND right_answer = %s
"""
IS_STORED = Q(
    stored_result__revision=F("revision"),
    stored_result__algorithm=F("survey__algorithm"),
    stored_result__right_answer=F("right_answer"),
)


def result_of(question: Question) -> Result:
    return result_at(question, question.revision, question.survey.algorithm, question.right_answer)


@lru_cache(maxsize=2 * MAX_QUESTIONS)
def result_at(question: Question, revision: int, algorithm: str, right_answer: str) -> Result:
    if stored := sql.fetch_one(STORED, [question.pk, revision, algorithm, right_answer]):
        return Result.from_json(stored[0])
    return Result.of(board_of(question), algorithm, right_answer)


def results_of(survey: Survey) -> dict[Question, Result]:
    """For each question in order. The stored ones take one query."""
    questions = list(survey.questions.all())
    stored = dict(survey.questions.filter(IS_STORED).values_list("pk", "stored_result__json"))
    return {each: Result.from_json(stored[each.pk]) if each.pk in stored else result_of(each) for each in questions}


def without_stored_result() -> QuerySet[Question]:
    return Question.objects.exclude(survey__state=State.DRAFT).filter(Q(stored_result=None) | ~IS_STORED)


def shown_figures() -> QuerySet[Figure]:
    return Figure.objects.filter(topic__deleted_at=None, topic__removed_at=None)


def topic_ids_of(survey: Survey) -> dict[int, int]:
    """By question id, the forum topic that discusses its result."""
    return dict(shown_figures().filter(question__survey=survey).order_by("pk").values_list("question", "topic"))


def topic_id_of(question: Question) -> int | None:
    return topic_ids_of(question.survey).get(question.pk)
