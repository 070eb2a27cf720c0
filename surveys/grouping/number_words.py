"""Turns numbers written as words into digits."""

import re
from contextlib import suppress
from functools import lru_cache

from text_to_num import alpha2digit, text2num

_OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
# Numbers in one of those languages that are also common words or names.
_FALSE_FRIENDS = frozenset(
    {"cent", "cents", "dos", "doze", "due", "elf", "mil", "null", "once", "otto", "seize", "sept", "sei", "um", "un"}
)
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")}
_HAN_NUMBER = re.compile("([二三四五六七八九])?(十)([一二三四五六七八九])?")

# Words that the parser would take for numbers: "thirty seconds" is no ordinal, and "no one" is not "No. 1".
_NOT_NUMBERS = re.compile(r"(\bseconds\b|(?:(?<=\d )|(?<=\bone )|(?<=\bper ))second\b|\bno[ -]one\b|\boh?\b)")
_SCALE = "(?:hundred|thousand|million|billion|trillion)"
_DIGITS_AND_SCALE = re.compile(rf"(?<=\d) ?({_SCALE})\b")
_POWERS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\d) and (?:a|1) half\b", " 1/2"),
        (r"^(?:(?:a|1)[ -])?half$", "1/2"),
        (r"^(?:a|1)[ -]quarter$", "1/4"),
        (r"^3[ -]quarters$", "3/4"),
        (r"^a(?= \d+(?:rd|th)$)", "1"),
        (r"^(?:(1)[ -](\d+)(?:rd|th)|(\d+)[ -](\d+)(?:rd|th)s)$", r"\1\3/\2\4"),
        (r"^(\d+) (?:out of|over) (\d+)$", r"\1/\2"),
        (r"^1 in (\d+)$", r"1/\1"),
        (r"^(?:minus|negative) (?=\.?\d)", "-"),
        (r"(?<=\d) ?(?:per ?cent|pct|prozent|por ciento|pour cent)\b", "%"),
    ]
]


def words_to_digits(text: str) -> str:
    """English number words anywhere in lower-case text; other languages' only as the whole answer."""
    text = re.sub(rf"\ba (?={_SCALE}\b)", "one ", text)
    text = re.sub(r"^(one|two|three|four|five)-(?=thirds?$|[a-z]+ths?$)", r"\1 ", _scale_digits(text))
    parts = _NOT_NUMBERS.split(text)
    parts[::2] = [_scale_digits(alpha2digit(part, "en", 0)) for part in parts[::2]]
    text = "".join(parts)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=4096)
def foreign_number(text: str) -> int | None:
    """The value of a lower-case answer that is one number word in another language, and nothing else."""
    if text in _HAN_DIGITS:
        return _HAN_DIGITS[text]
    if han := _HAN_NUMBER.fullmatch(text):
        return 10 * _HAN_DIGITS.get(han[1], 1) + _HAN_DIGITS.get(han[3], 0)
    # A billion is not the same number in every language.
    if len(text) > 60 or text in _FALSE_FRIENDS or re.search(r"[^\w -]|\d|[bt]r?ill?[ih]", text):
        return None
    for language in _OTHER_LANGUAGES:
        with suppress(ValueError):
            return int(text2num(text, language))
    return None


def _scale_digits(text: str) -> str:
    return _DIGITS_AND_SCALE.sub(lambda match: f"e{_POWERS[match[1]]}", text)
