"""Daily figures, drawn as bars for an SVG whose sizes are percentages."""

from dataclasses import dataclass
from datetime import date

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from secondthought.models import SiteSummary

BAR_SHARE = 0.78
# A day with nothing still shows as a mark on the axis.
MIN_HEIGHT = 1.5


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
    def bars(self) -> SafeString:
        """Written here, since Django's engine would localize each of its hundreds of numbers."""
        step, peak = 100 / len(self.values), self.peak or 1
        bars = []
        for place, (day, value) in enumerate(zip(self.days, self.values, strict=True)):
            height = max(100 * value / peak, MIN_HEIGHT)
            bars.append(
                f'<rect class="{"some" if value else "none"}" x="{place * step:.2f}%" y="{100 - height:.1f}%" '
                f'width="{step * BAR_SHARE:.2f}%" height="{height:.1f}%" rx="1.5">'
                f"<title>{day}: {value:,}</title></rect>"
            )
        return SafeString("".join(bars))


def charts_of(summary: SiteSummary) -> list[Chart]:
    dates, posts, votes, active = map(list, zip(*summary.days, strict=True))
    days = [date.fromisoformat(day) for day in dates]
    return [
        Chart(_("Posts"), sum(posts), days, posts),
        Chart(_("Votes"), sum(votes), days, votes),
        Chart(_("Active members"), summary.totals["active"], days, active),
    ]
