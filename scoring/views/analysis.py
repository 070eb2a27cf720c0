from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.page_cache import cached_for_guests
from scoring.analysis import Analysis

MARKED_REPLIES = 6


@dataclass(frozen=True)
class TimeChart:
    """Positions run from 0 to 100, across and down. A mark is a reply's number in the tree and its position."""

    points: list[tuple[float, float]]
    marks: list[tuple[int, float]]
    start: datetime
    end: datetime


@require_safe
@cached_for_guests
def analysis_page(request: HttpRequest, post_id: int) -> HttpResponse:
    # Imported here so that a web process loads numpy only if someone asks for an analysis.
    from scoring.queries.analysis import analyse

    analysis = analyse(post_id)
    return render(request, "scoring/analysis.jinja", {"analysis": analysis, "chart": _time_chart(analysis)})


def _time_chart(analysis: Analysis) -> TimeChart | None:
    if len(analysis.timeline) < 2:
        return None
    numbered = sorted(enumerate(analysis.effects, 1), key=lambda each: -abs(each[1].shift))[:MARKED_REPLIES]
    posted = {number: effect.reply.created_at for number, effect in numbered}
    times = [*(moment.time for moment in analysis.timeline), *posted.values()]
    start, end = min(times), max(times)

    def across(time: datetime) -> float:
        return round(100 * (time - start).total_seconds() / max((end - start).total_seconds(), 1), 1)

    points = [(across(moment.time), round(100 - 100 * (moment.tally.share or 0), 1)) for moment in analysis.timeline]
    return TimeChart(points, [(number, across(time)) for number, time in sorted(posted.items())], start, end)
