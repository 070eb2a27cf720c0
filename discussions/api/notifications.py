from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_of
from common.api.serializers import (
    MAX_PAGE_SIZE,
    IdField,
    PageQuerySerializer,
    Serializer,
    page_response,
    page_serializer,
    requested_page,
)
from discussions.actions.notifications import mark_read
from discussions.models import Notification
from discussions.queries.notifications import inbox_of, unread_count


class NotificationSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Notification.Kind.choices)
    summary = serializers.CharField()
    post = serializers.IntegerField(source="post_id", help_text="The post to read.")
    created_at = serializers.DateTimeField()
    read_at = serializers.DateTimeField(allow_null=True)


class NotificationQuerySerializer(PageQuerySerializer):
    unread = serializers.BooleanField(default=False)


class UnreadSerializer(Serializer):
    ids = serializers.ListField(
        child=IdField(), write_only=True, required=False, max_length=MAX_PAGE_SIZE, help_text="Leave out for all."
    )
    unread = serializers.IntegerField(read_only=True)


class Notifications(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[NotificationQuerySerializer], responses=page_serializer(NotificationSerializer))
    def get(self, request: Request) -> Response:
        inbox = inbox_of(member_of(request))
        if NotificationQuerySerializer.checked(request.query_params)["unread"]:
            inbox = inbox.filter(read_at=None)
        return page_response(request, requested_page(request, inbox), NotificationSerializer)


class Unread(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=UnreadSerializer)
    def get(self, request: Request) -> Response:
        """How many notifications are unread."""
        return Response({"unread": unread_count(member_of(request))})

    @extend_schema(request=UnreadSerializer, responses=UnreadSerializer)
    def post(self, request: Request) -> Response:
        """Mark notifications as read."""
        mark_read(member_of(request), UnreadSerializer.checked(request.data).get("ids"))
        return self.get(request)
