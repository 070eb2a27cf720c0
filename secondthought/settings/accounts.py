"""Members and how they sign in."""

from django.core.exceptions import ImproperlyConfigured

from secondthought.settings.environment import RATE_LIMITS, SITE_URL, env

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["accounts.backends.MemberBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
# allauth's views then render the site's own Jinja pages.
ACCOUNT_TEMPLATE_EXTENSION = "jinja"
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if SITE_URL.startswith("https:") else "http"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

# Signing in never waits for a mail. `accounts.actions.email` sends the link, and only notifications depend on it.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
# An unconfirmed address may be on several accounts: sign-up then tells nobody who is a member, nor can one be squatted.
ACCOUNT_PREVENT_ENUMERATION = "strict"

ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    # These two are counted in the database instead: see `accounts.limits`.
    "login": None,
    "signup": None,
    "login_failed": "5/5m/key",  # which leaves two-factor codes
    "reset_password": "500/h/ip,5/h/key",
    "reset_password_from_key": "1000/5m/ip",
}

MFA_ADAPTER = "accounts.adapters.TwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1

SOCIALACCOUNT_ADAPTER = "accounts.adapters.ProviderAdapter"
# A newcomer chooses their public name, rather than have one made from their email address.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS = {}

if _issuer := env.str("SECONDTHOUGHT_OIDC_ISSUER", ""):
    if not (_client_id := env.str("SECONDTHOUGHT_OIDC_CLIENT_ID", "")):
        raise ImproperlyConfigured("SECONDTHOUGHT_OIDC_ISSUER is set, so SECONDTHOUGHT_OIDC_CLIENT_ID must be too.")
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APP": {
            "provider_id": "sso",
            "name": env.str("SECONDTHOUGHT_OIDC_NAME", "") or "single sign-on",
            "client_id": _client_id,
            "secret": env.str("SECONDTHOUGHT_OIDC_CLIENT_SECRET", ""),
            "settings": {"server_url": _issuer.rstrip("/"), "oauth_pkce_enabled": True},
        }
    }
