"""The Jinja environment: the functions and filters that templates may use."""

import hashlib
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static as static_path
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateNotFound
from markupsafe import Markup

from common.markdown import excerpt
from common.site import absolute_url


class JinjaOnlyLoader(FileSystemLoader):
    """Leaves the other files in the shared folder to Django's engine."""

    def get_source(self, environment: Environment, template: str) -> Any:
        if not template.endswith(".jinja"):
            raise TemplateNotFound(template)
        return super().get_source(environment, template)


def environment(loader: FileSystemLoader, **options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.i18n"])
    env = Environment(loader=JinjaOnlyLoader(loader.searchpath), **options)
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(
        _=translate,
        absolute_url=absolute_url,
        icon=icon,
        language=translation.get_language,
        static=static,
        url=url,
        with_query=with_query,
    )
    env.filters.update(excerpt=excerpt, number=number, percent=percent, time=time_tag)
    return env


def translate(message: str, **values: object) -> Markup:
    """As Jinja's own `_`, several times faster. A page has dozens of these."""
    text = _translated(message, translation.get_language())
    return text % values if values or "%" in text else text


@lru_cache(maxsize=4096)
def _translated(message: str, language: str | None) -> Markup:
    return Markup(translation.gettext(message))


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@cache
def static(name: str) -> str:
    """The address carries the file's hash, so that browsers can keep it until it changes."""
    digest = hashlib.sha256(Path(str(finders.find(name))).read_bytes()).hexdigest()
    return f"{static_path(name)}?v={digest[:10]}"


@cache
def icon(name: str, sheet: str = "common/icons.svg") -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(static(sheet), name)


def with_query(request: HttpRequest, **changes: object) -> str:
    """This page's address with some parameters changed. None drops one."""
    query = request.GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [str(value)])
    return f"{request.path}?{query.urlencode()}".rstrip("?")


def number(value: float) -> str:
    return f"{value:,.0f}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def time_tag(moment: datetime) -> Markup:
    """Written in UTC, so that the HTML is the same for everyone; site.js rewrites it in the reader's zone."""
    return Markup('<time datetime="{0:%Y-%m-%dT%H:%M:%SZ}">{0:%Y-%m-%d %H:%M} UTC</time>').format(
        moment.astimezone(UTC)
    )
