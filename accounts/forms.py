from typing import Any

from allauth.account import forms as account_forms
from allauth.mfa.base import forms as code_forms
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.offers import offers
from accounts.queries.account import members_with_email

PASSWORD_HELP = _("At least 8 characters, and not a common password.")
NEW_PASSWORD = {"password1": (_("New password"), PASSWORD_HELP), "password2": (_("New password, again"), "")}


class Reworded(forms.Form):
    """Gives the fields of allauth's forms this site's labels and help."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = self.wording.get(name, (field.label, ""))
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs.update(autocomplete="username", autocapitalize="none", spellcheck="false")
        next(iter(self.fields.values())).widget.attrs["autofocus"] = True


def reworded(form: type[forms.Form], **wording: tuple[Any, Any]) -> type[forms.Form]:
    return type(form.__name__, (Reworded, form), {"wording": wording})


class NewMemberForm(Reworded):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        email_help = _("For resetting your password. Other members never see it.")
        self.wording = {
            "username": (_("Username"), _("Shown beside what you write.")),
            "email": (_("Email"), email_help if offers.mail else _("Only admins see it.")),
            "password1": (_("Password"), PASSWORD_HELP),
        }
        super().__init__(*args, **kwargs)
        self.fields["email"].validators.append(MaxLengthValidator(limits.MAX_EMAIL))


class SignUpForm(NewMemberForm, account_forms.SignupForm):
    pass


class ProviderSignUpForm(NewMemberForm, provider_forms.SignupForm):
    pass


class AskForResetForm(Reworded, account_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        self.users = [member for member in members_with_email(email) if member.is_active]
        return email


SignInForm = reworded(account_forms.LoginForm, login=(_("Username or email"), ""))
ReauthenticateForm = reworded(account_forms.ReauthenticateForm)
CodeForm = reworded(code_forms.AuthenticateForm)
CodeAgainForm = reworded(code_forms.ReauthenticateForm)
FirstCodeForm = reworded(ActivateTOTPForm)
ResetPasswordForm = reworded(account_forms.ResetPasswordKeyForm, **NEW_PASSWORD)
SetPasswordForm = reworded(account_forms.SetPasswordForm, **NEW_PASSWORD)
ChangePasswordForm = reworded(account_forms.ChangePasswordForm, oldpassword=(_("Current password"), ""), **NEW_PASSWORD)


class ProfileForm(forms.Form):
    bio = forms.CharField(
        label=_("About you"),
        required=False,
        help_text=_("Shown on your profile."),
        widget=forms.Textarea({"rows": 4, "maxlength": limits.MAX_BIO}),
    )
    on_leaderboard = forms.BooleanField(label=_("Show me on the leaderboard"), required=False)
    wants_email = forms.BooleanField(
        label=_("Email me my notifications"), required=False, help_text=_("They go only to a confirmed address.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not offers.mail:
            del self.fields["wants_email"]


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=_("New address"), max_length=limits.MAX_EMAIL, widget=forms.EmailInput({"autocomplete": "email"})
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.MAX_LABEL, help_text=_("What will use this token?"))


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Note"), max_length=limits.MAX_LABEL, required=False, help_text=_("To remind you who it is for.")
    )
