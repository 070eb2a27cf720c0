"""Results, for a survey's teachers. They may look before the class does."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_of
from common.paging import page_of
from surveys import charts
from surveys.access import taught_question, taught_survey
from surveys.actions.publishing import publish
from surveys.downloads import SVG_TYPE, chart_download, export_download
from surveys.queries.results import result_of, shown_figures, topic_id_of
from surveys.queries.summary import summary_of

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
    context = {"question": question, "result": result_of(question), "topic_id": topic_id_of(question), "charts": charts}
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


@login_required
@require_POST
def discuss(request: HttpRequest, question_id: int) -> HttpResponse:
    return redirect(publish(member_of(request), question_id))


@require_safe
def figure(request: HttpRequest, key: str) -> HttpResponse:
    """For whoever can read the forum."""
    svg = get_object_or_404(shown_figures(), key=key).svg
    return HttpResponse(svg, content_type=SVG_TYPE, headers={"Cache-Control": "private, no-cache"})
