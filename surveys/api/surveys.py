"""Building and running a survey."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from common.api.serializers import PageQuerySerializer, page_response, page_serializer, requested_page
from surveys.access import taught_survey
from surveys.actions import running
from surveys.actions import surveys as actions
from surveys.api.base import TeacherView
from surveys.api.serializers import (
    CurrentQuestionSerializer,
    NewSurveySerializer,
    StateSerializer,
    SurveyChangeSerializer,
    SurveySerializer,
    SurveySummarySerializer,
)
from surveys.models import Survey
from surveys.queries.surveys import surveys_of


def survey_response(survey: Survey, status: int = 200) -> Response:
    return Response(SurveySerializer(survey).data, status)


class SurveyList(TeacherView):
    @extend_schema(
        operation_id="surveys_list",
        summary="List the surveys that you teach",
        parameters=[PageQuerySerializer],
        responses=page_serializer(SurveySummarySerializer),
    )
    def get(self, request: Request) -> Response:
        page = requested_page(request, surveys_of(member_of(request)))
        return page_response(request, page, SurveySummarySerializer)

    @extend_schema(summary="Make a survey", request=NewSurveySerializer, responses={201: SurveySerializer})
    def post(self, request: Request) -> Response:
        settings = actions.Settings(**NewSurveySerializer.checked(request.data))
        return survey_response(actions.create_survey(member_of(request), settings), 201)


class SurveyDetail(TeacherView):
    @extend_schema(summary="Read a survey, with its questions and live counts", responses=SurveySerializer)
    def get(self, request: Request, survey_id: int) -> Response:
        return survey_response(taught_survey(member_of(request), survey_id))

    @extend_schema(summary="Change a survey's settings", request=SurveyChangeSerializer, responses=SurveySerializer)
    def patch(self, request: Request, survey_id: int) -> Response:
        settings = actions.Settings(**SurveyChangeSerializer.checked(request.data))
        return survey_response(actions.update_survey(member_of(request), survey_id, settings))

    @extend_schema(summary="Delete a survey that you own", responses={204: None})
    def delete(self, request: Request, survey_id: int) -> Response:
        actions.delete_survey(member_of(request), survey_id)
        return Response(status=204)


class SurveyCopy(TeacherView):
    @extend_schema(summary="Copy a survey, without its responses", request=None, responses={201: SurveySerializer})
    def post(self, request: Request, survey_id: int) -> Response:
        return survey_response(actions.copy_survey(member_of(request), survey_id), 201)


class CoTeacher(TeacherView):
    @extend_schema(summary="Add a co-teacher", request=None, responses=SurveySerializer)
    def put(self, request: Request, survey_id: int, username: str) -> Response:
        return survey_response(actions.add_co_teacher(member_of(request), survey_id, username))

    @extend_schema(summary="Remove a co-teacher, or leave", responses={204: None})
    def delete(self, request: Request, survey_id: int, username: str) -> Response:
        actions.remove_co_teacher(member_of(request), survey_id, username)
        return Response(status=204)


class SurveyState(TeacherView):
    @extend_schema(summary="Open, close or reveal every question", request=StateSerializer, responses=SurveySerializer)
    def put(self, request: Request, survey_id: int) -> Response:
        state = StateSerializer.checked(request.data)["state"]
        return survey_response(running.set_state(member_of(request), survey_id, state))


class CurrentQuestion(TeacherView):
    @extend_schema(
        summary="Move the class to a question", request=CurrentQuestionSerializer, responses=SurveySerializer
    )
    def put(self, request: Request, survey_id: int) -> Response:
        question_id = CurrentQuestionSerializer.checked(request.data)["question"]
        return survey_response(running.show_question(member_of(request), survey_id, question_id))


class SurveyReset(TeacherView):
    @extend_schema(summary="Delete all responses and go back to a draft", request=None, responses=SurveySerializer)
    def post(self, request: Request, survey_id: int) -> Response:
        return survey_response(running.reset_survey(member_of(request), survey_id))
