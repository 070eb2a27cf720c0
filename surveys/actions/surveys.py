"""Making, copying and sharing surveys."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Member, username_key
from common.errors import InputError
from common.tables import quoted
from common.text import clean_line
from surveys import limits
from surveys.access import changing, require_owner, taught_survey
from surveys.actions.running import settle
from surveys.models import Picture, Question, Survey, new_code


@dataclass(frozen=True)
class Settings:
    """None leaves a setting as it is, or at its default."""

    title: str | None = None
    is_paced: bool | None = None
    requires_sign_in: bool | None = None
    algorithm: str | None = None

    def checked(self) -> dict[str, Any]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.title is not None:
            given["title"] = clean_line(self.title, _("The title"), limits.MAX_TITLE, required=True)
        return given


@transaction.atomic
def create_survey(member: Member, settings: Settings) -> Survey:
    limits.NEW_SURVEYS.spend(member)
    survey = Survey(owner=member, **settings.checked())
    while Survey.objects.filter(code=survey.code).exists():
        survey.code = new_code()
    survey.save()
    return survey


def update_survey(member: Member, survey_id: int, settings: Settings) -> Survey:
    with changing(member, survey_id) as survey:
        vars(survey).update(settings.checked())
        settle(survey)
    return survey


@transaction.atomic
def copy_survey(member: Member, survey_id: int) -> Survey:
    """A draft of the copier's own with the same questions, a new code, and no responses or co-teachers."""
    original = taught_survey(member, survey_id)
    title = (_("%(title)s (copy)") % {"title": original.title})[: limits.MAX_TITLE]
    survey = create_survey(member, Settings(title, original.is_paced, original.requires_sign_in, original.algorithm))
    content = original.questions.values(
        "position", "prompt", "prompt_html", "right_answer", "picture_alt", "picture_digest"
    )
    questions = Question.objects.bulk_create(Question(survey=survey, **fields) for fields in content)
    by_position = {question.position: question for question in questions}
    pictures = Picture.objects.filter(question__survey=original).values_list("question__position", "webp")
    for position, webp in pictures.iterator(chunk_size=10):
        limits.NEW_PICTURES.spend(member)
        Picture.objects.create(question=by_position[position], webp=webp)
    return survey


def delete_survey(member: Member, survey_id: int) -> None:
    with transaction.atomic():
        with changing(member, survey_id) as survey:
            require_owner(member, survey)
        survey.delete()


def add_co_teacher(member: Member, survey_id: int, username: str) -> Survey:
    with changing(member, survey_id) as survey:
        require_owner(member, survey)
        name = clean_line(username, _("The username"), limits.MAX_TITLE, required=True).removeprefix("@")
        colleague = Member.objects.filter(username_key=username_key(name), is_active=True).first()
        if colleague is None:
            raise InputError(_("There is no member called %(name)s.") % {"name": quoted(name)})
        if colleague == member:
            raise InputError(_("You own this survey already."))
        if survey.co_teachers.count() >= limits.MAX_CO_TEACHERS:
            raise InputError(_("A survey can have %(limit)d co-teachers.") % {"limit": limits.MAX_CO_TEACHERS})
        survey.co_teachers.add(colleague)
    return survey


def remove_co_teacher(member: Member, survey_id: int, username: str) -> Member:
    """The owner may remove anyone, and a co-teacher may leave."""
    with changing(member, survey_id) as survey:
        colleague = get_object_or_404(survey.co_teachers, username_key=username_key(username))
        if colleague != member:
            require_owner(member, survey)
        survey.co_teachers.remove(colleague)
    return colleague
