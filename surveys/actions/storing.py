"""The worker's part in results: ranking questions before anyone asks, so that no reader has to."""

from django.db import transaction

from surveys.access import locked_again
from surveys.limits import MAX_QUESTIONS
from surveys.models import Question, StoredResult
from surveys.queries.results import result_of, without_stored_result


def store_results(survey_id: int | None = None) -> None:
    """For one survey, or else for the site's newest questions that lack one."""
    questions = without_stored_result().select_related("survey").order_by("-survey_id", "position")
    for question in (questions.filter(survey=survey_id) if survey_id else questions)[:MAX_QUESTIONS]:
        _store(question)


def _store(question: Question) -> None:
    stored = StoredResult(
        question=question,
        revision=question.revision,
        algorithm=question.survey.algorithm,
        right_answer=question.right_answer,
        json=result_of(question).to_json(),
    )
    with transaction.atomic():
        # What a reset has deleted meanwhile must not come back.
        if (latest := locked_again(question)) and latest.revision == question.revision:
            stored.save()
