"""Where allauth's flows ask what this site's rules are."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import record_authentication
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.actions import email, joining, passwords
from accounts.models import Member, digest_of
from accounts.offers import offers
from accounts.queries.account import addresses_of
from common.errors import RefusalError
from common.site import current_site

INVITATION_IN_SESSION = "invitation"
NO_MATCH = _("That username or email and that password do not match an account.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": NO_MATCH,
        "username_password_mismatch": NO_MATCH,
        "enter_current_password": passwords.WRONG_PASSWORD,
        "incorrect_password": passwords.WRONG_PASSWORD,
        "too_many_login_attempts": _("Too many wrong codes. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return joining.may_sign_up(request.session.get(INVITATION_IN_SESSION, ""))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return joining.clean_username(username)

    def save_user(self, request: HttpRequest, user: Member, form: BaseForm, commit: bool = True) -> Member:
        """Both ways of signing up, by password and by OIDC, end here."""
        limits.SIGN_UPS_FROM_ADDRESS.spend(request.META["REMOTE_ADDR"])
        super().save_user(request, user, form, commit=False)
        joining.admit(user, request.session.get(INVITATION_IN_SESSION, ""))
        request.session.pop(INVITATION_IN_SESSION, None)
        return user

    def post_login(self, request: HttpRequest, user: Member, *, signup: bool, **details: Any) -> Any:
        if signup:
            # allauth does not count signing up as a recent sign-in.
            record_authentication(request, user, "signup")
            if offers.mail:
                announce_confirmation(request, user)
        return super().post_login(request, user, signup=signup, **details)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """`authenticate` does the counting."""

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        check = super().authenticate
        try:
            return passwords.guess(request, credentials["username"], lambda: check(request, **credentials))
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None

    def is_reauthentication_required(self, *, app: str, **details: Any) -> bool:
        return not passwords.signed_in_recently(self.request)

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, Any]]:
        """A member who came by OIDC has no password, and shows who they are by signing in there again."""
        methods = list(super().get_reauthentication_methods(user))
        if offers.provider and user.is_authenticated and user.socialaccount_set.exists():
            description = _("Use %(provider)s") % {"provider": offers.provider}
            methods.append({"id": "provider", "description": description, "url": offers.provider_url})
        return methods

    def set_password(self, user: Member, password: str) -> None:
        passwords.set_password(user, password)

    def send_password_reset_mail(self, user: Member, address: str, context: dict[str, Any]) -> None:
        """A failure is only logged: showing it would tell a stranger that the address has an account."""
        email.send(address, _("Choose a new password"), "password", member=user, link=passwords.password_link(user))


class ProviderAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        # A subject is unique only at its issuer. Without this, a change of provider could give 42 another's account.
        sociallogin.account.uid = digest_of(f"{sociallogin.provider.server_url} {sociallogin.account.uid}")
        return super().populate_user(request, sociallogin, data)


class TwoFactorAdapter(DefaultMFAAdapter):
    def get_totp_label(self, user: Member) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return current_site().name


def announce_confirmation(request: HttpRequest, member: Member) -> None:
    """Mails the link for an unconfirmed address, if there is one, and tells the member how that went."""
    if addresses_of(member).unconfirmed:
        try:
            address = email.send_confirmation(member)
            messages.success(request, _("A link to confirm %(email)s is on its way.") % {"email": address})
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
