"""Daily figures, laid out as bars for an SVG whose sizes are percentages."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from secondthought.models import SiteSummary

BAR_SHARE = 0.78
# A day with nothing still shows as a mark on the axis.
MIN_HEIGHT = 1.5


class Bar(NamedTuple):
    day: date
    value: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    title: str
    total: int
    days: list[date]
    values: list[int]

    @property
    def peak(self) -> int:
        return max(self.values)

    @property
    def bars(self) -> list[Bar]:
        step, peak = 100 / len(self.values), self.peak or 1
        heights = [max(round(100 * value / peak, 1), MIN_HEIGHT) for value in self.values]
        return [
            Bar(day, value, round(place * step, 2), round(100 - height, 1), round(step * BAR_SHARE, 2), height)
            for place, (day, value, height) in enumerate(zip(self.days, self.values, heights, strict=True))
        ]


def charts_of(summary: SiteSummary) -> list[Chart]:
    dates, posts, votes, active = map(list, zip(*summary.days, strict=True))
    days = [date.fromisoformat(day) for day in dates]
    return [
        Chart(_("Posts"), sum(posts), days, posts),
        Chart(_("Votes"), sum(votes), days, votes),
        Chart(_("Active members"), summary.totals["active"], days, active),
    ]
