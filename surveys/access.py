"""The gates to a survey: teachers come by its id, and students by its key."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from accounts.models import Member
from common.errors import ForbiddenError
from surveys.models import Question, Survey

TOKEN = re.compile(r"[A-Za-z0-9_-]{32}")


def surveys_taught_by(member: Member) -> QuerySet[Survey]:
    shared = Survey.co_teachers.through.objects.filter(member=member).values("survey")
    return Survey.objects.filter(Q(owner=member) | Q(pk__in=shared))


def taught_survey(member: Member, survey_id: int) -> Survey:
    """To anyone but its teachers, a survey does not exist."""
    return get_object_or_404(surveys_taught_by(member), pk=survey_id)


def taught_question(member: Member, question_id: int) -> Question:
    questions = Question.objects.filter(survey__in=surveys_taught_by(member)).select_related("survey")
    return get_object_or_404(questions, pk=question_id)


def require_owner(member: Member, survey: Survey) -> None:
    if survey.owner_id != member.pk:
        raise ForbiddenError(_("Only the survey’s owner can do that."))


def locked(surveys: QuerySet[Survey]) -> QuerySet[Survey]:
    """Every write to a survey holds its row, so a response is either in before the closing or refused."""
    return surveys.select_for_update(no_key=True)


@contextmanager
def changing(member: Member, survey_id: int) -> Iterator[Survey]:
    """A teacher's transaction. It ends by saving the survey under a new version, which phones then notice."""
    require_good_standing(member)
    with transaction.atomic():
        survey = get_object_or_404(locked(surveys_taught_by(member)), pk=survey_id)
        yield survey
        survey.version += 1
        survey.save()


@contextmanager
def changing_question(member: Member, question_id: int) -> Iterator[Question]:
    with changing(member, taught_question(member, question_id).survey_id) as survey:
        yield get_object_or_404(survey.questions, pk=question_id)


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Student:
    """A member, or a guest known by the token that their browser keeps."""

    member: Member | None
    token: str
    address: str

    def participants(self, survey: Survey) -> list[str]:
        """The names under which their responses may be stored: a guest who signs in keeps what they answered."""
        names = [f"member:{self.member.pk}"] if self.member else []
        if TOKEN.fullmatch(self.token):
            # Mixing in the key means that a guest cannot be followed from one survey to the next.
            names.append(hashlib.sha256(f"{survey.key}{self.token}".encode()).hexdigest()[:32])
        return names


class SignInRequiredError(ForbiddenError):
    code = "sign_in_required"


def joined_survey(student: Student, key: str, *, lock: bool = False) -> Survey:
    surveys = Survey.objects.all()
    survey = get_object_or_404(locked(surveys) if lock else surveys, key=key)
    if survey.requires_sign_in and not student.member:
        raise SignInRequiredError(_("Sign in to take part in this survey."))
    return survey


def visible_question(survey: Survey, question_id: int) -> Question:
    question = get_object_or_404(survey.questions, pk=question_id)
    if not question.is_visible:
        raise Http404
    return question
