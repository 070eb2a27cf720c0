"""The grouping board."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from common.api.serializers import Serializer
from surveys.access import taught_question
from surveys.actions.groups import Edit, edit_groups
from surveys.actions.suggestions import refresh_suggestions
from surveys.api.base import TeacherView
from surveys.api.result_serializers import texts
from surveys.board import Group
from surveys.models import Question
from surveys.queries.groups import board_of, last_edit


class GroupEditSerializer(Serializer):
    edit = serializers.ChoiceField(Edit.values, help_text="To accept one suggestion, merge its groups.")
    groups = texts(
        default=list,
        help_text="Names; a merge keeps the first. For a split, the text to take out. For `accept_all`, any to omit.",
    )
    name = serializers.CharField(default="", allow_blank=True, help_text="For a rename.")


class AnswerGroupSerializer(Serializer):
    name = serializers.CharField(source="label")
    supporters = serializers.IntegerField()
    predictions = serializers.IntegerField()
    is_hidden = serializers.BooleanField()
    texts = serializers.DictField(source="counts", child=serializers.IntegerField())

    def to_representation(self, instance: Group) -> dict[str, Any]:
        """Free text makes thousands of groups, and going field by field takes ten times as long."""
        return {name: getattr(instance, str(field.source)) for name, field in self.fields.fields.items()}


class BoardSerializer(Serializer):
    groups = AnswerGroupSerializer(many=True)
    last_edit = serializers.CharField(allow_null=True, help_text="What `undo` would take back.")
    suggestions = serializers.ListField(child=texts())
    suggestions_are_current = serializers.BooleanField(help_text="If not, the worker is at it: ask again shortly.")
    suggestions_warning = serializers.CharField(help_text="Says so where they come from spelling alone.")


class QuestionGroups(TeacherView):
    @extend_schema(summary="Read a question's groups, and the merges suggested by meaning", responses=BoardSerializer)
    def get(self, request: Request, question_id: int) -> Response:
        return _board_response(taught_question(member_of(request), question_id))

    @extend_schema(summary="Edit a question's groups", request=GroupEditSerializer, responses=BoardSerializer)
    def post(self, request: Request, question_id: int) -> Response:
        sent = GroupEditSerializer.checked(request.data)
        return _board_response(edit_groups(member_of(request), question_id, sent["edit"], sent["groups"], sent["name"]))


def _board_response(question: Question) -> Response:
    suggested = refresh_suggestions(question)
    board = {
        "groups": board_of(question).groups,
        "last_edit": last_edit(question),
        "suggestions": [[group.label for group in groups] for groups in suggested.merges],
        "suggestions_are_current": suggested.is_current,
        "suggestions_warning": suggested.warning,
    }
    return Response(BoardSerializer(board).data)
