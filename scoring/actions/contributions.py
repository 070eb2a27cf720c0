"""Scores every member and publishes the run."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import numpy as np
import orjson
from django.utils import timezone

from common import bulk, sql
from common.arrays import Floats, Ints
from common.models import SiteSettings
from common.site import current_site
from scoring.data_points import DATA_POINTS, VOTE_STEP
from scoring.entropy.activity import count_activity
from scoring.entropy.guarded import guarded, level
from scoring.entropy.plain import Scores, plain
from scoring.entropy.ranking import ranking
from scoring.models import ContributionRun
from scoring.queries.activity import load_exchanges, load_members

GIVEN = np.array([point.side == "given" for point in DATA_POINTS])
DECIMALS = 4
MAX_UNANSWERED = 20
# Unanswered: giving more than the average member does, and this many times what comes back.
UNANSWERED_RATIO = 10
COLUMNS = ("run_id", "member_id", "rank", "percentile", "multiple", "amounts", "added")


class Counts(NamedTuple):
    """A row for each member who did or received anything. `guarded` has repeats and rings discounted."""

    members: Ints
    plain: Floats
    guarded: Floats


def score_members(as_of: datetime | None = None) -> ContributionRun:
    """Safe to run twice, or in two workers at once. A run as of a past time joins the history."""
    site = current_site()
    run = ContributionRun.objects.create(
        as_of=as_of or timezone.now(),
        formula=site.contribution_formula,
        period_days=site.period_days,
        period_count=site.period_count,
    )
    counts = _gather(run)
    is_plain = run.formula == SiteSettings.ContributionFormula.PLAIN
    result = plain(counts.plain) if is_plain else guarded(counts.guarded, GIVEN, ~GIVEN)
    bulk.insert("scoring_contribution", COLUMNS, _rows(run, counts, result))

    run.members, run.weights, run.unanswered = len(counts.members), _weights(counts, result), _unanswered(counts)
    run.is_published = True
    run.save(force_update=True)
    return run


def _gather(run: ContributionRun) -> Counts:
    with sql.snapshot():
        members, is_open = load_members()
        periods = [load_exchanges(members, start, end) for start, end in run.spans]
    activity = count_activity(periods, len(members), VOTE_STEP)
    scored = is_open & np.any([column.any(axis=1) for column in activity.plain.values()], axis=0)

    def table(columns: dict[str, Floats]) -> Floats:
        return np.stack([columns[point.name][scored] for point in DATA_POINTS], axis=-1)

    return Counts(members[scored], table(activity.plain), table(activity.guarded))


def _rows(run: ContributionRun, counts: Counts, result: Scores) -> Iterator[sql.Row]:
    order, ranks, percentiles = ranking(result.scores)
    figures = (counts.members, ranks, percentiles.round(1), (result.scores * len(order)).round(DECIMALS))
    amounts, added = counts.plain.sum(axis=1).round(2), (result.parts * len(order)).round(DECIMALS)
    for row, *values in zip(order.tolist(), *(column[order].tolist() for column in figures), strict=True):
        yield run.pk, *values, orjson.dumps(amounts[row].tolist()).decode(), orjson.dumps(added[row].tolist()).decode()


def _weights(counts: Counts, result: Scores) -> list[list[sql.Row]]:
    holders = np.count_nonzero(counts.plain, axis=0)
    periods = zip(holders.tolist(), result.gains.round(6).tolist(), result.weights.round(6).tolist(), strict=True)
    return [list(zip(*period, strict=True)) for period in periods]


def _unanswered(counts: Counts) -> list[int]:
    """What a ring gives itself counts as given and not as received, so its members show up here."""
    given, received = level(counts.plain.sum(axis=1)[:, GIVEN]), level(counts.guarded.sum(axis=1)[:, ~GIVEN])
    rows = np.flatnonzero(given > np.maximum(1, UNANSWERED_RATIO * received))
    members: list[int] = counts.members[rows[np.argsort(-given[rows], kind="stable")][:MAX_UNANSWERED]].tolist()
    return members
