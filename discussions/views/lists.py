"""Pages that list posts."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import member_of, viewer_of
from common.page_cache import cached_for_guests
from common.paging import Page, page_of
from discussions import access
from discussions.actions.sanctions import may_sanction
from discussions.models import Post
from discussions.queries import feeds
from discussions.queries.search import search as search_posts
from discussions.views.drawing import drawer


@require_safe
@cached_for_guests
def feed(request: HttpRequest, tag: str = "") -> HttpResponse:
    sort = request.GET.get("sort", "hot")
    chosen = feeds.Feed(sort, request.GET.get("period", "month" if sort == "top" else "all"), tag)
    page = chosen.page(request.GET.get("cursor"))
    return _render_list(request, "feed", page, feed=chosen, sorts=feeds.SORTS, periods=feeds.PERIODS)


@require_safe
@cached_for_guests
def tags(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/tags.jinja", {"tags": feeds.popular_tags()})


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query, tag, author, cursor = (request.GET.get(name, "").strip() for name in ("q", "tag", "author", "cursor"))
    page = search_posts(query, tag, author, cursor)
    return render(request, "discussions/search.jinja", {"page": page, "query": query, "tag": tag, "author": author})


@require_safe
@cached_for_guests
def profile(request: HttpRequest, username: str) -> HttpResponse:
    member, viewer = access.get_member(username), viewer_of(request)
    kind = request.GET.get("kind", "all")
    page = page_of(feeds.posts_by(member, kind), request.GET.get("cursor"))
    can_sanction = viewer is not None and may_sanction(viewer, member)
    return _render_list(request, "profile", page, member=member, kind=kind, can_sanction=can_sanction)


@require_safe
@login_required
def bookmarks(request: HttpRequest) -> HttpResponse:
    return _render_list(
        request, "bookmarks", page_of(feeds.bookmarks_of(member_of(request)), request.GET.get("cursor"))
    )


def _render_list(request: HttpRequest, template: str, page: Page[Post], **context: Any) -> HttpResponse:
    context |= {"page": page, "draw": drawer(request, page.items)}
    return render(request, f"discussions/{template}.jinja", context)
