"""How a class finds a survey."""

import ipaddress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from django.urls import reverse
from markupsafe import Markup

from common.site import absolute_url
from surveys.models import Survey


@dataclass(frozen=True)
class Invitation:
    survey: Survey

    @property
    def url(self) -> str:
        return absolute_url(reverse("phone", args=[self.survey.key]))

    @property
    def address_to_type(self) -> str:
        return absolute_url(reverse("join")).removeprefix("https://").removeprefix("http://").rstrip("/")

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)

    @property
    def is_loopback(self) -> bool:
        """Whether the address leads each phone to itself, and not to this site."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    import segno

    return Markup(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass=None))
