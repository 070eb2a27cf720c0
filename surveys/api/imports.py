"""Importing responses that were collected elsewhere."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from common.api.serializers import Serializer
from common.tables.limits import MAX_COLUMNS
from surveys import limits, response_file
from surveys.actions.imports import import_survey, preview_import
from surveys.api.base import TeacherView
from surveys.api.result_serializers import texts
from surveys.api.serializers import SurveySerializer
from surveys.api.surveys import survey_response


class ResponseFileSerializer(Serializer):
    file = serializers.FileField(help_text="CSV or xlsx: a tidy table, or a survey tool's export.")
    skip_columns = serializers.IntegerField(min_value=0, max_value=MAX_COLUMNS, required=False)


class SurveyImportSerializer(ResponseFileSerializer):
    title = serializers.CharField(max_length=limits.MAX_TITLE, default="", allow_blank=True)


class PreviewResponseSerializer(Serializer):
    answer = serializers.CharField(allow_null=True)
    predictions = texts()


class PreviewQuestionSerializer(Serializer):
    title = serializers.CharField()
    response_count = serializers.SerializerMethodField()
    first_responses = serializers.SerializerMethodField()

    def get_response_count(self, question: response_file.Question) -> int:
        return len(question.responses)

    @extend_schema_field(PreviewResponseSerializer(many=True))
    def get_first_responses(self, question: response_file.Question) -> object:
        return PreviewResponseSerializer(list(question.responses.values())[:3], many=True).data


class ImportPreviewSerializer(Serializer):
    questions = PreviewQuestionSerializer(many=True)
    skip_columns = serializers.IntegerField(allow_null=True, help_text="Null for a tidy table.")
    warnings = texts()


class ImportPreview(TeacherView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="See how a file is read", request=ResponseFileSerializer, responses=ImportPreviewSerializer)
    def post(self, request: Request) -> Response:
        sent = ResponseFileSerializer.checked(request.data)
        found = preview_import(member_of(request), sent["file"], sent["file"].name, sent.get("skip_columns"))
        return Response(ImportPreviewSerializer(found).data)


class SurveyImport(TeacherView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Import a file as a survey", request=SurveyImportSerializer, responses={201: SurveySerializer}
    )
    def post(self, request: Request) -> Response:
        sent = SurveyImportSerializer.checked(request.data)
        file = sent["file"]
        survey = import_survey(member_of(request), file, file.name, sent["title"], sent.get("skip_columns"))
        return survey_response(survey, 201)
