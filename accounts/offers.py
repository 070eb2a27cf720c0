from typing import Any

from django.conf import settings
from django.urls import reverse


class Offers:
    """What this site has been set up to do, so that its pages offer nothing else."""

    @property
    def mail(self) -> bool:
        return bool(settings.MAIL_ENABLED)

    @property
    def provider(self) -> str:
        """The name of the OIDC provider, if there is one."""
        return self._app.get("name", "")

    @property
    def provider_url(self) -> str:
        return reverse("openid_connect_login", args=[self._app["provider_id"]])

    @property
    def _app(self) -> dict[str, str]:
        providers: dict[str, Any] = settings.SOCIALACCOUNT_PROVIDERS
        return dict(providers.get("openid_connect", {}).get("APP", {}))


offers = Offers()
