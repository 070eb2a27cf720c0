"""Splits text into the words that search compares, so that both databases find the same posts."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup, escape

from common.text import normalize

# Thai, kana and Han are written without spaces, so they are indexed by single characters and by pairs.
UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
# Accents and Indic vowel signs, which \w leaves out.
MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
WORD = re.compile(f"(?P<unspaced>[{UNSPACED}]+)|(?:[^\\W_{UNSPACED}]|[{MARKS}])+")
ACCENT = re.compile("[\u0300-\u036f]")
STROKED = str.maketrans("øłđħı", "oldhi")
IN_TITLE = "§"
MAX_WORD = 40
MIN_PREFIX = 3


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    bare = ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold()).translate(STROKED)
    # Some signs, such as ½, come apart into pieces that are not letters.
    return "".join(match[0] for match in WORD.finditer(unicodedata.normalize("NFC", bare)))[:MAX_WORD]


def index_words(title: str, body: str) -> str:
    in_title = list(_words(title, singles=True))
    return " ".join(dict.fromkeys([*in_title, *(IN_TITLE + word for word in in_title), *_words(body, singles=True)]))


def query_words(query: str) -> list[str]:
    return list(dict.fromkeys(_words(query, singles=False)))


def is_prefix(word: str) -> bool:
    """Whether a query's word also finds longer ones, as "vote" finds "voters"."""
    return len(word.removeprefix(IN_TITLE)) >= MIN_PREFIX


def highlight(text: str, words: list[str], length: int = 220) -> Markup:
    """The part of `text` around the first match, with matches marked."""
    first = next(_matches(text, words), (0, 0))[0]
    start = 0 if first < length * 2 // 3 or len(text) <= length else first - length // 4
    window, pieces, done = text[start : start + length], [], 0
    for begin, end in _matches(window, words):
        begin = max(begin, done)
        pieces += [escape(window[done:begin]), Markup("<mark>{}</mark>").format(window[begin:end])]
        done = end
    marked = Markup().join([*pieces, window[done:]]).replace(Markup("</mark><mark>"), "")
    return ("…" if start else "") + marked + ("…" if start + length < len(text) else "")


def _words(text: str, *, singles: bool) -> Iterator[str]:
    for match in WORD.finditer(normalize("NFC", text)):
        if run := match["unspaced"]:
            yield from run if singles or len(run) == 1 else ()
            yield from (run[at : at + 2] for at in range(len(run) - 1))
        elif word := fold(match[0][: 2 * MAX_WORD]):
            yield word


def _matches(text: str, words: list[str]) -> Iterator[tuple[int, int]]:
    prefixes = tuple(filter(is_prefix, words))
    for match in WORD.finditer(text):
        if match["unspaced"]:
            for at in range(*match.span()):
                if found := max((word for word in words if text.startswith(word, at)), key=len, default=""):
                    yield at, at + len(found)
        elif (word := fold(match[0][: 2 * MAX_WORD])) in words or word.startswith(prefixes):
            yield match.span()
