"""The gates to a survey: teachers come by its id, and students by its key."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.access import require_good_standing
from accounts.models import Member
from common import sql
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


def locked_again(question: Question) -> Question | None:
    """For the worker: the question as it is now, under its survey's lock. None if it has been deleted."""
    survey = locked(Survey.objects.filter(pk=question.survey_id)).first()
    return survey.questions.filter(pk=question.pk).first() if survey else None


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


def version_of(key: str, *, lock: bool = False) -> int:
    """Every phone in the hall asks this every few seconds. SQLite's transactions hold the lock from their start."""
    locking = "FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    if (row := sql.fetch_one(f"SELECT version FROM surveys_survey WHERE key = %s {locking}", [key])) is None:
        raise Http404
    return int(row[0])


class Joined(NamedTuple):
    """A survey as students may see it. One copy serves them all, so it is for reading only."""

    survey: Survey
    questions: Mapping[int, Question]  # the visible ones, by id and in order

    def question(self, question_id: int) -> Question:
        if question_id not in self.questions:
            raise Http404
        return self.questions[question_id]


def join(student: Student, key: str, *, lock: bool = False) -> Joined:
    joined = _joined(key, version_of(key, lock=lock))
    if joined.survey.requires_sign_in and not student.member:
        raise SignInRequiredError(_("Sign in to take part in this survey."))
    return joined


@lru_cache(maxsize=64)
def _joined(key: str, version: int) -> Joined:
    with sql.snapshot():
        survey = get_object_or_404(Survey, key=key)
        return Joined(survey, {question.pk: question for question in survey.questions.all() if question.is_visible})
