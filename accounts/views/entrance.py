"""The ways in, where they differ from allauth's own views."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth_views
from allauth.mfa.base.views import AuthenticateView
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from requests import RequestException

from accounts.actions import joining
from accounts.adapters import INVITATION_IN_SESSION
from accounts.models import digest_of
from accounts.offers import offers
from common.errors import NotFoundError
from common.forms import refusals_shown_on

logger = logging.getLogger(__name__)


class SignUp(allauth_views.SignupView):
    def form_valid(self, form: Form) -> Any:
        with refusals_shown_on(form):
            return super().form_valid(form)
        return self.form_invalid(form)


class AskForReset(allauth_views.PasswordResetView):
    def form_valid(self, form: Form) -> Any:
        return super().form_valid(form) if offers.mail else self.form_invalid(form)


class EnterCode(AuthenticateView):
    def post(self, request: HttpRequest) -> Any:
        # allauth takes a post with no code for one from a security key, which this site does not support.
        return super().post(request) if "code" in request.POST else redirect("mfa_authenticate")


@require_safe
@never_cache
@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link does not use it up, since mail scanners and link previews open links too."""
    digest = digest_of(secret)
    if not joining.may_sign_up(digest):
        raise NotFoundError(joining.UNUSABLE_INVITATION)
    request.session[INVITATION_IN_SESSION] = digest
    return redirect("account_signup")


@login_not_required
def admin_sign_in(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """Stands in for the admin's own form, so that there is one way to sign in."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect("admin:index")


def surviving_outages(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """allauth lets the error through when the OIDC provider does not answer for its configuration."""

    @wraps(view)
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException as error:
            logger.error("The OIDC provider did not answer: %s", error)
            return render(request, "socialaccount/authentication_error.jinja", status=401)

    return guarded
