"""What the rest of the site asks of surveys: the dashboard, a member's download, and deleting an account."""

import secrets
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Member
from surveys.access import locked, surveys_taught_by
from surveys.actions.running import settle
from surveys.models import Question, Response, Stage, State, StoredResult, Survey, new_revisions


def open_surveys(teacher: Member | None = None) -> QuerySet[Survey]:
    """Newest first. Titles and codes are for a survey's teachers and for admins; others may see only the count."""
    surveys = surveys_taught_by(teacher) if teacher else Survey.objects.all()
    return surveys.filter(state=State.OPEN).select_related("owner").order_by("-id")


def export_member(member: Member) -> dict[str, Any]:
    """What they wrote. Their students' responses are other people's, and each survey has its own export."""
    surveys = [
        {
            "id": survey.pk,
            "title": survey.title,
            "state": survey.state,
            "created_at": survey.created_at.isoformat(),
            "questions": [
                {"prompt": each.prompt, "right_answer": each.right_answer, "picture_alt": each.picture_alt}
                for each in survey.questions.all()
            ],
        }
        for survey in member.surveys.order_by("pk").prefetch_related("questions")
    ]
    responses = [
        {
            "survey": response.question.survey.title,
            "question": response.question.prompt,
            "answer": response.answer or None,
            "predictions": response.predictions,
            "saved_at": response.saved_at.isoformat(),
        }
        for response in member.survey_responses.order_by("pk").select_related("question__survey")
    ]
    return {"surveys": surveys, "survey_responses": responses}


@transaction.atomic
def forget_member(member: Member, erase: bool) -> None:
    """A survey passes to its longest-standing co-teacher. With none it is closed or, with `erase`, deleted.

    Their own responses lose their name or, with `erase`, are deleted.
    """
    Survey.co_teachers.through.objects.filter(member=member).delete()
    for survey in locked(member.surveys.order_by("pk")):
        _give_up(survey, erase)
    responses = member.survey_responses.all()
    if erase:
        delete_responses(responses)
    else:
        responses.update(member=None, name="", participant=secrets.token_hex(16))


@transaction.atomic
def delete_responses(responses: QuerySet[Response]) -> None:
    questions = Question.objects.filter(pk__in=set(responses.values_list("question", flat=True)))
    Survey.objects.filter(pk__in=questions.values("survey")).update(version=F("version") + 1)
    responses.delete()
    StoredResult.objects.filter(question__in=questions).delete()
    questions.update(**new_revisions())


def _give_up(survey: Survey, erase: bool) -> None:
    colleagues = Survey.co_teachers.through.objects.filter(survey=survey, member__is_active=True)
    if heir := colleagues.order_by("pk").first():
        survey.owner_id = heir.member_id
        heir.delete()
    elif erase:
        survey.delete()
        return
    elif survey.state == State.OPEN:
        survey.questions.filter(stage=Stage.ANSWERING).update(stage=Stage.CLOSED)
        settle(survey)
    survey.version += 1
    survey.save()
