"""A member's own settings. What could hand the account to someone else needs a recent sign-in."""

from collections.abc import Callable

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import forms, limits
from accounts.access import member_of
from accounts.actions import joining
from accounts.actions.email import change_email
from accounts.actions.profile import change_profile
from accounts.actions.tokens import make_token, revoke_token
from accounts.adapters import announce_confirmation
from accounts.offers import offers
from accounts.queries.account import addresses_of, invitations_of, tokens_of
from common.forms import refusals_shown_on
from common.page_cache import View
from common.paging import page_of

changes_need_recent_sign_in: Callable[[View], View] = reauthentication_required(allow_get=True)


def settings_page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    return render(request, f"accounts/{name}.jinja", {"offers": offers, **context})


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = forms.ProfileForm(request.POST or None, initial=model_to_dict(member, forms.ProfileForm.base_fields))
    if form.is_valid():
        with refusals_shown_on(form):
            change_profile(member, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("settings")
    return settings_page(request, "profile", form=form, addresses=addresses_of(member))


@login_required
@changes_need_recent_sign_in
def email(request: HttpRequest) -> HttpResponse:
    member, form = member_of(request), forms.EmailForm(request.POST or None)
    if "remove" in request.POST or form.is_valid():
        change_email(member, "" if "remove" in request.POST else form.cleaned_data["email"])
        if offers.mail:
            announce_confirmation(request, member)
        return redirect("account_email")
    return settings_page(request, "email", form=form, addresses=addresses_of(member))


@require_POST
@login_required
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    announce_confirmation(request, member_of(request))
    return redirect("account_email")


@never_cache
@login_required
@changes_need_recent_sign_in
def tokens(request: HttpRequest) -> HttpResponse:
    member, form, secret = member_of(request), forms.TokenForm(request.POST or None), None
    if form.is_valid():
        with refusals_shown_on(form):
            secret, form = make_token(member, form.cleaned_data["name"])[1], forms.TokenForm()
    return settings_page(request, "tokens", form=form, secret=secret, tokens=tokens_of(member), limit=limits.MAX_TOKENS)


@require_POST
@login_required
def token_revoked(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(member_of(request), token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")


@never_cache
@login_required
def invitations(request: HttpRequest) -> HttpResponse:
    member, form, link = member_of(request), forms.InvitationForm(request.POST or None), None
    if form.is_valid():
        with refusals_shown_on(form):
            link, form = joining.invite(member, form.cleaned_data["note"])[1], forms.InvitationForm()
    return settings_page(
        request,
        "invitations",
        form=form,
        link=link,
        page=page_of(invitations_of(member), request.GET.get("cursor")),
        why_not=joining.why_not_invite(member),
        limit=joining.invitation_limit(member),
        days=limits.INVITATION_LIFE.days,
    )


@require_POST
@login_required
def invitation_revoked(request: HttpRequest, invitation_id: int) -> HttpResponse:
    joining.revoke_invitation(member_of(request), invitation_id)
    messages.success(request, _("The invitation no longer works."))
    return redirect("invitations")
