"""Keeps tokens, votes and members' text out of the log, which says where a fault was and never with what values."""

import copy
import logging
import traceback
from smtplib import SMTPException
from typing import Any

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from jinja2 import TemplateError

from common import outages

# Their messages speak of code or of the machine. Any other may quote a value, as SQL errors and KeyError do.
QUOTABLE = (AttributeError, ImportError, NameError, OSError, TemplateError)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        request = getattr(record, "request", None)
        if isinstance(record.args, tuple):
            record.args = tuple(_without_values(argument, request) for argument in record.args)
        if record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg = "Task %(name)s failed"
        elif record.name.startswith(("celery.worker", "celery.beat")):
            # A message that cannot be run is quoted whole, after the first line.
            record.msg, record.args = _first_line(record.getMessage()), None
        record.exc_text = None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        error = exc_info[1]
        if failure := _failed_service(error):
            # Every request meets it, and where in the code is of no interest.
            return describe(failure)
        return "\nwhich led to\n".join(
            f"Traceback (most recent call last):\n{''.join(traceback.format_tb(cause.__traceback__))}{describe(cause)}"
            for cause in reversed(list(outages.causes(error)))
        )


def describe(error: BaseException) -> str:
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if (isinstance(error, QUOTABLE) and not isinstance(error, SMTPException)) or outages.is_outage(error):
        return f"{name}: {_first_line(str(error))}"
    return name


def _failed_service(error: BaseException) -> BaseException | None:
    """The database's, the disk's or Redis's own error, if that is what lies behind this one."""
    if outages.is_outage(error):
        return error
    # By name, so that a site without Redis never imports it.
    return next((cause for cause in outages.causes(error) if type(cause).__module__ == "redis.exceptions"), None)


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


def _without_values(argument: object, request: object) -> object:
    if isinstance(argument, BaseException):
        return describe(_failed_service(argument) or argument)
    # Django escapes the path before it logs it.
    if isinstance(request, HttpRequest) and argument == request.path.encode("unicode_escape").decode():
        return f"{request.method} {_route_of(request)}"
    return argument


def _route_of(request: HttpRequest) -> str:
    """The pattern, since the address itself may hold an invitation, a reset key or the post that was voted on."""
    try:
        return f"/{resolve(request.path_info).route}"
    except Resolver404:
        return "(no such address)"
