"""The site's settings, kept in each process for as long as the database holds the same revision."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest

from common import sql
from common.models import SiteSettings, new_revision


def current_site() -> SiteSettings:
    """A shared copy, for reading only."""
    return _load(sql.fetch_one("SELECT revision FROM common_sitesettings WHERE id = 1"))


def site_of(request: HttpRequest) -> SiteSettings:
    """`current_site`, asked once for a request."""
    if "secondthought.site" not in request.META:
        request.META["secondthought.site"] = current_site()
    site: SiteSettings = request.META["secondthought.site"]
    return site


def drop_cached_pages() -> None:
    """Call in the transaction that withdraws text, so that no process shows it after the commit."""
    if not SiteSettings.objects.update(revision=new_revision()):
        SiteSettings().save()


def absolute_url(path: str) -> str:
    """An address for use away from this browser: in mail, a feed or a QR code."""
    return f"{settings.SITE_URL}{path}"


@lru_cache(maxsize=1)
def _load(revision: sql.Row | None) -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings(pk=1, revision=0)
