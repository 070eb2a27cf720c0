from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import viewer_of
from common.page_cache import cached_for_guests
from common.pages import is_htmx
from discussions.actions.reading import visit_thread
from discussions.outline import PAGE_DEPTH
from discussions.queries.threads import cursor_for_more, thread_page
from discussions.views.drawing import drawer


@require_safe
@cached_for_guests
def post_page(request: HttpRequest, post_id: int) -> HttpResponse:
    """To htmx it gives only the replies, to add below a post that is already on screen."""
    viewer = viewer_of(request)
    page = thread_page(post_id, request.GET.get("sort", "best"), request.GET.get("cursor", ""))
    draw = drawer(request, page.posts.values(), visit_thread(viewer, page.focus.thread) if viewer else None)
    context = {"page": page, "draw": draw, "cursor_for_more": cursor_for_more, "page_depth": PAGE_DEPTH}
    return render(request, "discussions/_replies.jinja" if is_htmx(request) else "discussions/thread.jinja", context)
