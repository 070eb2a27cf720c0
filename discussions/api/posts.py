from django.urls import reverse
from django.utils.http import urlencode
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_of, viewer_of
from common.api.serializers import PageQuerySerializer, page_response, page_serializer, requested_page
from discussions import access
from discussions.actions import content, posts, withdrawal
from discussions.actions.reading import set_bookmark
from discussions.actions.votes import cast_vote
from discussions.api import serializers as shapes
from discussions.api.responses import post_response, posts_response
from discussions.outline import Branch
from discussions.queries.feeds import Feed
from discussions.queries.history import earlier_versions
from discussions.queries.stances import stances
from discussions.queries.threads import cursor_for_more, thread_page


class Posts(APIView):
    @extend_schema("posts_list", [shapes.FeedQuerySerializer], responses=page_serializer(shapes.PostSerializer))
    def get(self, request: Request) -> Response:
        """A feed of topics."""
        query = shapes.FeedQuerySerializer.checked(request.query_params)
        feed = Feed(query["sort"], query["period"], query["tag"])
        return posts_response(request, feed.page(query["cursor"], query["limit"]))

    @extend_schema(request=shapes.NewPostSerializer, responses={201: shapes.PostSerializer})
    def post(self, request: Request) -> Response:
        """Post a topic or a reply. Sending the same one again within ten minutes returns the first."""
        member, fields = member_of(request), shapes.NewPostSerializer.checked(request.data)
        if parent := fields.pop("parent"):
            post = posts.create_reply(member, parent, content.body_of_reply(fields))
        else:
            post = posts.create_topic(member, **{"title": "", **fields})
        return post_response(request, post.pk, 201)


class OnePost(APIView):
    @extend_schema(responses=shapes.PostSerializer)
    def get(self, request: Request, post_id: int) -> Response:
        return post_response(request, post_id)

    @extend_schema(request=shapes.PostChangeSerializer, responses=shapes.PostSerializer)
    def patch(self, request: Request, post_id: int) -> Response:
        """Edit your own post. The earlier version is kept."""
        posts.edit_post(member_of(request), post_id, **shapes.PostChangeSerializer.checked(request.data))
        return post_response(request, post_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, post_id: int) -> Response:
        """Delete your own post for good. Replies to it stay."""
        withdrawal.delete_post(member_of(request), post_id)
        return Response(status=204)


class Vote(APIView):
    @extend_schema(request=shapes.VoteSerializer, responses=shapes.VoteSerializer)
    def put(self, request: Request, post_id: int) -> Response:
        """Set your vote. Repeating it changes nothing."""
        value = shapes.VoteSerializer.checked(request.data)["vote"]
        return Response(cast_vote(member_of(request), post_id, value)._asdict())


class Thread(APIView):
    @extend_schema(parameters=[shapes.ThreadQuerySerializer], responses=shapes.ThreadSerializer)
    def get(self, request: Request, post_id: int) -> Response:
        """A post with those above it and a page of those below it."""
        query = shapes.ThreadQuerySerializer.checked(request.query_params)
        page = thread_page(post_id, query["sort"], query["cursor"])

        def more(branch: Branch) -> dict[str, object]:
            rest = urlencode({"sort": page.order, "cursor": cursor_for_more(branch) or ""})
            address = request.build_absolute_uri(f"{reverse('api:thread', args=[branch.post])}?{rest}")
            return {"post": branch.post, "count": branch.more, "url": address}

        branches = list(page.root.below())
        thread = {
            "ancestors": page.ancestors,
            "post": page.focus,
            "replies": [page.posts[branch.post] for branch in branches],
            "more": [more(branch) for branch in (page.root, *branches) if branch.more],
        }
        context = {"stances": stances(viewer_of(request), page.posts.values())}
        return Response(shapes.ThreadSerializer(thread, context=context).data)


class Revisions(APIView):
    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(shapes.RevisionSerializer))
    def get(self, request: Request, post_id: int) -> Response:
        """A post's earlier versions, newest first."""
        versions = earlier_versions(viewer_of(request), access.get_post(post_id))
        return page_response(request, requested_page(request, versions), shapes.RevisionSerializer)


class Bookmark(APIView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, post_id: int) -> Response:
        set_bookmark(member_of(request), post_id, True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, post_id: int) -> Response:
        set_bookmark(member_of(request), post_id, False)
        return Response(status=204)


class Preview(APIView):
    @extend_schema(request=shapes.PreviewSerializer, responses=shapes.PreviewSerializer)
    def post(self, request: Request) -> Response:
        """Render Markdown as a post would be, without saving it."""
        written = content.render_body(shapes.PreviewSerializer.checked(request.data)["body"])
        return Response({"body_html": written.fields["body_html"]})
