from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import viewer_of
from common.page_cache import cached_for_guests
from common.paging import page_of
from common.site import site_of
from scoring.queries import contributions


@require_safe
@cached_for_guests
def leaderboard(request: HttpRequest) -> HttpResponse:
    run, viewer = contributions.current_run(), viewer_of(request)
    page = page_of(contributions.leaderboard(run, site_of(request)), request.GET.get("cursor"))
    own = run.contributions.filter(member=viewer).first() if run and viewer else None
    return render(request, "scoring/leaderboard.jinja", {"run": run, "page": page, "own": own})


@require_safe
@cached_for_guests
def weights(request: HttpRequest) -> HttpResponse:
    """Open even with no leaderboard, since members still see their own scores."""
    return render(request, "scoring/weights.jinja", {"run": contributions.current_run()})
