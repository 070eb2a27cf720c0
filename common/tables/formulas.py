"""Keeps a spreadsheet from running text in a CSV file as a formula, in a way that can be undone."""

import re

_FORMULA = re.compile(r"'*\s*[-=+@]|'*[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
