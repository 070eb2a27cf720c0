"""Apps, templates, static files, language and mail."""

from pathlib import Path
from urllib.parse import urlsplit

from secondthought.settings.environment import DEBUG, SITE_URL, env

INSTALLED_APPS = [
    "secondthought",
    "scoring",
    "surveys",
    "discussions",
    "accounts",
    "common",
    "unfold",
    # The URLs load the admin's lists, so that workers and commands do not.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

ROOT_URLCONF = "secondthought.urls"
WSGI_APPLICATION = "secondthought.wsgi.application"

_package = Path(__file__).resolve().parent.parent
# A wheel holds the templates inside the package; a checkout, beside it.
_templates = [_package / "templates" if (_package / "templates").is_dir() else _package.parent / "templates"]

TEMPLATES = [
    {
        # The site's own pages (*.jinja). Jinja renders a long thread faster than Django's engine.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": _templates,
        "OPTIONS": {
            "environment": "common.jinja.environment",
            "context_processors": ["common.pages.page_context", "discussions.views.context.header_counts"],
        },
    },
    {
        # The admin and allauth (*.html, *.txt).
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": _templates,
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
# Served from the packages themselves, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 24 * 3600

LANGUAGE_CODE = "en"
# A language belongs here once its catalogue is in LOCALE_PATHS.
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = "UTC"

MAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
DEFAULT_FROM_EMAIL = env.str("SECONDTHOUGHT_MAIL_FROM", f"noreply@{urlsplit(SITE_URL).hostname}")
EMAIL_TIMEOUT = 10
globals().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
