"""Reads the published contribution scores. Nothing here needs numpy."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import NotFoundError
from common.models import SiteSettings
from scoring.models import Contribution, ContributionRun, Standing

RUN_EVERY = timedelta(hours=1)
# For a site so small that people watch for their first scores, and after a run that never finished.
RUN_SOON = timedelta(minutes=5)
SMALL_SITE = 50


def current_run() -> ContributionRun | None:
    return ContributionRun.objects.published().first()


def is_run_due(site: SiteSettings) -> bool:
    last = ContributionRun.objects.order_by("as_of", "pk").last()
    wanted = (site.contribution_formula, site.period_days, site.period_count)
    if last is None or (last.formula, last.period_days, last.period_count) != wanted:
        return True
    return timezone.now() - last.as_of > (RUN_SOON if last.members < SMALL_SITE else RUN_EVERY)


def ranked(run: ContributionRun | None) -> QuerySet[Contribution]:
    """Open accounts, the highest score first."""
    rows = run.contributions.all() if run else Contribution.objects.none()
    return rows.filter(member__is_active=True).select_related("member").order_by("rank", "id")


def leaderboard(run: ContributionRun | None, site: SiteSettings) -> QuerySet[Contribution]:
    """A member who leaves it is gone at once, and the others keep their ranks."""
    if not site.has_leaderboard:
        raise NotFoundError(_("This site has no leaderboard."))
    return ranked(run).filter(member__on_leaderboard=True)


def contribution_of(member: Member) -> Standing | None:
    """Whoever may be asking. None for a member who was not active in the scored periods."""
    return member.contributions.standing()


def shown_contribution(member: Member, viewer: Member | None, site: SiteSettings) -> Standing:
    """One refusal for a hidden score and for none, so that hiding it gives nothing away."""
    standing = contribution_of(member)
    if standing is None or not standing.is_shown_to(viewer, site):
        raise NotFoundError(_("There is no score to show for that member."))
    return standing
