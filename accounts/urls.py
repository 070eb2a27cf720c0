"""allauth's views are listed one by one, under its names, so that flows which are not used here have no address."""

from collections.abc import Callable
from typing import Any

from allauth.account import views as account
from allauth.mfa.base import views as two_factor
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from allauth.socialaccount import views as provider
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.http import HttpResponse
from django.urls import URLPattern, include, path, re_path

from accounts import forms
from accounts.offers import offers
from accounts.views import entrance, settings


def page(route: str, view: Any, name: str, **options: Any) -> URLPattern:
    function: Callable[..., HttpResponse] = view.as_view(extra_context={"offers": offers}, **options)
    return path(route, function, name=name)


entrances = [
    page("login/", account.LoginView, "account_login", form_class=forms.SignInForm),
    page("logout/", account.LogoutView, "account_logout"),
    page("signup/", entrance.SignUp, "account_signup", form_class=forms.SignUpForm),
    page("inactive/", account.AccountInactiveView, "account_inactive"),
    path("invitation/<slug:secret>/", entrance.invitation, name="invitation"),
    page("confirm-email/<str:key>/", account.ConfirmEmailView, "account_confirm_email"),
    page("password/reset/", entrance.AskForReset, "account_reset_password", form_class=forms.AskForResetForm),
    page("password/reset/done/", account.PasswordResetDoneView, "account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,10})-(?P<key>[\w-]+)/$",
        account.PasswordResetFromKeyView.as_view(form_class=forms.ResetPasswordForm),
        name="account_reset_password_from_key",
    ),
    page("reauthenticate/", account.ReauthenticateView, "account_reauthenticate", form_class=forms.ReauthenticateForm),
    page("2fa/authenticate/", entrance.EnterCode, "mfa_authenticate", form_class=forms.CodeForm),
    page("2fa/reauthenticate/", two_factor.ReauthenticateView, "mfa_reauthenticate", form_class=forms.CodeAgainForm),
    page("oidc/signup/", provider.SignupView, "socialaccount_signup", form_class=forms.ProviderSignUpForm),
    page("oidc/cancelled/", provider.LoginCancelledView, "socialaccount_login_cancelled"),
    path("oidc/<slug:provider_id>/login/", entrance.surviving_outages(oidc.login), name="openid_connect_login"),
    path(
        "oidc/<slug:provider_id>/login/callback/",
        entrance.surviving_outages(oidc.callback),
        name="openid_connect_callback",
    ),
]

own_settings = [
    path("", settings.profile, name="settings"),
    path("email/", settings.email, name="account_email"),
    path("email/resend/", settings.resend_confirmation, name="resend_confirmation"),
    page("password/", account.PasswordChangeView, "account_change_password", form_class=forms.ChangePasswordForm),
    page("password/set/", account.PasswordSetView, "account_set_password", form_class=forms.SetPasswordForm),
    page("two-factor/", two_factor.IndexView, "mfa_index"),
    page("two-factor/on/", totp.ActivateTOTPView, "mfa_activate_totp", form_class=forms.FirstCodeForm),
    page("two-factor/off/", totp.DeactivateTOTPView, "mfa_deactivate_totp"),
    page("two-factor/codes/", recovery.ViewRecoveryCodesView, "mfa_view_recovery_codes"),
    page("two-factor/codes/new/", recovery.GenerateRecoveryCodesView, "mfa_generate_recovery_codes"),
    page("two-factor/codes/download/", recovery.DownloadRecoveryCodesView, "mfa_download_recovery_codes"),
    page("single-sign-on/", provider.ConnectionsView, "socialaccount_connections"),
    path("tokens/", settings.tokens, name="tokens"),
    path("tokens/<id:token_id>/revoke/", settings.token_revoked, name="revoke_token"),
    path("invitations/", settings.invitations, name="invitations"),
    path("invitations/<id:invitation_id>/revoke/", settings.invitation_revoked, name="revoke_invitation"),
]

urlpatterns = [path("accounts/", include(entrances)), path("settings/", include(own_settings))]
