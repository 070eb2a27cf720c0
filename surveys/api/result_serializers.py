"""Responses and results."""

from typing import Any

from rest_framework import serializers

from common.api.serializers import IdField, Serializer
from surveys import models
from surveys.hierarchy import Verdict
from surveys.queries.phones import OwnResponse


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class OwnResponseSerializer(Serializer):
    answer = serializers.SerializerMethodField(help_text="As typed. Null is “I don’t know”.")
    predictions = texts()

    def get_answer(self, response: models.Response | OwnResponse) -> str | None:
        return response.answer or None


class StudentResponseSerializer(OwnResponseSerializer):
    id = IdField()
    name = serializers.CharField(help_text="Empty unless the survey required signing in.")
    saved_at = serializers.DateTimeField()


class AnswerCountsSerializer(Serializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Supporters of each answer, most first.")
    plurality = texts(help_text="Several in a tie.")
    dont_know = serializers.IntegerField()


class HierarchySerializer(Serializer):
    respondents = serializers.IntegerField()
    dont_know = serializers.IntegerField()
    tiers = serializers.ListField(child=texts(), help_text="From the top down.")
    top = texts(help_text="Several in a tie or a shared tier.")
    supporters = serializers.DictField(child=serializers.IntegerField(), help_text="Of ranked answers, in rank order.")
    rare = serializers.DictField(child=serializers.IntegerField(), help_text="Of answers too rare to rank.")
    matrix = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Rows answered and columns predicted, both in rank order.",
    )
    plurality = texts()
    surprisingly_popular = serializers.CharField(allow_null=True)
    top_shares = serializers.DictField(child=serializers.FloatField(), help_text="How often each led a resample.")
    lack_of_fit = serializers.FloatField()
    optimal = serializers.BooleanField(help_text="False where the order is the best found, but not proven best.")
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])


class QuestionResultSerializer(Serializer):
    hierarchy = HierarchySerializer()
    explanation = serializers.CharField(help_text="Why the top answer is on top, or why there is too little to rank.")
    right_answer = serializers.CharField()
    right_group = serializers.CharField(source="right_label", allow_null=True)


class ResultTopicSerializer(Serializer):
    topic = IdField(help_text="A post's id. Asking again gives the same one.")


class MarkedQuestionSerializer(Serializer):
    question = IdField(source="question.pk")
    result = QuestionResultSerializer()


class MisconceptionSerializer(Serializer):
    question = IdField(source="question.pk")
    answer = serializers.CharField()
    supporters = serializers.IntegerField()
    share = serializers.FloatField()
    rank = serializers.IntegerField(allow_null=True)


class SurveyResultsSerializer(Serializer):
    results = MarkedQuestionSerializer(many=True)
    marked = serializers.IntegerField(help_text="Questions with both a right answer and responses.")
    plurality_right = serializers.IntegerField()
    hierarchy_right = serializers.IntegerField()
    misconceptions = MisconceptionSerializer(many=True)
