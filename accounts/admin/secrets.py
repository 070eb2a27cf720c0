"""Tokens and invitations. Only their hashes are stored, and not even those are shown. Deleting one revokes it."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Invitation
from common.admin import ReadOnlyAdmin


class RevocableAdmin(ReadOnlyAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)


class ApiTokenAdmin(RevocableAdmin):
    fields = list_display = ("name", "member", "created_at")
    list_select_related = ("member",)
    search_fields = ("member__username_key",)
    search_help_text = _("A whole username")


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Invitation.State.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Invitation]) -> QuerySet[Invitation]:
        conditions: dict[str | None, dict[str, Any]] = {
            Invitation.State.OPEN: {"invitee": None, "expires_at__gt": timezone.now()},
            Invitation.State.USED: {"invitee__isnull": False},
            Invitation.State.EXPIRED: {"invitee": None, "expires_at__lte": timezone.now()},
        }
        return queryset.filter(**conditions.get(self.value(), {}))


class InvitationAdmin(RevocableAdmin):
    fields = ("inviter", "invitee", "note", "created_at", "expires_at")
    list_display = ("__str__", *fields)
    list_filter = (StateFilter,)
    list_select_related = ("inviter", "invitee")
    search_fields = ("inviter__username_key", "invitee__username_key")
    search_help_text = _("A whole username")
