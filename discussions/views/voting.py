"""Votes and bookmarks. With htmx they redraw figures in place; without it they go back to the page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_of, viewer_of
from common.pages import is_htmx
from discussions.actions.reading import set_bookmark
from discussions.actions.votes import cast_vote
from discussions.queries.stances import stances
from discussions.queries.threads import post_and_ancestors, with_top_replies

VOTES = {"1": 1, "0": 0, "-1": -1}
# A page asks a few times whether the worker has caught up with a vote, then stops.
NEXT_POLL = {"": "1", "1": "2", "2": "3", "3": "4"}


@require_POST
@login_required
def vote(request: HttpRequest, post_id: int) -> HttpResponse:
    if (value := VOTES.get(request.POST.get("vote", ""))) is None:
        raise BadRequest
    cast_vote(member_of(request), post_id, value)
    if not is_htmx(request):
        return _back_to(request, post_id)
    return render(request, "discussions/_verdicts.jinja", verdicts(request, post_id, request.POST))


@require_safe
def scores(request: HttpRequest, post_id: int) -> HttpResponse:
    return render(request, "discussions/_verdicts.jinja", verdicts(request, post_id, request.GET))


@require_POST
@login_required
def bookmark(request: HttpRequest, post_id: int) -> HttpResponse:
    wanted = request.POST.get("bookmark") == "on"
    set_bookmark(member_of(request), post_id, wanted)
    if not is_htmx(request):
        return _back_to(request, post_id)
    return render(request, "discussions/_bookmark.jinja", {"post_id": post_id, "has_bookmark": wanted})


def verdicts(request: HttpRequest, post_id: int, sent: QueryDict) -> dict[str, Any]:
    """The context for redrawing a post's figures. `sent` names the page's main post; a list has none."""
    focus = sent.get("focus", "")
    lineage = post_and_ancestors(post_id)
    redrawn = lineage if focus else lineage[-1:]
    return {
        "redrawn": redrawn,
        "posts": with_top_replies(lineage),
        "stances": stances(viewer_of(request), redrawn),
        "focus": focus,
        "poll": lineage[-1].thread.is_stale and NEXT_POLL.get(sent.get("poll", "")),
    }


def _back_to(request: HttpRequest, post_id: int) -> HttpResponse:
    page = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(page, allowed_hosts=None):
        page = reverse("post", args=[post_id])
    return HttpResponseRedirect(f"{page}#p{post_id}")
