"""Understands what people type as a question, an answer or a list of predictions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from common.text import narrow, normalize

MAX_PIECES = 5  # that commas divide one prediction into

_DONT_KNOW = re.compile(
    r"(?:(?:i )?(?:don['’]?t|do not) know|(?:i have )?no idea|(?:i['’]?m |i am )?not sure|idk|dunno)[.!]*|\?*",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[;\r\n；，、]")
_ANY_SEPARATOR = re.compile(r"[,;\r\n；，、]")
_LIST_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_WITH_THOUSANDS = re.compile(r"[^\d,]*[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?[^\d,]*")
_WITH_DECIMALS = re.compile(r"[^\d,]*(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+[^\d,]*")
_LEADING_ZERO = re.compile(r"0\d")


def means_dont_know(text: str) -> bool:
    """True of an empty answer too."""
    return bool(_DONT_KNOW.fullmatch(" ".join(text.split())))


def usual_titles(titles: Iterable[str]) -> dict[str, str]:
    """Maps each spelling of a question to its first. Case, width, spacing and a last full stop or ? do not count."""
    first: dict[str, str] = {}
    return {title: first.setdefault(fold(title).rstrip(".?"), title) for title in dict.fromkeys(titles)}


def count_pieces(text: str) -> int:
    """The most predictions that it could hold."""
    return len(_ANY_SEPARATOR.findall(text)) + 1 if text else 0


def possible_predictions(text: str) -> set[str]:
    """Folded, and split in every way, which is far quicker than choosing the right one."""
    text = fold(_SEPARATOR.sub(";", text))
    pieces = {*text.split(";"), *_LIST_COMMA.sub(";", text).split(";"), *_ANY_SEPARATOR.split(text)}
    return set(map(str.strip, pieces))


class PredictionSplitter:
    """Splits at semicolons, and at commas that are not part of a number or of an answer that people gave.

    "3,4" may be one number or two. It is read in the way that more of the `answers` support, and else as one.
    """

    def __init__(self, answers: Iterable[str]) -> None:
        self.given = Counter(map(fold, answers))

    def split(self, text: str) -> list[str]:
        found = (prediction.strip() for part in _SEPARATOR.split(text) for prediction in self._at_commas(part))
        return [prediction for prediction in dict.fromkeys(found) if not means_dont_know(prediction)]

    def _at_commas(self, text: str) -> Iterator[str]:
        pieces = text.split(",")
        list_commas = {comma.start() for comma in _LIST_COMMA.finditer(text)} | {-1, len(text)}
        index = start = 0
        while index < len(pieces):
            for length in range(min(MAX_PIECES, len(pieces) - index), 0, -1):
                run = pieces[index : index + length]
                end = start + len(joined := ",".join(run))
                if length == 1 or self._belong_together(run, stands_apart={start - 1, end} <= list_commas):
                    break
            yield joined
            index, start = index + length, end + 1

    def _belong_together(self, pieces: list[str], stands_apart: bool) -> bool:
        joined = ",".join(pieces)
        readings = {fold(joined)}
        if _WITH_THOUSANDS.fullmatch(joined):
            readings.add(fold(joined.replace(",", "")))
        if _WITH_DECIMALS.fullmatch(joined):
            readings.add(fold(joined.replace(".", "").replace(",", ".")))
        is_number = len(readings) > 1
        together = sum(self.given[reading] for reading in readings)
        apart = [self.given[fold(piece)] for piece in pieces]
        if is_number and _LEADING_ZERO.match(pieces[-1]) and not apart[-1]:
            return True
        if together:
            return together >= min(apart)
        return is_number and stands_apart and not any(apart)


def fold(text: str) -> str:
    return " ".join(narrow(normalize("NFC", text)).casefold().split())
