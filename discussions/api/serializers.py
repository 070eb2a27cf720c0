"""The shapes of posts and votes."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.serializers import IdField, PageQuerySerializer, Serializer
from discussions import limits
from discussions.models import Post
from discussions.outline import ORDERS
from discussions.queries import feeds


class ContentSerializer(Serializer):
    title = serializers.CharField()
    url = serializers.CharField()
    body = serializers.CharField(help_text="Markdown.")
    body_html = serializers.CharField()
    tags = serializers.ListField(source="tag_list", child=serializers.CharField())


class TallySerializer(Serializer):
    upvotes = serializers.IntegerField()
    votes = serializers.IntegerField()


class InformedSerializer(Serializer):
    probability = serializers.FloatField()
    low = serializers.FloatField(help_text="The 90% interval runs from `low` to `high`.")
    high = serializers.FloatField()


class TopReplySerializer(Serializer):
    id = serializers.IntegerField()
    informed = TallySerializer(help_text="The votes on this post of those who considered the reply.")
    uninformed = TallySerializer()


class OwnStanceSerializer(Serializer):
    vote = serializers.IntegerField()
    is_uninformed = serializers.BooleanField(help_text="You voted, and have not considered the top reply.")
    has_bookmark = serializers.BooleanField()


class PostSerializer(ContentSerializer):
    """A deleted or removed post has empty text and no author."""

    id = serializers.IntegerField()
    topic = serializers.IntegerField(source="thread.topic_id")
    parent = serializers.IntegerField(source="parent_id", allow_null=True)  # type: ignore[assignment]
    depth = serializers.IntegerField()
    author = serializers.CharField(source="author_name", allow_null=True)
    state = serializers.ChoiceField(["visible", "deleted", "removed"])
    figure_url = serializers.CharField()
    created_at = serializers.DateTimeField()
    edited_at = serializers.DateTimeField(allow_null=True)
    edited_after_votes = serializers.BooleanField()
    thread_replies = serializers.IntegerField(source="thread.reply_count")
    is_locked = serializers.BooleanField(source="thread.is_locked")
    is_pinned = serializers.BooleanField(source="thread.is_pinned")
    upvotes = serializers.IntegerField()
    votes = serializers.IntegerField()
    informed = serializers.SerializerMethodField(help_text="Null until the post is first scored, a second or so.")
    top_reply = serializers.SerializerMethodField()
    mine = serializers.SerializerMethodField(help_text="Null for a guest.")

    @extend_schema_field(InformedSerializer(allow_null=True))
    def get_informed(self, post: Post) -> dict[str, Any] | None:
        if post.informed is None:
            return None
        return {"probability": post.informed, "low": post.informed_low, "high": post.informed_high}

    @extend_schema_field(TopReplySerializer(allow_null=True))
    def get_top_reply(self, post: Post) -> dict[str, Any] | None:
        if post.top_reply_id is None:
            return None
        return {
            "id": post.top_reply_id,
            "informed": {"upvotes": post.informed_upvotes, "votes": post.informed_votes},
            "uninformed": {"upvotes": post.uninformed_upvotes, "votes": post.uninformed_votes},
        }

    @extend_schema_field(OwnStanceSerializer(allow_null=True))
    def get_mine(self, post: Post) -> dict[str, Any] | None:
        stance = self.context["stances"][post.pk]
        if not stance.signed_in:
            return None
        return {"vote": stance.vote, "is_uninformed": stance.is_uninformed, "has_bookmark": stance.has_bookmark}


class PostChangeSerializer(Serializer):
    title = serializers.CharField(required=False, allow_blank=True, max_length=limits.MAX_TITLE)
    url = serializers.CharField(required=False, allow_blank=True, max_length=limits.MAX_URL)
    body = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=limits.MAX_BODY)
    tags = serializers.ListField(
        required=False, child=serializers.CharField(max_length=limits.MAX_TAG), max_length=limits.MAX_TAGS
    )


class NewPostSerializer(PostChangeSerializer):
    """A topic needs a title. A reply needs a parent and a body, and takes nothing else."""

    parent = IdField(default=None, allow_null=True)  # type: ignore[assignment]


class PreviewSerializer(Serializer):
    body = serializers.CharField(write_only=True, allow_blank=True, trim_whitespace=False, max_length=limits.MAX_BODY)
    body_html = serializers.CharField(read_only=True)


class VoteSerializer(Serializer):
    vote = serializers.IntegerField(min_value=-1, max_value=1, help_text="The wanted state: 1, -1, or 0 to clear.")
    upvotes = serializers.IntegerField(read_only=True)
    votes = serializers.IntegerField(read_only=True)


class RevisionSerializer(ContentSerializer):
    written_at = serializers.DateTimeField()


class MoreRepliesSerializer(Serializer):
    post = serializers.IntegerField()
    count = serializers.IntegerField(help_text="Direct replies to the post that this page leaves out.")
    url = serializers.URLField()


class ThreadSerializer(Serializer):
    ancestors = PostSerializer(many=True)
    post = PostSerializer()
    replies = PostSerializer(many=True, help_text="In reading order: each is followed by those below it.")
    more = MoreRepliesSerializer(many=True)


class HitSerializer(Serializer):
    post = PostSerializer()
    title = serializers.CharField(help_text="HTML, with matches in <mark>.")
    excerpt = serializers.CharField(help_text="HTML, with matches in <mark>.")


class TagSerializer(Serializer):
    tag = serializers.CharField()
    topics = serializers.IntegerField()


class FeedQuerySerializer(PageQuerySerializer):
    sort = serializers.ChoiceField(list(feeds.SORTS), default="hot")
    period = serializers.ChoiceField(list(feeds.PERIODS), default="all")
    tag = serializers.CharField(default="", allow_blank=True)


class ThreadQuerySerializer(Serializer):
    sort = serializers.ChoiceField(list(ORDERS), default="best")
    cursor = serializers.CharField(default="", allow_blank=True)


class SearchQuerySerializer(PageQuerySerializer):
    q = serializers.CharField(allow_blank=True, max_length=limits.MAX_SEARCH)
    tag = serializers.CharField(default="", allow_blank=True)
    author = serializers.CharField(default="", allow_blank=True)


class MemberPostsQuerySerializer(PageQuerySerializer):
    kind = serializers.ChoiceField(feeds.KINDS, default="all")
