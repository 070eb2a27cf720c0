"""A teacher's list of surveys, and one survey's questions and settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import member_of, viewer_of
from common.forms import refusals_shown_on
from common.paging import page_of
from surveys.access import taught_survey
from surveys.actions import surveys as actions
from surveys.actions.surveys import Settings
from surveys.forms import CoTeacherForm, NewSurveyForm, SettingsForm
from surveys.joining import Invitation
from surveys.models import Survey
from surveys.puzzles import PUZZLES
from surveys.queries.surveys import questions_of, surveys_of


@login_not_required
@require_safe
def survey_list(request: HttpRequest) -> HttpResponse:
    member = viewer_of(request)
    page = page_of(surveys_of(member), request.GET.get("cursor")) if member else None
    return render(request, "surveys/list.jinja", {"page": page})


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form = NewSurveyForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(actions.create_survey(member_of(request), Settings(**form.cleaned_data)))
    return render(request, "surveys/new.jinja", {"form": form})


@login_required
@require_safe
def detail(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = taught_survey(member_of(request), survey_id)
    context = {"questions": list(questions_of(survey)), "puzzles": PUZZLES, "invitation": Invitation(survey)}
    return render(request, "surveys/survey.jinja", {"survey": survey, **context})


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = taught_survey(member_of(request), survey_id)
    form = SettingsForm(request.POST or None, initial=vars(survey))
    if form.is_valid():
        with refusals_shown_on(form):
            actions.update_survey(member_of(request), survey_id, Settings(**form.cleaned_data))
            messages.success(request, _("The settings are saved."))
            return redirect("survey_settings", survey_id)
    return _settings_page(request, survey, form, CoTeacherForm())


@login_required
@require_POST
def add_co_teacher(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = taught_survey(member_of(request), survey_id)
    form = CoTeacherForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.add_co_teacher(member_of(request), survey_id, form.cleaned_data["username"])
            return redirect("survey_settings", survey_id)
    return _settings_page(request, survey, SettingsForm(initial=vars(survey)), form)


@login_required
@require_POST
def remove_co_teacher(request: HttpRequest, survey_id: int, username: str) -> HttpResponse:
    member = member_of(request)
    has_left = actions.remove_co_teacher(member, survey_id, username) == member
    return redirect("surveys") if has_left else redirect("survey_settings", survey_id)


@login_required
@require_POST
def copy(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = actions.copy_survey(member_of(request), survey_id)
    messages.success(request, _("This is the copy. It has its own code and no responses."))
    return redirect(survey)


@login_required
@require_POST
def delete(request: HttpRequest, survey_id: int) -> HttpResponse:
    actions.delete_survey(member_of(request), survey_id)
    messages.success(request, _("The survey is deleted."))
    return redirect("surveys")


def _settings_page(request: HttpRequest, survey: Survey, form: SettingsForm, invite: CoTeacherForm) -> HttpResponse:
    context = {"survey": survey, "form": form, "invite": invite, "co_teachers": survey.co_teachers.order_by("username")}
    return render(request, "surveys/settings.jinja", context)
