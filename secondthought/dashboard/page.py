"""What the dashboard shows. Every query here uses an index or reads a few rows by id."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.markdown import excerpt
from discussions.models import Post
from discussions.queries.feeds import with_topics
from discussions.queries.moderation import reported_count
from scoring.models import ContributionRun, Job
from scoring.queries.contributions import current_run, ranked
from secondthought.dashboard.charts import charts_of
from secondthought.dashboard.health import current_health
from secondthought.models import SiteSummary
from surveys.site_wide import open_surveys

ROWS = 5
CONTRIBUTORS = 10


class Unanswered(NamedTuple):
    username: str
    posts: int
    votes: int
    received: int


def add_dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    summary, run, surveys = SiteSummary.objects.first(), current_run(), open_surveys()
    weights = run.overall_weights if run and run.members else []
    return context | {
        "title": _("Dashboard"),
        "health": current_health(),
        "reported": reported_count(),
        "summary": summary,
        "charts": charts_of(summary) if summary else [],
        "gaps": _moved_topics(summary) if summary else [],
        "replies": _persuasive_replies(summary) if summary else [],
        "run": run,
        "contributors": ranked(run)[:CONTRIBUTORS],
        "weights": weights,
        "heaviest": max((weight for _point, weight in weights), default=0),
        "unanswered": _unanswered(run) if run else [],
        "surveys": surveys[:ROWS],
        "survey_count": surveys.count(),
        "jobs": _latest_jobs(),
    }


def _moved_topics(summary: SiteSummary) -> list[Post]:
    return list(Post.objects.visible().filter(pk__in=summary.moved_topics, gap__gt=0).order_by("-gap", "-id")[:ROWS])


def _persuasive_replies(summary: SiteSummary) -> list[tuple[Post, str]]:
    replies = with_topics(Post.objects.visible().for_display()).filter(pk__in=summary.persuasive_replies)
    return [(reply, excerpt(reply.body_html, 120)) for reply in replies.order_by("-minds_changed", "-id")[:ROWS]]


def _unanswered(run: ContributionRun) -> list[Unanswered]:
    # With an order, SQLite would walk the whole run by rank.
    rows = {row.member_id: row for row in ranked(run).filter(member__in=run.unanswered).order_by()}
    found = []
    for row in [rows[member] for member in run.unanswered if member in rows][:ROWS]:
        has = {part.point.name: int(part.amount) for part in row.parts}
        posts, received = has["given_topics"] + has["given_replies"], has["received_replies"] + has["received_upvotes"]
        found.append(Unanswered(row.member.username, posts, has["given_votes"], received))
    return found


def _latest_jobs() -> list[tuple[Job.Kind, Job | None]]:
    """Repair is offered once a check has failed."""
    latest = {job.kind: job for job in Job.objects.order_by("pk")}
    check = latest.get(Job.Kind.CHECK)
    needs_repair = check is not None and check.state == Job.State.FAILED
    return [(kind, latest.get(kind)) for kind in Job.Kind if kind != Job.Kind.REPAIR or needs_repair]
