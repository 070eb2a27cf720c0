"""Tokens and invitations. Only their hashes are stored, and not even those are shown. Deleting one revokes it."""

from django.db.models import Model, Q
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Invitation
from common.admin import ReadOnlyAdmin, condition_filter


class RevocableAdmin(ReadOnlyAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)


class ApiTokenAdmin(RevocableAdmin):
    fields = list_display = ("name", "member", "created_at")
    list_select_related = ("member",)
    search_fields = ("member__username_key",)
    search_help_text = _("A whole username")


class InvitationAdmin(RevocableAdmin):
    fields = ("inviter", "invitee", "note", "created_at", "expires_at")
    list_display = ("__str__", *fields)
    list_filter = (
        condition_filter(
            "state",
            _("state"),
            open=(Invitation.State.OPEN.label, Q(invitee=None, expires_at__gt=Now())),
            used=(Invitation.State.USED.label, Q(invitee__isnull=False)),
            expired=(Invitation.State.EXPIRED.label, Q(invitee=None, expires_at__lte=Now())),
        ),
    )
    list_select_related = ("inviter", "invitee")
    search_fields = ("inviter__username_key", "invitee__username_key")
    search_help_text = _("A whole username")
