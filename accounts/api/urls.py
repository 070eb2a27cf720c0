from django.urls import path

from accounts.api import invitations, me, tokens, two_factor

urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("me/email/", me.Email.as_view(), name="my_email"),
    path("me/email/resend/", me.Confirmation.as_view(), name="resend_confirmation"),
    path("me/password/", me.Password.as_view(), name="my_password"),
    path("me/two-factor/secret/", two_factor.Secret.as_view(), name="two_factor_secret"),
    path("me/two-factor/on/", two_factor.TurnOn.as_view(), name="two_factor_on"),
    path("me/two-factor/off/", two_factor.TurnOff.as_view(), name="two_factor_off"),
    path("me/two-factor/codes/", two_factor.RecoveryCodes.as_view(), name="recovery_codes"),
    path("me/tokens/", tokens.Tokens.as_view(), name="tokens"),
    path("me/tokens/<id:token_id>/", tokens.OneToken.as_view(), name="token"),
    path("me/invitations/", invitations.Invitations.as_view(), name="invitations"),
    path("me/invitations/<id:invitation_id>/", invitations.OneInvitation.as_view(), name="invitation"),
]
