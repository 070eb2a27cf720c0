from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from markupsafe import Markup

from accounts.access import viewer_of
from common.page_cache import cached_for_guests
from common.pages import is_htmx
from discussions.actions.reading import visit_thread
from discussions.outline import PAGE_DEPTH
from discussions.queries.stances import stances
from discussions.queries.threads import cursor_for_more, thread_page


@require_safe
@cached_for_guests
def post_page(request: HttpRequest, post_id: int) -> HttpResponse:
    """To htmx it gives only the replies, to add below a post that is already on screen."""
    viewer = viewer_of(request)
    page = thread_page(post_id, request.GET.get("sort", "best"), request.GET.get("cursor", ""))
    seen = visit_thread(viewer, page.focus.thread) if viewer else None
    stance_on = stances(viewer, page.posts.values(), seen)

    def draw(macro: Callable[..., Markup], post_id: int) -> Markup:
        """Most readers stand the same way on most posts, so each look of a post is rendered once."""
        key = (macro, post_id, stance_on[post_id], request.LANGUAGE_CODE)
        if (html := page.rendered.get(key)) is None:
            html = page.rendered[key] = macro(page.posts[post_id], stance_on[post_id], page.posts)
        return html

    context = {"page": page, "draw": draw, "cursor_for_more": cursor_for_more, "page_depth": PAGE_DEPTH}
    return render(request, "discussions/_replies.jinja" if is_htmx(request) else "discussions/thread.jinja", context)
