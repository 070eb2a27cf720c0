"""The admin only looks. Posts change through moderation, which keeps the tallies in step and writes the log.

Votes and their history have no list, so that not even an admin can see who voted how.
"""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from common.admin import ReadOnlyAdmin, condition_filter
from common.markdown import excerpt
from discussions import limits, models
from discussions.actions.threads import change_threads
from discussions.queries.search import newest_matches

MAX_TEXT_MATCHES = 200


@admin.register(models.Post)
class PostAdmin(ReadOnlyAdmin):
    list_display = ("id", "text", "author", "upvotes", "votes", "informed_share", "state", "created_at")
    list_display_links = ("id", "text")
    list_filter = (
        condition_filter("kind", _("kind"), topic=(_("Topics"), Q(parent=None)), reply=(_("Replies"), ~Q(parent=None))),
        condition_filter(
            "state",
            _("state"),
            removed=(_("Removed"), ~Q(removed_at=None)),
            deleted=(_("Deleted"), ~Q(deleted_at=None)),
        ),
        "created_at",
    )
    list_select_related = ("author",)
    search_fields = ("pk", "author__username_key")
    search_help_text = _("An id, a username or words")
    fieldsets = (
        (None, {"fields": ("title", "url", "body", "tags", "author", "thread", "parent", "moderation")}),
        (_("Scores"), {"fields": ("upvotes", "votes", "informed_share", "top_reply", "bits", "minds_changed")}),
        (_("Times"), {"fields": ("created_at", "edited_at", "deleted_at", "removed_at")}),
    )

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # Within some dates, only this order can be read from an index.
        return ("-created_at", "-id") if "created_at__gte" in request.GET else ("-id",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, _duplicates = super().get_search_results(request, queryset, search_term)
        if search_term.strip() and not found.exists():
            found = queryset.filter(pk__in=newest_matches(search_term[: limits.MAX_SEARCH], MAX_TEXT_MATCHES))
        return found, False

    @admin.display(description=_("post"))
    def text(self, post: models.Post) -> str:
        return post.title or excerpt(post.body_html, 60) or post.heading

    @admin.display(description=_("informed"))
    def informed_share(self, post: models.Post) -> str:
        return "-" if post.informed is None else f"{post.informed:.0%}"

    @admin.display(description=_("moderation"))
    def moderation(self, post: models.Post) -> str:
        address = reverse("moderate_post", args=[post.pk])
        return format_html('<a class="text-link" href="{}">{}</a>', address, _("Remove, restore, lock or pin"))


@admin.register(models.Thread)
class ThreadAdmin(ReadOnlyAdmin):
    list_display = ("id", "topic", "reply_count", "is_locked", "is_pinned", "is_scored")
    list_display_links = ("id", "topic")
    list_filter = (
        "is_locked",
        "is_pinned",
        condition_filter("scoring", _("scoring"), waiting=(_("Waiting"), Q(stale_since__isnull=False))),
    )
    list_select_related = ("topic",)
    search_fields = ("pk", "topic")
    search_help_text = _("The id of a thread or of its topic")
    actions = ("rescore",)

    @admin.display(description=_("scored"), boolean=True)
    def is_scored(self, thread: models.Thread) -> bool:
        return not thread.is_stale

    @admin.action(description=_("Rescore"))
    @transaction.atomic
    def rescore(self, request: HttpRequest, threads: QuerySet[models.Thread]) -> None:
        change_threads(threads)
        self.message_user(request, _("Sent to the worker. The “Scored” column shows when each thread is done."))


class OfPostAdmin(ReadOnlyAdmin):
    list_select_related: tuple[str, ...] = ("post",)
    search_fields: tuple[str, ...] = ("post",)
    search_help_text = _("A post's id")


class OfMemberAdmin(ReadOnlyAdmin):
    list_select_related: tuple[str, ...] = ("member",)
    search_fields = ("member__username_key",)
    search_help_text = _("A username")


@admin.register(models.Report)
class ReportAdmin(OfPostAdmin):
    list_display = ("post", "reporter", "reason", "created_at", "closed_at")
    list_filter = (
        condition_filter(
            "state", _("state"), open=(_("Open"), Q(closed_at=None)), closed=(_("Closed"), ~Q(closed_at=None))
        ),
    )
    list_select_related = ("post", "reporter")


@admin.register(models.ModerationEntry)
class ModerationEntryAdmin(ReadOnlyAdmin):
    list_display = ("action", "post", "member", "moderator", "reason", "created_at")
    list_filter = ("action",)
    list_select_related = ("post", "member", "moderator")
    search_fields = ("post", "member__username_key", "moderator__username_key")
    search_help_text = _("A post's id or a username")


@admin.register(models.Revision)
class RevisionAdmin(OfPostAdmin):
    list_display = ("post", "title", "written_at")
    fields = ("post", "title", "url", "body", "tags", "written_at")


@admin.register(models.Tagging)
class TaggingAdmin(OfPostAdmin):
    list_display = ("tag", "post")
    search_fields = ("tag", "post")
    search_help_text = _("A tag or a post's id")


@admin.register(models.SearchEntry)
class SearchEntryAdmin(OfPostAdmin):
    list_display = ("post_id", "post")


@admin.register(models.Bookmark)
class BookmarkAdmin(OfMemberAdmin):
    list_display = ("member", "post")
    list_select_related = ("member", "post")


@admin.register(models.Visit)
class VisitAdmin(OfMemberAdmin):
    list_display = ("member", "thread_id", "seen")


@admin.register(models.Notification)
class NotificationAdmin(OfMemberAdmin):
    list_display = ("member", "kind", "post_id", "created_at", "read_at", "email_due")
    list_filter = ("email_due",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Notification]:
        # These go to a post's voters, so a list of them would name those.
        return models.Notification.objects.exclude(kind=models.Notification.Kind.CHANGING_MINDS)


@admin.register(models.PendingVoiding)
class PendingVoidingAdmin(OfMemberAdmin):
    list_display = ("member", "erase_history")
    list_filter = ("erase_history",)
