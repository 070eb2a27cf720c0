"""Reads numerals as exact values."""

import re
from fractions import Fraction

MAX_LENGTH = 60  # a longer numeral, like an exponent of three digits, is compared as text

_DIGITS = r"""(?:
    [1-9]\d{0,2} (?:[ ']\d{3}(?!\d))+ (?:[.,]\d+)?   # 1 000
  | \d+ (?:[.,]\d+)*
  | (?<![\w.]) \.\d+
)"""
NUMERAL = rf"""
    \d+ (?: (?:[/:]\d+){{2,}} | (?::\d+) ) (?![.,]?\d)                # dates, times and ratios stay as typed
  | (?: (?P<whole>\d+) [ ] (?=\d+[ ]?/[ ]?\d) )?
    (?P<top>{_DIGITS})
    (?: [ ]?/[ ]? (?P<bottom>{_DIGITS}) | (?:e|[ ]?\*[ ]?10\^) (?P<exponent>[+-]?\d+) )?
    (?: [ ]? (?P<share>[%‰]) )?
"""

_SHARES = {None: 1, "%": 100, "‰": 1000}
# Each notation with its decimal mark. The first that fits wins, so 1,500 is 1500 and 1.500 is 1.5.
_NOTATIONS = [
    (re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3})(?:\.\d+)?"), "."),
    (re.compile(r"(?:\d\d?|[1-9][\d ']*)?(?:\.\d+)?"), "."),
    (re.compile(r"(?:0|[1-9][\d ']*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"), ","),
]


def value_of(numeral: re.Match[str]) -> Fraction | None:
    """The value of a match of NUMERAL, or None where it may be something else, such as 007, 1.2.3 or 50/50."""
    if not numeral["top"] or len(numeral[0]) > MAX_LENGTH:
        return None
    value = _decimal(numeral["top"])
    if value is None:
        return None
    if numeral["bottom"]:
        bottom = _decimal(numeral["bottom"])
        if not bottom or value == bottom or (numeral["whole"] and value > bottom):
            return None
        value = int(numeral["whole"] or 0) + value / bottom
    if exponent := numeral["exponent"]:
        if abs(int(exponent)) > 99:
            return None
        value *= Fraction(10) ** int(exponent)
    return value / _SHARES[numeral["share"]]


def _decimal(digits: str) -> Fraction | None:
    for notation, mark in _NOTATIONS:
        if notation.fullmatch(digits):
            return Fraction(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
    return None
