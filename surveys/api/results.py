"""Results and files, for a survey's teachers."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from common.api.serializers import PageQuerySerializer, page_response, page_serializer, requested_page
from surveys.access import taught_question, taught_survey
from surveys.actions.publishing import publish
from surveys.api.base import TeacherView
from surveys.api.result_serializers import (
    QuestionResultSerializer,
    ResultTopicSerializer,
    StudentResponseSerializer,
    SurveyResultsSerializer,
)
from surveys.charts import CHARTS
from surveys.downloads import SVG_TYPE, chart_download, export_download
from surveys.queries.exports import EXPORTS
from surveys.queries.results import result_of
from surveys.queries.summary import summary_of


class SurveyResults(TeacherView):
    @extend_schema(summary="Read all results, marked against the right answers", responses=SurveyResultsSerializer)
    def get(self, request: Request, survey_id: int) -> Response:
        return Response(SurveyResultsSerializer(summary_of(taught_survey(member_of(request), survey_id))).data)


class QuestionResult(TeacherView):
    @extend_schema(summary="Read one question's result", responses=QuestionResultSerializer)
    def get(self, request: Request, question_id: int) -> Response:
        return Response(QuestionResultSerializer(result_of(taught_question(member_of(request), question_id))).data)


class QuestionTopic(TeacherView):
    @extend_schema(summary="Make a forum topic of a revealed question", request=None, responses=ResultTopicSerializer)
    def put(self, request: Request, question_id: int) -> Response:
        return Response({"topic": publish(member_of(request), question_id).pk})


class ResponseList(TeacherView):
    @extend_schema(
        summary="List a question's responses as typed",
        parameters=[PageQuerySerializer],
        responses=page_serializer(StudentResponseSerializer),
    )
    def get(self, request: Request, question_id: int) -> Response:
        responses = taught_question(member_of(request), question_id).responses.order_by("id")
        return page_response(request, requested_page(request, responses), StudentResponseSerializer)


class QuestionChart(TeacherView):
    @extend_schema(
        summary="Download a chart",
        parameters=[OpenApiParameter("name", location="path", enum=list(CHARTS))],
        responses={(200, SVG_TYPE): bytes},
    )
    def get(self, request: Request, question_id: int, name: str) -> HttpResponse:
        return chart_download(taught_question(member_of(request), question_id), name)


class SurveyExport(TeacherView):
    @extend_schema(
        summary="Download responses and results",
        parameters=[OpenApiParameter("name", location="path", enum=list(EXPORTS))],
        responses={(200, export.content_type.partition(";")[0]): bytes for export in EXPORTS.values()},
    )
    def get(self, request: Request, survey_id: int, name: str) -> HttpResponse:
        return export_download(taught_survey(member_of(request), survey_id), name)
