"""Files that the pages and the API both serve."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from surveys import charts
from surveys.models import Picture, Question, Survey
from surveys.queries.exports import EXPORTS

SVG_TYPE = "image/svg+xml"
PICTURE_TYPE = "image/webp"


def export_download(survey: Survey, name: str) -> HttpResponse:
    if name not in EXPORTS:
        raise Http404
    return _download(EXPORTS[name].make(survey), EXPORTS[name].content_type, survey, name)


def chart_download(question: Question, name: str) -> HttpResponse:
    if name not in charts.CHARTS:
        raise Http404
    return _download(charts.chart_file(question, name), SVG_TYPE, question.survey, f"{question.position}-{name}.svg")


def picture_response(question: Question) -> HttpResponse:
    response = HttpResponse(get_object_or_404(Picture, question=question).webp, content_type=PICTURE_TYPE)
    patch_cache_control(response, private=True, max_age=24 * 3600)
    return response


def _download(content: bytes | str, content_type: str, survey: Survey, name: str) -> HttpResponse:
    file_name = f"{slugify(survey.title, allow_unicode=True)[:60] or survey.pk}-{name}"
    headers = {"Content-Disposition": content_disposition_header(True, file_name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)
