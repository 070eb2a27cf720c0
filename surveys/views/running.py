"""The projector, and the controls that it shares with the survey's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_of
from common.pages import is_htmx
from surveys import charts
from surveys.access import taught_survey
from surveys.actions import running as actions
from surveys.joining import Invitation
from surveys.models import Survey
from surveys.queries.results import result_of
from surveys.queries.surveys import live_count
from surveys.views.requests import posted_number


@login_required
@require_safe
@never_cache
def projector(request: HttpRequest, survey_id: int) -> HttpResponse:
    """It polls with the version that it has seen. While that holds, only the count is sent."""
    survey = taught_survey(member_of(request), survey_id)
    if is_htmx(request) and request.GET.get("seen") == str(survey.version):
        response = render(request, "surveys/_count.jinja", {"count": live_count(survey)})
        response["HX-Retarget"], response["HX-Reswap"] = "#count", "innerHTML"
        return response
    return _projected(request, survey)


@login_required
@require_POST
def set_state(request: HttpRequest, survey_id: int) -> HttpResponse:
    return _after(request, actions.set_state(member_of(request), survey_id, request.POST.get("state", "")))


@login_required
@require_POST
def set_stage(request: HttpRequest, question_id: int) -> HttpResponse:
    question = actions.set_stage(member_of(request), question_id, request.POST.get("stage", ""))
    return redirect(question) if request.POST.get("from") == "result" else _after(request, question.survey)


@login_required
@require_POST
def show_question(request: HttpRequest, survey_id: int) -> HttpResponse:
    return _after(request, actions.show_question(member_of(request), survey_id, posted_number(request, "question")))


@login_required
@require_POST
def reset(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = actions.reset_survey(member_of(request), survey_id)
    messages.success(request, _("The survey is a draft again, with no responses."))
    return redirect(survey)


def _after(request: HttpRequest, survey: Survey) -> HttpResponse:
    if request.POST.get("from") != "projector":
        return redirect(survey)
    return _projected(request, survey) if is_htmx(request) else redirect("projector", survey.pk)


def _projected(request: HttpRequest, survey: Survey) -> HttpResponse:
    questions = list(survey.questions.all())
    question = next((each for each in questions if each.pk == survey.current_id), None)
    context = {
        "survey": survey,
        "questions": questions,
        "question": question,
        "result": result_of(question) if question and question.shows_counts else None,
        "count": live_count(survey),
        "invitation": Invitation(survey),
        "charts": charts,
    }
    return render(request, "surveys/_stage.jinja" if is_htmx(request) else "surveys/projector.jinja", context)
