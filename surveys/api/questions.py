"""Writing questions, and taking one through its stages."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from surveys.access import taught_question
from surveys.actions import questions as actions
from surveys.actions.questions import Content
from surveys.actions.running import set_stage
from surveys.api import serializers as shapes
from surveys.api.base import TeacherView
from surveys.api.serializers import QuestionSerializer
from surveys.downloads import PICTURE_TYPE, picture_response
from surveys.models import Question
from surveys.puzzles import PUZZLES


def question_response(question: Question, status: int = 200) -> Response:
    return Response(QuestionSerializer(question).data, status)


class QuestionList(TeacherView):
    @extend_schema(summary="Add a question", request=shapes.NewQuestionSerializer, responses={201: QuestionSerializer})
    def post(self, request: Request, survey_id: int) -> Response:
        content = Content(**shapes.NewQuestionSerializer.checked(request.data))
        return question_response(actions.add_question(member_of(request), survey_id, content), 201)


class PuzzleBank(TeacherView):
    @extend_schema(summary="List the classic puzzles", responses=shapes.PuzzleSerializer(many=True))
    def get(self, request: Request) -> Response:
        puzzles = [{"puzzle": key, **puzzle._asdict()} for key, puzzle in PUZZLES.items()]
        return Response(shapes.PuzzleSerializer(puzzles, many=True).data)


class PuzzleQuestion(TeacherView):
    @extend_schema(
        summary="Add a classic puzzle", request=shapes.PuzzleChoiceSerializer, responses={201: QuestionSerializer}
    )
    def post(self, request: Request, survey_id: int) -> Response:
        name = shapes.PuzzleChoiceSerializer.checked(request.data)["puzzle"]
        return question_response(actions.add_puzzle(member_of(request), survey_id, name), 201)


class QuestionDetail(TeacherView):
    @extend_schema(summary="Read a question", responses=QuestionSerializer)
    def get(self, request: Request, question_id: int) -> Response:
        return question_response(taught_question(member_of(request), question_id))

    @extend_schema(summary="Edit a question", request=shapes.QuestionChangeSerializer, responses=QuestionSerializer)
    def patch(self, request: Request, question_id: int) -> Response:
        content = Content(**shapes.QuestionChangeSerializer.checked(request.data))
        return question_response(actions.update_question(member_of(request), question_id, content))

    @extend_schema(summary="Delete a question and its responses", responses={204: None})
    def delete(self, request: Request, question_id: int) -> Response:
        actions.delete_question(member_of(request), question_id)
        return Response(status=204)


class QuestionPosition(TeacherView):
    @extend_schema(summary="Move a question", request=shapes.PositionSerializer, responses=QuestionSerializer)
    def put(self, request: Request, question_id: int) -> Response:
        position = shapes.PositionSerializer.checked(request.data)["position"]
        return question_response(actions.move_question(member_of(request), question_id, position))


class QuestionStage(TeacherView):
    @extend_schema(
        summary="Close, reopen or reveal one question", request=shapes.StageSerializer, responses=QuestionSerializer
    )
    def put(self, request: Request, question_id: int) -> Response:
        stage = shapes.StageSerializer.checked(request.data)["stage"]
        return question_response(set_stage(member_of(request), question_id, stage))


class QuestionPicture(TeacherView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Fetch a question's picture", responses={(200, PICTURE_TYPE): bytes})
    def get(self, request: Request, question_id: int) -> HttpResponse:
        return picture_response(taught_question(member_of(request), question_id))

    @extend_schema(summary="Set a question's picture", request=shapes.PictureSerializer, responses=QuestionSerializer)
    def put(self, request: Request, question_id: int) -> Response:
        content = Content(**shapes.PictureSerializer.checked(request.data))
        return question_response(actions.update_question(member_of(request), question_id, content))

    @extend_schema(summary="Remove a question's picture", responses={204: None})
    def delete(self, request: Request, question_id: int) -> Response:
        actions.update_question(member_of(request), question_id, Content(remove_picture=True))
        return Response(status=204)
