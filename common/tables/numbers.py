"""Reads numbers with a decimal point or a decimal comma, and never guesses between 1.234 and 1,234."""

import math
import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.text import narrow

_SPACES = " \u00a0\u202f'’"


class NumberError(ValueError):
    def __init__(self, text: str, cause: str) -> None:
        super().__init__(text, cause)
        self.text, self.cause = text, cause


class _Notation:
    def __init__(self, decimal: str, thousands: str) -> None:
        whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+"
        self.pattern = re.compile(rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")
        self.plain = str.maketrans(decimal + "−", ".-", thousands + _SPACES)

    def read(self, text: str) -> float | None:
        if not self.pattern.fullmatch(text := narrow(text)):
            return None
        value = float(text.translate(self.plain))
        return value if math.isfinite(value) else None


_POINT, _COMMA = _Notation(".", ","), _Notation(",", ".")


def is_number(text: str) -> bool:
    return _POINT.read(text) is not None or _COMMA.read(text) is not None


def is_ambiguous(text: str) -> bool:
    with_point, with_comma = _POINT.read(text), _COMMA.read(text)
    return with_point is not None and with_comma is not None and with_point != with_comma


def read_numbers(cells: Sequence[str], point_is_decimal: bool, blank: float | None) -> list[float]:
    """The cells that can be read only one way settle how the others are read."""
    readings = {text: (_POINT.read(text), _COMMA.read(text)) for text in dict.fromkeys(cells)}
    uses_point = any(point is not None and comma is None for point, comma in readings.values())
    uses_comma = any(comma is not None and point is None for point, comma in readings.values())

    def value(text: str, point: float | None, comma: float | None) -> float:
        if point is None:
            if comma is not None:
                return comma
            if not text and blank is not None:
                return blank
            raise NumberError(text, _("is not a number."))
        if comma is None or comma == point:
            return point
        if uses_point != uses_comma:
            return point if uses_point else comma
        if point_is_decimal and not uses_comma and "," not in text:
            return point
        raise NumberError(
            text,
            _("could be %(point)g or %(comma)g. Save numbers without a thousands separator.")
            % {"point": point, "comma": comma},
        )

    values = {text: value(text, *both) for text, both in readings.items()}
    return [values[text] for text in cells]
