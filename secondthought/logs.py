"""Keeps tokens, votes and members' text out of the log, which says where a fault was and never with what values."""

import copy
import logging
import traceback
from smtplib import SMTPException
from typing import Any

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from common import outages

# Their messages speak of code or of the machine. Any other may quote a value, as SQL errors and KeyError do.
QUOTABLE = (AttributeError, ImportError, NameError, OSError)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        request = getattr(record, "request", None)
        if isinstance(record.args, tuple):
            record.args = tuple(_without_values(argument, request) for argument in record.args)
        if record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg = "Task %(name)s failed"
        elif record.name.startswith("celery.worker"):
            # A message that cannot be run is quoted whole, after the first line.
            record.msg, record.args = record.getMessage().strip().partition("\n")[0], None
        record.exc_text = None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        error = exc_info[1]
        if outages.is_outage(error):
            # Every request meets it, and where in the code is of no interest.
            return describe(error)
        return "\nwhich led to\n".join(
            f"Traceback (most recent call last):\n{''.join(traceback.format_tb(cause.__traceback__))}{describe(cause)}"
            for cause in reversed(list(outages.causes(error)))
        )


def describe(error: BaseException) -> str:
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    is_quotable = isinstance(error, QUOTABLE) and not isinstance(error, SMTPException)
    if is_quotable or outages.is_outage(error) or type(error).__name__ in ("ConnectionError", "UndefinedError"):
        return f"{name}: {str(error).strip().partition(chr(10))[0]}"
    return name


def _without_values(argument: object, request: object) -> object:
    if isinstance(argument, BaseException):
        return describe(argument)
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
