"""Contribution scores. A run is written in short transactions, and readers see it only once it is published."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from common.models import SiteSettings
from scoring.data_points import DATA_POINTS, DataPoint


class Weight(NamedTuple):
    """A data point in one period. `holders` is the number of members who have any of it."""

    point: DataPoint
    holders: int
    gain: float
    weight: float


class Period(NamedTuple):
    start: datetime
    end: datetime
    weights: list[Weight]

    @property
    def weight(self) -> float:
        return sum(each.weight for each in self.weights)


class RunQuerySet(models.QuerySet["ContributionRun"]):
    def published(self) -> "RunQuerySet":
        """The current run first. Which of two overlapping runs finished last makes no difference."""
        return self.filter(is_published=True).order_by("-as_of", "-pk")


class ContributionRun(models.Model):
    as_of = models.DateTimeField(_("as of"))
    started_at = models.DateTimeField(default=timezone.now)
    is_published = models.BooleanField(_("published"), default=False)
    formula = models.CharField(max_length=12, choices=SiteSettings.ContributionFormula)
    period_days = models.PositiveSmallIntegerField()
    period_count = models.PositiveSmallIntegerField()
    members = models.PositiveIntegerField(default=0, help_text="How many were scored.")
    weights = models.JSONField(default=list, help_text="Holders, gain and weight, by period and data point.")
    unanswered = models.JSONField(default=list, help_text="Members who gave most and received next to nothing.")

    objects = RunQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Scores as of {self.as_of:%Y-%m-%d %H:%M}"

    @property
    def days(self) -> int:
        return self.period_days * self.period_count

    @property
    def spans(self) -> list[tuple[datetime, datetime]]:
        """The start and end of each period, the latest first."""
        length = timedelta(days=self.period_days)
        return [(self.as_of - (back + 1) * length, self.as_of - back * length) for back in range(self.period_count)]

    @property
    def periods(self) -> list[Period]:
        return [
            Period(start, end, [Weight(point, *row) for point, row in zip(DATA_POINTS, rows, strict=True)])
            for (start, end), rows in zip(self.spans, self.weights, strict=True)
        ]

    @property
    def overall_weights(self) -> list[tuple[DataPoint, float]]:
        columns = zip(*(period.weights for period in self.periods), strict=True)
        return [(column[0].point, sum(each.weight for each in column)) for column in columns]


class Part(NamedTuple):
    """`added` is in multiples of the average score, and `share` is of the member's own."""

    point: DataPoint
    amount: float
    added: float
    share: float


class TrendPoint(NamedTuple):
    as_of: datetime
    multiple: float
    rank: int | None


@dataclass(frozen=True)
class Standing:
    """A member's current score, and a point for each day that is kept, the oldest first."""

    current: "Contribution"
    trend: list[TrendPoint]

    def is_public(self, site: SiteSettings) -> bool:
        member = self.current.member
        return site.has_leaderboard and member.on_leaderboard and member.is_active

    def is_shown_to(self, viewer: Member | AnonymousUser | None, site: SiteSettings) -> bool:
        return self.is_public(site) or (viewer is not None and (viewer.is_staff or viewer == self.current.member))


class ContributionQuerySet(models.QuerySet["Contribution"]):
    def standing(self) -> Standing | None:
        """For one member's rows, as in `member.contributions.standing()`. None if the current run has none."""
        runs = list(ContributionRun.objects.published().defer("weights", "unanswered"))
        rows = {row.run_id: row for row in self.filter(run__in=runs)}
        if not runs or runs[0].pk not in rows:
            return None
        current, days = rows[runs[0].pk], {}
        for run in reversed(runs):
            if row := rows.get(run.pk):
                row.run = run
                days[run.as_of.date()] = TrendPoint(run.as_of, row.multiple, row.rank)
            elif run.as_of > current.member.date_joined:
                days[run.as_of.date()] = TrendPoint(run.as_of, 0, None)
        return Standing(current, list(days.values()))


class Contribution(models.Model):
    run = models.ForeignKey(ContributionRun, models.CASCADE, related_name="contributions", db_index=False)
    # Checking this key would lock every member's row while a run is written.
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="contributions", db_index=False, db_constraint=False
    )
    rank = models.PositiveIntegerField()
    percentile = models.FloatField()
    multiple = models.FloatField(help_text="The score, as a multiple of the average.")
    amounts = models.JSONField(help_text="For each data point, over all periods and before any guard.")
    added = models.JSONField(help_text="What each data point added to the multiple.")

    objects = ContributionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "member"], name="one_contribution")]
        indexes = [models.Index(fields=["run", "rank", "id"], name="contribution_by_rank")]

    def __str__(self) -> str:
        return f"Contribution of member {self.member_id}"

    @property
    def score(self) -> float:
        """The share of the whole site's score."""
        return self.multiple / self.run.members

    @property
    def parts(self) -> list[Part]:
        total = sum(self.added) or 1
        columns = zip(DATA_POINTS, self.amounts, self.added, strict=True)
        return [Part(point, amount, added, added / total) for point, amount, added in columns]

    @property
    def largest_part(self) -> Part:
        return max(self.parts, key=lambda part: part.added)
