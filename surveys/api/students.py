"""What a student does. It needs no account, even on a private site, unless the survey asks for one."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import viewer_of
from common.api.serializers import IdField, Serializer
from surveys import limits
from surveys.access import Student, join, new_token, version_of
from surveys.actions.responses import key_for_code, respond
from surveys.api.result_serializers import AnswerCountsSerializer, OwnResponseSerializer, QuestionResultSerializer
from surveys.api.serializers import ShownQuestionSerializer
from surveys.downloads import PICTURE_TYPE, picture_response
from surveys.models import State
from surveys.queries.phones import cards_for

TOKEN_HEADER = OpenApiParameter("Participant-Token", location="header", description="A guest's token, from joining.")


class JoinCodeSerializer(Serializer):
    code = serializers.CharField(max_length=20)


class JoinedSerializer(Serializer):
    key = serializers.CharField()
    token = serializers.CharField(help_text="A guest keeps it, and sends it as the header `Participant-Token`.")


class SurveyVersionSerializer(Serializer):
    version = serializers.IntegerField(help_text="Changes whenever there is something new for students to see.")


class CardSerializer(Serializer):
    question = ShownQuestionSerializer()
    response = OwnResponseSerializer(allow_null=True)
    tally = AnswerCountsSerializer(allow_null=True, help_text="Null until the teacher shows what most people said.")
    result = QuestionResultSerializer(allow_null=True, help_text="Null until the teacher reveals it.")
    own_group = serializers.CharField(source="own_label", allow_null=True)
    own_rank = serializers.IntegerField(allow_null=True)
    topic = IdField(source="topic_id", allow_null=True, help_text="The forum post that discusses the result.")


class JoinedSurveySerializer(SurveyVersionSerializer):
    title = serializers.CharField()
    state = serializers.ChoiceField(State.choices)
    is_paced = serializers.BooleanField()
    current_question = IdField(source="current_id", allow_null=True)
    cards = CardSerializer(many=True, help_text="One for each question that you may see now.")


class AnswerSerializer(Serializer):
    answer = serializers.CharField(max_length=limits.MAX_ANSWER, allow_null=True, help_text="Null is “I don’t know”.")
    predictions = serializers.ListField(
        child=serializers.CharField(max_length=limits.MAX_ANSWER), max_length=limits.MAX_PREDICTIONS, default=list
    )


class StudentView(APIView):
    permission_classes = [AllowAny]

    def student(self, request: Request) -> Student:
        return Student(viewer_of(request), request.headers.get(TOKEN_HEADER.name, ""), request.META["REMOTE_ADDR"])


class Join(StudentView):
    @extend_schema(summary="Join a survey by its code", request=JoinCodeSerializer, responses=JoinedSerializer)
    def post(self, request: Request) -> Response:
        key = key_for_code(JoinCodeSerializer.checked(request.data)["code"], self.student(request).address)
        return Response({"key": key, "token": new_token()})


class JoinedSurvey(StudentView):
    @extend_schema(summary="Read what a student sees", parameters=[TOKEN_HEADER], responses=JoinedSurveySerializer)
    def get(self, request: Request, key: str) -> Response:
        student = self.student(request)
        joined = join(student, key)
        data = JoinedSurveySerializer({**vars(joined.survey), "cards": cards_for(student, joined)}).data
        return Response(data, headers={"Cache-Control": "no-store"})


class SurveyVersion(StudentView):
    authentication_classes = []

    @extend_schema(summary="Ask cheaply whether a survey has changed", responses=SurveyVersionSerializer)
    def get(self, request: Request, key: str) -> Response:
        return Response({"version": version_of(key)}, headers={"Cache-Control": "no-store"})


class OwnResponse(StudentView):
    @extend_schema(
        summary="Give or change your response",
        parameters=[TOKEN_HEADER],
        request=AnswerSerializer,
        responses=OwnResponseSerializer,
    )
    def put(self, request: Request, key: str, question_id: int) -> Response:
        saved = respond(self.student(request), key, question_id, **AnswerSerializer.checked(request.data))
        return Response(OwnResponseSerializer(saved).data)


class ShownPicture(StudentView):
    @extend_schema(summary="Fetch the picture of a question that you may see", responses={(200, PICTURE_TYPE): bytes})
    def get(self, request: Request, key: str, question_id: int) -> HttpResponse:
        return picture_response(join(self.student(request), key).question(question_id))
