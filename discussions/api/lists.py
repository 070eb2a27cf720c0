from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_of, viewer_of
from common.api.serializers import PageQuerySerializer, Serializer, page_response, page_serializer, requested_page
from discussions import access
from discussions.api import serializers as shapes
from discussions.api.responses import posts_response
from discussions.queries import feeds
from discussions.queries.search import search
from discussions.queries.stances import stances


class MemberSerializer(Serializer):
    username = serializers.CharField()
    bio = serializers.CharField(source="public_bio")
    date_joined = serializers.DateTimeField()
    is_moderator = serializers.BooleanField(source="can_moderate")
    is_suspended = serializers.BooleanField()
    banned_at = serializers.DateTimeField(allow_null=True)


class Search(APIView):
    @extend_schema(parameters=[shapes.SearchQuerySerializer], responses=page_serializer(shapes.HitSerializer))
    def get(self, request: Request) -> Response:
        """Posts that hold every word: topics with all of them in the title first, then the rest, newest first."""
        query = shapes.SearchQuerySerializer.checked(request.query_params)
        page = search(query["q"], query["tag"], query["author"], query["cursor"], query["limit"])
        own = stances(viewer_of(request), [hit.post for hit in page.items])
        return page_response(request, page, shapes.HitSerializer, stances=own)


class Tags(APIView):
    @extend_schema(responses=shapes.TagSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The 200 most used tags."""
        return Response([{"tag": tag, "topics": topics} for tag, topics in feeds.popular_tags()])


class OneMember(APIView):
    @extend_schema(responses=MemberSerializer)
    def get(self, request: Request, username: str) -> Response:
        return Response(MemberSerializer(access.get_member(username)).data)


class MemberPosts(APIView):
    @extend_schema(parameters=[shapes.MemberPostsQuerySerializer], responses=page_serializer(shapes.PostSerializer))
    def get(self, request: Request, username: str) -> Response:
        kind = shapes.MemberPostsQuerySerializer.checked(request.query_params)["kind"]
        return posts_response(request, requested_page(request, feeds.posts_by(access.get_member(username), kind)))


class Bookmarks(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(shapes.PostSerializer))
    def get(self, request: Request) -> Response:
        return posts_response(request, requested_page(request, feeds.bookmarks_of(member_of(request))))
