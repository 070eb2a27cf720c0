"""What feed readers and search engines fetch."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import require_safe

from common.page_cache import cached_for_guests
from common.site import absolute_url, site_of
from discussions.models import Thread
from discussions.queries.feeds import Feed, topics_in_threads

SITEMAP_THREADS = 2_000
XML = "application/xml; charset=utf-8"


@require_safe
@cached_for_guests
def atom(request: HttpRequest, tag: str = "") -> HttpResponse:
    site = site_of(request)
    page = reverse("tag", args=[tag]) if tag else reverse("feed")
    title = f"{site.name}: {tag}" if tag else site.name
    feed = Atom1Feed(title, absolute_url(page), site.description, feed_url=absolute_url(request.path))
    for topic in Feed("new", tag=tag).page(None).items:
        address = absolute_url(topic.get_absolute_url())
        feed.add_item(
            title=topic.title,
            link=address,
            unique_id=address,
            description=topic.body_html,
            author_name=topic.author_name or site.name,
            pubdate=topic.created_at,
            updateddate=topic.edited_at or topic.created_at,
            categories=topic.tag_list,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


@require_safe
@cached_for_guests
def sitemap_index(request: HttpRequest) -> HttpResponse:
    last = Thread.objects.aggregate(last=Max("pk"))["last"] or 0
    return render(request, "discussions/sitemap_index.jinja", {"parts": range(last // SITEMAP_THREADS + 1)}, XML)


@require_safe
@cached_for_guests
def sitemap(request: HttpRequest, part: int) -> HttpResponse:
    """A part is a range of thread ids, so that a late one costs no more than the first."""
    topics = topics_in_threads(part * SITEMAP_THREADS, SITEMAP_THREADS)
    return render(request, "discussions/sitemap.jinja", {"topics": topics}, XML)


@require_safe
@login_not_required
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/robots.jinja", content_type="text/plain; charset=utf-8")
