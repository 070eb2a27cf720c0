"""Surveys and questions, as their teachers see and send them."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.serializers import IdField, Serializer
from common.site import absolute_url
from surveys import limits
from surveys.joining import Invitation
from surveys.models import Algorithm, Question, Stage, State, Survey
from surveys.puzzles import PUZZLES
from surveys.queries.surveys import questions_of


class SurveyChangeSerializer(Serializer):
    title = serializers.CharField(max_length=limits.MAX_TITLE, required=False)
    is_paced = serializers.BooleanField(required=False, help_text="Students see only the current question.")
    requires_sign_in = serializers.BooleanField(required=False)
    algorithm = serializers.ChoiceField(Algorithm.choices, required=False)


class NewSurveySerializer(SurveyChangeSerializer):
    title = serializers.CharField(max_length=limits.MAX_TITLE)


class SurveySummarySerializer(Serializer):
    id = IdField()
    title = serializers.CharField()
    owner = serializers.CharField(source="owner.username")
    state = serializers.ChoiceField(State.choices)
    code = serializers.CharField()
    created_at = serializers.DateTimeField()


class QuestionChangeSerializer(Serializer):
    prompt = serializers.CharField(max_length=limits.MAX_PROMPT, required=False, help_text="Markdown.")
    right_answer = serializers.CharField(max_length=limits.MAX_ANSWER, required=False, allow_blank=True)
    picture_alt = serializers.CharField(max_length=limits.MAX_PICTURE_ALT, required=False, allow_blank=True)


class NewQuestionSerializer(QuestionChangeSerializer):
    prompt = serializers.CharField(max_length=limits.MAX_PROMPT, help_text="Markdown.")


class ShownQuestionSerializer(Serializer):
    """The parts that students see too."""

    id = IdField()
    position = serializers.IntegerField()
    prompt = serializers.CharField()
    prompt_html = serializers.CharField()
    picture_url = serializers.SerializerMethodField()
    picture_alt = serializers.CharField()
    stage = serializers.ChoiceField(Stage.choices)
    takes_answers = serializers.BooleanField()

    def picture_path(self, question: Question) -> str:
        return reverse("api:join_picture", args=[question.survey.key, question.pk])

    def get_picture_url(self, question: Question) -> str | None:
        if not question.picture_digest:
            return None
        return absolute_url(f"{self.picture_path(question)}?v={question.picture_digest}")


class QuestionSerializer(ShownQuestionSerializer):
    survey = IdField(source="survey_id")
    right_answer = serializers.CharField()
    response_count = serializers.SerializerMethodField()

    def picture_path(self, question: Question) -> str:
        return reverse("api:question_picture", args=[question.pk])

    def get_response_count(self, question: Question) -> int:
        counted: int | None = getattr(question, "response_count", None)
        return question.responses.count() if counted is None else counted


class SurveySerializer(SurveySummarySerializer):
    is_paced = serializers.BooleanField()
    requires_sign_in = serializers.BooleanField()
    algorithm = serializers.ChoiceField(Algorithm.choices)
    key = serializers.CharField(help_text="What the code leads to. Students' calls go by it.")
    join_url = serializers.SerializerMethodField()
    current_question = IdField(source="current_id", allow_null=True)
    co_teachers = serializers.ListField(child=serializers.CharField(), source="co_teachers.all")
    questions = serializers.SerializerMethodField()

    @extend_schema_field(QuestionSerializer(many=True))
    def get_questions(self, survey: Survey) -> Any:
        return QuestionSerializer(questions_of(survey), many=True).data

    def get_join_url(self, survey: Survey) -> str:
        return Invitation(survey).url


class StateSerializer(Serializer):
    state = serializers.ChoiceField([state for state in State.values if state != State.DRAFT])


class StageSerializer(Serializer):
    stage = serializers.ChoiceField(Stage.choices)


class CurrentQuestionSerializer(Serializer):
    question = IdField()


class PositionSerializer(Serializer):
    position = serializers.IntegerField(min_value=1, max_value=limits.MAX_QUESTIONS)


class PictureSerializer(Serializer):
    picture = serializers.FileField()


class PuzzleChoiceSerializer(Serializer):
    puzzle = serializers.ChoiceField(list(PUZZLES))


class PuzzleSerializer(PuzzleChoiceSerializer):
    name = serializers.CharField()
    prompt = serializers.CharField()
    right_answer = serializers.CharField()
