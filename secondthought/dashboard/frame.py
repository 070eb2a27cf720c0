"""What surrounds every admin page. The sidebar is made from the lists that are registered, so none can be left out."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from common.jinja import static
from common.site import site_of

# The lists in daily use, with their icons. The rest fold away under their apps.
FAVOURITES = {
    "accounts.Member": "group",
    "discussions.Post": "article",
    "discussions.Thread": "forum",
    "discussions.Report": "flag",
    "surveys.Survey": "ballot",
    "common.SiteSettings": "settings",
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    titles = {
        "accounts": _("Access"),
        "discussions": _("Forum records"),
        "scoring": _("Scoring"),
        "surveys": _("Survey records"),
        "common": _("System"),
    }
    favourites: dict[str, dict[str, Any]] = {}
    groups = {}
    for app in admin.site.get_app_list(request):
        items = {
            each["model"]._meta.label: {"title": each["name"], "link": each["admin_url"]} for each in app["models"]
        }
        favourites |= {label: items.pop(label) for label in FAVOURITES if label in items}
        title = titles.get(app["app_label"], app["name"])
        groups[app["app_label"]] = {"title": title, "collapsible": True, "items": list(items.values())}
    first = [
        {"title": _("Dashboard"), "link": reverse("admin:index"), "icon": "dashboard"},
        *(favourites[label] | {"icon": icon} for label, icon in FAVOURITES.items() if label in favourites),
    ]
    folded = [groups[label] for label in titles | groups if label in groups]
    return [{"items": first}, folded[0] | {"separator": True}, *folded[1:]]


def site_name(request: HttpRequest) -> str:
    return site_of(request).name


def logo(request: HttpRequest) -> str:
    return static("common/logo.svg")


def styles(request: HttpRequest) -> str:
    return static("dashboard/admin.css")
