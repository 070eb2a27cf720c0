from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget

from accounts.actions import two_factor
from accounts.actions.joining import clean_username
from accounts.actions.passwords import password_link
from accounts.actions.roles import require_another_admin, set_role
from accounts.models import Member, username_key
from accounts.queries.account import addresses_of, has_two_factor
from common.admin import ListAdmin, condition_filter
from common.errors import RefusalError
from common.site import drop_cached_pages
from common.tables import csv_text

MAX_LINKS = 2000


class MemberForm(forms.ModelForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Member.Role.choices,
        widget=UnfoldAdminSelectWidget,
        help_text=_("Moderators act on posts and accounts. Admins can also use these pages."),
    )

    class Meta:
        widgets = {"bio": UnfoldAdminTextareaWidget({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = self.instance.role

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        return username if username_key(username) == self.instance.username_key else clean_username(username)

    def clean_role(self) -> str:
        role: str = self.cleaned_data["role"]
        try:
            if role != Member.Role.ADMIN:
                require_another_admin(self.instance)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return role


class MemberAdmin(ListAdmin):
    """Bans go through the forum's moderation page, which logs them, and deletion through `delete_member`."""

    form = MemberForm
    list_display = ("username", "email", "role_name", "standing", "date_joined", "last_login")
    list_filter = (
        condition_filter(
            "kind",
            _("role or standing"),
            admin=(_("Admins"), Q(is_staff=True)),
            moderator=(_("Moderators"), Q(is_moderator=True)),
            suspended=(_("Suspended"), Q(suspended_until__gt=Now())),
            banned=(_("Banned"), Q(is_active=False, banned_at__isnull=False)),
            deleted=(_("Deleted"), Q(is_active=False, deleted_at__isnull=False)),
        ),
    )
    search_fields = ("username_key", "email", "pk")
    search_help_text = _("A whole username, email address or id")
    readonly_fields = ("address", "standing", "moderation", "uses_two_factor", "date_joined", "last_login")
    actions = ("download_password_links",)
    actions_submit_line = ("show_password_link", "turn_off_two_factor")

    def get_fields(self, request: HttpRequest, obj: Member | None = None) -> tuple[str, ...]:
        if obj is None:
            return ("username", "email", "role")
        return ("username", "deleted_at") if obj.deleted_at else ("username", "role", "bio", *self.readonly_fields)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return super().has_change_permission(request) and not getattr(obj, "deleted_at", None)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Member, form: MemberForm, change: bool) -> None:
        if not change:
            obj.email = obj.email.lower()
            obj.set_unusable_password()
        super().save_model(request, obj, form, change)
        set_role(obj, form.cleaned_data["role"])
        drop_cached_pages()
        if not change:
            self.show_password_link(request, obj)

    @admin.display(description=_("role"))
    def role_name(self, member: Member) -> str:
        return str(member.role.label)

    @admin.display(description=_("standing"))
    def standing(self, member: Member) -> str:
        if not member.is_active:
            return str(_("Deleted") if member.deleted_at else _("Banned"))
        return str(_("Suspended") if member.is_suspended else _("Active"))

    @admin.display(description=_("email"))
    def address(self, member: Member) -> str:
        confirmed, unconfirmed = addresses_of(member)
        return confirmed or (_("%(email)s (not confirmed)") % {"email": unconfirmed} if unconfirmed else "-")

    @admin.display(description=_("moderation"))
    def moderation(self, member: Member) -> str:
        if member.is_staff:
            return "-"
        address = reverse("moderate_member", args=[member.username])
        return format_html('<a class="text-link" href="{}">{}</a>', address, _("Suspend, ban or reinstate"))

    @admin.display(description=_("two-factor"), boolean=True)
    def uses_two_factor(self, member: Member) -> bool:
        return has_two_factor(member)

    @action(description=_("Make a password link"))  # type: ignore[untyped-decorator]
    def show_password_link(self, request: HttpRequest, member: Member) -> None:
        message = _("Give %(name)s this link to choose a password. It works once, for three days: %(link)s")
        messages.info(request, message % {"name": member.username, "link": self._logged_link(request, member)})

    @action(description=_("Turn off two-factor"))  # type: ignore[untyped-decorator]
    def turn_off_two_factor(self, request: HttpRequest, member: Member) -> None:
        self.log_change(request, member, "Turned off two-factor.")
        two_factor.turn_off(member)
        messages.info(request, _("%(name)s can now sign in without a code.") % {"name": member.username})

    @admin.action(description=_("Download password links"))
    def download_password_links(self, request: HttpRequest, chosen: QuerySet[Member]) -> HttpResponse | None:
        members = list(chosen.filter(is_active=True)[: MAX_LINKS + 1])
        if len(members) > MAX_LINKS:
            messages.error(request, _("Choose at most %(limit)d members at once.") % {"limit": MAX_LINKS})
            return None
        rows = [("username", "link"), *((member.username, self._logged_link(request, member)) for member in members)]
        headers = {"Content-Disposition": 'attachment; filename="password-links.csv"'}
        return HttpResponse(csv_text(rows).encode("utf-8-sig"), content_type="text/csv", headers=headers)

    def _logged_link(self, request: HttpRequest, member: Member) -> str:
        self.log_change(request, member, "Made a password link.")
        return password_link(member)
