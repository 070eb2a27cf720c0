"""The admin pages of what `common` holds."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from common.admin import ListAdmin, ReadOnlyAdmin
from common.models import RateCounter, SiteSettings, TaskRun
from common.site import current_site
from discussions import limits


@admin.register(SiteSettings)
class SiteSettingsAdmin(ListAdmin):
    """There is one row, so its list leads straight to its form."""

    fieldsets = (
        (_("Site"), {"fields": ("name", "description", "sign_up", "is_private")}),
        (
            _("Informed votes"),
            {
                "description": _("Changing any of these rescores every thread."),
                "fields": ("counting_method", "estimator", "min_informed_voters"),
            },
        ),
        (
            _("Contribution scores"),
            {
                "description": _("Changing the formula or the periods recomputes the scores within a minute."),
                "fields": ("has_leaderboard", "contribution_formula", "period_days", "period_count"),
            },
        ),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:common_sitesettings_change", current_site().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SiteSettings:
        return SiteSettings.objects.first() or SiteSettings(pk=current_site().pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(TaskRun)
class TaskRunAdmin(ReadOnlyAdmin):
    list_display = ("name", "finished_at", "succeeded")
    list_filter = ("succeeded",)
    ordering = ("name",)
    search_help_text = _("A task's whole name")


@admin.register(RateCounter)
class RateCounterAdmin(ReadOnlyAdmin):
    fields = list_display = ("key", "used", "resets")
    search_help_text = _("A whole key, such as topics:12")

    def get_queryset(self, request: HttpRequest) -> QuerySet[RateCounter]:
        # Watching a member's count of votes beside a post's would tell how they voted.
        return RateCounter.objects.exclude(key__startswith=f"{limits.VOTES.name}:")

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """Deleting a counter lifts its limit for now."""
        return self.has_module_permission(request)

    @admin.display(description=_("resets"))
    def resets(self, counter: RateCounter) -> datetime:
        return datetime.fromtimestamp(counter.resets_at, UTC)
