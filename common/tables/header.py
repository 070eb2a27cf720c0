"""Finds the header below any title rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from common.text import narrow

SEARCHED_ROWS = 50
_WORD_GAPS = re.compile(r"[\s_-]+")


class Header(NamedTuple):
    """Of several readings of one file, the one with the most known names is right."""

    known_names: int
    position: int


def column_key(name: str) -> str:
    """What is left of a column's name without its case, width and spacing."""
    return _WORD_GAPS.sub("", narrow(name)).casefold()


def find_header(rows: Sequence[Sequence[str]], names: Sequence[str]) -> Header:
    """The first row with the most of `names` or, where none has any, the first that is over half filled."""
    rows = rows[:SEARCHED_ROWS]
    wanted = set(map(column_key, names))
    filled = [0 if row[0].startswith("# ") else sum(map(bool, row)) for row in rows]
    widest = max(filled, default=0)
    first_wide = next((position for position, count in enumerate(filled) if 2 * count > widest), 0)
    known = [len(wanted.intersection(map(column_key, row))) for row in rows]
    # One name of several may well be a title, or somebody's answer.
    if any(known) and max(known) >= min(2, len(wanted)):
        return Header(max(known), known.index(max(known)))
    return Header(0, first_wide)
