"""Renders each look of a post once. Most readers stand the same way on most posts, so they share the HTML."""

from collections.abc import Callable, Collection, Mapping

from django.http import HttpRequest
from markupsafe import Markup

from accounts.access import viewer_of
from common.memo import Memo
from common.site import site_of
from discussions.models import Post
from discussions.queries.stances import Stance, stances

Macro = Callable[[Post, Stance, Mapping[int, Post]], Markup]

drawn: Memo[Markup] = Memo(capacity=4_000_000)


def drawer(request: HttpRequest, posts: Collection[Post], seen: int | None = None) -> Callable[[Macro, int], Markup]:
    """A template's `draw(macro, post_id)`, for these posts and this reader."""
    by_id, stance_on = {post.pk: post for post in posts}, stances(viewer_of(request), posts, seen)
    setting = site_of(request).revision, request.LANGUAGE_CODE

    def draw(macro: Macro, post_id: int) -> Markup:
        post, stance = by_id[post_id], stance_on[post_id]
        # Whatever changes a post raises one of its thread's versions, or the site's revision.
        key = (macro, post_id, stance, post.thread.version, post.thread.scored_version, setting)
        if (html := drawn.get(key)) is None:
            html = macro(post, stance, by_id)
            drawn.put(key, html, len(html))
        return html

    return draw
