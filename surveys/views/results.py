"""Results, for a survey's teachers. They may look before the class does."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import member_of
from common.paging import page_of
from surveys import charts
from surveys.access import taught_question, taught_survey
from surveys.downloads import chart_download, export_download
from surveys.queries.results import result_of, summary_of

RESPONSES_PER_PAGE = 100


@login_required
@require_safe
def summary(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = taught_survey(member_of(request), survey_id)
    return render(request, "surveys/summary.jinja", {"survey": survey, "summary": summary_of(survey)})


@login_required
@require_safe
def result(request: HttpRequest, question_id: int) -> HttpResponse:
    question = taught_question(member_of(request), question_id)
    context = {"question": question, "result": result_of(question), "charts": charts}
    return render(request, "surveys/result.jinja", context)


@login_required
@require_safe
def responses(request: HttpRequest, question_id: int) -> HttpResponse:
    question = taught_question(member_of(request), question_id)
    page = page_of(question.responses.order_by("id"), request.GET.get("cursor"), RESPONSES_PER_PAGE)
    return render(request, "surveys/responses.jinja", {"question": question, "page": page})


@login_required
@require_safe
def chart(request: HttpRequest, question_id: int, name: str) -> HttpResponse:
    return chart_download(taught_question(member_of(request), question_id), name)


@login_required
@require_safe
def export(request: HttpRequest, survey_id: int, name: str) -> HttpResponse:
    return export_download(taught_survey(member_of(request), survey_id), name)
