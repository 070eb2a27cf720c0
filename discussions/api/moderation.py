from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_of
from common.api.serializers import PageQuerySerializer, Serializer, page_response, page_serializer, requested_page
from discussions import access, limits
from discussions.actions import moderation, sanctions
from discussions.api.lists import MemberSerializer
from discussions.api.responses import post_response
from discussions.api.serializers import PostSerializer
from discussions.models import ModerationEntry
from discussions.queries.moderation import public_log, reported_posts
from discussions.queries.stances import stances


class ReportSerializer(Serializer):
    reason = serializers.CharField(max_length=limits.MAX_REASON)
    reporter = serializers.CharField(source="reporter.username", read_only=True)
    created_at = serializers.DateTimeField(read_only=True)


class ReportedPostSerializer(Serializer):
    post = PostSerializer(source="*")
    reports = ReportSerializer(source="open_reports", many=True)


class ReasonSerializer(Serializer):
    reason = serializers.CharField(default="", allow_blank=True, max_length=limits.MAX_REASON, help_text="Public.")


class PostActionSerializer(ReasonSerializer):
    action = serializers.ChoiceField(list(moderation.POST_ACTIONS))


class MemberActionSerializer(ReasonSerializer):
    action = serializers.ChoiceField(sanctions.MEMBER_ACTIONS)
    days = serializers.IntegerField(required=False, min_value=1, max_value=limits.MAX_SUSPENSION_DAYS)
    void_votes = serializers.BooleanField(default=False, help_text="With a ban. It cannot be undone.")


class LogEntrySerializer(Serializer):
    id = serializers.IntegerField()
    moderator = serializers.CharField(source="moderator.username")
    action = serializers.ChoiceField(ModerationEntry.Action.choices)
    post = serializers.IntegerField(source="post_id", allow_null=True)
    member = serializers.CharField(source="member.username", allow_null=True)
    reason = serializers.CharField()
    until = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class ReportPost(APIView):
    @extend_schema(request=ReportSerializer, responses={204: None})
    def post(self, request: Request, post_id: int) -> Response:
        """Report a post to the moderators."""
        moderation.report_post(member_of(request), post_id, ReportSerializer.checked(request.data)["reason"])
        return Response(status=204)


class Queue(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(ReportedPostSerializer))
    def get(self, request: Request) -> Response:
        """Posts with open reports. For moderators."""
        moderator = member_of(request)
        page = requested_page(request, reported_posts(moderator))
        return page_response(request, page, ReportedPostSerializer, stances=stances(moderator, page.items))


class Log(APIView):
    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(LogEntrySerializer))
    def get(self, request: Request) -> Response:
        return page_response(request, requested_page(request, public_log()), LogEntrySerializer)


class ModeratePost(APIView):
    @extend_schema(request=PostActionSerializer, responses=PostSerializer)
    def post(self, request: Request, post_id: int) -> Response:
        """Remove or restore a post, lock or pin its thread, or dismiss its reports. For moderators."""
        moderation.moderate_post(member_of(request), post_id, **PostActionSerializer.checked(request.data))
        return post_response(request, post_id)


class ModerateMember(APIView):
    @extend_schema(request=MemberActionSerializer, responses=MemberSerializer)
    def post(self, request: Request, username: str) -> Response:
        """Suspend, ban or reinstate an account. For moderators."""
        member = access.get_member(username)
        sanctions.moderate_member(member_of(request), member, **MemberActionSerializer.checked(request.data))
        return Response(MemberSerializer(member).data)
