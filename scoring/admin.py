from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import member_of
from common.admin import ReadOnlyAdmin, SealedAdmin
from common.errors import InputError
from common.site import site_of
from scoring.models import Contribution, ContributionRun, InformedTally, Job, TopicAnalysis, VoteImport
from scoring.queries.contributions import current_run
from scoring.tasks.jobs import request_job


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ("kind", "state", "outcome", "requested_by", "requested_at", "updated_at")
    list_filter = ("kind", "state")
    list_select_related = ("requested_by",)
    search_fields = ("requested_by__username_key",)
    search_help_text = _("A username")

    def get_urls(self) -> list[URLPattern]:
        start = path("start/", self.admin_site.admin_view(require_POST(start_job)), name="start_job")
        return [start, *super().get_urls()]


def start_job(request: HttpRequest) -> HttpResponse:
    if (kind := request.POST.get("kind", "")) not in Job.Kind.values:
        raise InputError(_("There is no such job."))
    request_job(Job.Kind(kind), member_of(request))
    messages.success(request, _("Sent to the worker. The outcome will appear under Maintenance."))
    return redirect("admin:index")


@admin.register(Contribution)
class ContributionAdmin(SealedAdmin):
    """The current run. What a member did in it is theirs to see."""

    fields = list_display = ("member", "rank", "multiple", "percentile")
    list_select_related = ("member",)
    ordering = ("rank", "id")
    search_fields = ("member__username_key",)
    search_help_text = _("A username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contribution]:
        run = current_run()
        return run.contributions.all() if run else Contribution.objects.none()


@admin.register(ContributionRun)
class ContributionRunAdmin(ReadOnlyAdmin):
    fields = list_display = ("as_of", "formula", "period_days", "period_count", "members", "is_published")
    list_filter = ("formula", "is_published")


@admin.register(InformedTally)
class InformedTallyAdmin(SealedAdmin):
    """The earlier votes are left out, since they may be those of too few members."""

    fields = ("target", "reply", "informed_upvotes", "informed_votes")
    list_display = ("thread_id", "target_id", "reply_id", "informed_upvotes", "informed_votes")
    search_fields = ("thread",)
    search_help_text = _("A thread's id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[InformedTally]:
        return InformedTally.objects.filter(informed_votes__gte=site_of(request).min_informed_voters)


@admin.register(VoteImport)
class VoteImportAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "events", "loaded_at")
    list_filter = ("loaded_at",)
    search_fields = ("pk", "digest")


@admin.register(TopicAnalysis)
class TopicAnalysisAdmin(ReadOnlyAdmin):
    fields = list_display = ("thread", "version")
    list_select_related = ("thread",)
    search_help_text = _("A thread's id")
