"""Lists and counts for teachers."""

from django.db.models import Func, OuterRef, QuerySet, Subquery

from accounts.models import Member
from surveys.access import surveys_taught_by
from surveys.models import Question, Response, Survey


def surveys_of(member: Member) -> QuerySet[Survey]:
    """Newest first, each with its `question_count`."""
    questions = Question.objects.filter(survey=OuterRef("pk")).order_by().values(count=Func("pk", function="COUNT"))
    surveys = surveys_taught_by(member).select_related("owner").annotate(question_count=Subquery(questions))
    return surveys.order_by("-id")


def questions_of(survey: Survey) -> QuerySet[Question]:
    """In order, each with its `response_count`."""
    responses = Response.objects.filter(question=OuterRef("pk")).values(count=Func("pk", function="COUNT"))
    return survey.questions.annotate(response_count=Subquery(responses))


def live_count(survey: Survey) -> int:
    """Responses to the question on the projector or, where there is none, people who have answered anything."""
    if survey.current_id:
        return Response.objects.filter(question=survey.current_id).count()
    return Response.objects.filter(question__survey=survey).values("participant").distinct().count()
