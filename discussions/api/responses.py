"""Posts as responses, each with the caller's own stance on it."""

from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import viewer_of
from common.api.serializers import page_response
from common.paging import Page
from discussions import access
from discussions.api.serializers import PostSerializer
from discussions.models import Post
from discussions.queries.stances import stances


def post_response(request: Request, post_id: int, status: int = 200) -> Response:
    post = access.get_post(post_id)
    return Response(PostSerializer(post, context={"stances": stances(viewer_of(request), [post])}).data, status)


def posts_response(request: Request, page: Page[Post]) -> Response:
    return page_response(request, page, PostSerializer, stances=stances(viewer_of(request), page.items))
