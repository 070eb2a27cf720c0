"""Members, tokens and invitations in the admin, and nothing of what the libraries put there."""

from importlib import import_module

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.models import Group
from django.views.generic import RedirectView

from accounts.admin.members import MemberAdmin
from accounts.admin.secrets import ApiTokenAdmin, InvitationAdmin
from accounts.models import ApiToken, Invitation, Member
from accounts.views.entrance import admin_sign_in

admin.site.register(Member, MemberAdmin)
admin.site.register(ApiToken, ApiTokenAdmin)
admin.site.register(Invitation, InvitationAdmin)

# Their forms show raw keys and tokens. What an admin needs of them is on the member's page.
for library in ("django.contrib.auth", "allauth.account", "allauth.mfa", "allauth.socialaccount"):
    import_module(f"{library}.admin")
admin.site.unregister([Authenticator, EmailAddress, Group, SocialAccount, SocialApp, SocialToken])

# The admin's own forms know nothing of two-factor or of the limit on wrong passwords.
vars(admin.site).update(
    login=admin_sign_in, password_change=RedirectView.as_view(pattern_name="account_change_password")
)
