"""A canonical key for a typed answer. Where two texts could be different answers, their keys differ."""

import re
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256

from surveys.grouping.letters import fold_accents, fold_case, fold_forms
from surveys.grouping.number_words import foreign_number, has_number_words, words_to_digits
from surveys.grouping.numerals import NUMERAL, value_of
from surveys.grouping.units import UNITS

MAX_KEY_LENGTH = 255
MAX_FOLDED_LENGTH = 2000  # longer texts are compared as typed

_LETTER = r"[^\W\d_]"
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"  # Thai, kana and Han put no spaces between words
_TOKEN = re.compile(rf"(?P<numeral>{NUMERAL}) | {_UNSPACED} | (?:(?!{_UNSPACED}){_LETTER})+ | \S", re.VERBOSE)
_PLAIN_WORDS = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)+)\.?")
_INITIALS = re.compile(rf"\b(?:{_LETTER}\.)+{_LETTER}\b\.?")
_PUNCTUATION = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"(?<={_LETTER}{{2}})(?:-|(?<!\bno)[.,] )(?={_LETTER}{{2}})", " "),  # Guinea-Bissau
        (rf"(?<={_LETTER}{{2}})[.,] (?=\d)", " "),  # May, 1945
        (r"(?<=n)'(?=t\b)", ""),  # don't
        (r"(?<!&)&(?!&)", " and "),
        (r"^\+ ?(?=\.?\d)", ""),
        (r"^10\^(?=-?\d+$)", "1e"),  # 10^3
        (r"^\(?([a-z])\)$", r"\1"),  # (b)
        (r"(?<=\d) ?x ?(?=\d)", "*"),
        (r"\b0(?=\d:\d\d)", ""),  # 09:30
        ("(?<![α-ω])π(?![α-ω])", "pi"),
        (r" +", " "),
    ]
]
_WRAPPED = re.compile(r"""(?:"([^"]+)"|'(.+)'|[¿¡]+(.+))""")
# An exclamation mark after a digit, a bracket or a lone letter is a factorial; dots after a digit mean "and so on".
_MEANINGFUL_ENDING = re.compile(r"(?:[\d)]|(?<![\w'])[nkx])!+|\d\.{3}")
_CURRENCIES = frozenset("$€£¥₹₩₽")


def spelling_key(text: str) -> str:
    """Texts with equal keys are the same answer. Blank or invisible text has the empty key."""
    if len(text) > MAX_FOLDED_LENGTH:
        return _digest(text.strip())
    key = " ".join(spelling_tokens(text))
    return key if len(key) <= MAX_KEY_LENGTH else _digest(key)


@lru_cache(maxsize=4096)
def spelling_tokens(text: str) -> tuple[str, ...]:
    """The answer's words, numbers and signs, each in its canonical form."""
    text = text[:MAX_FOLDED_LENGTH]
    # A shortcut for most free text, which the steps below would only put in lower case.
    if (plain := _PLAIN_WORDS.fullmatch(text)) and not has_number_words(words := plain[1].lower()):
        return tuple(words.split())
    text = fold_case(_trim(fold_forms(text)))
    if (number := foreign_number(text)) is not None:
        return (str(number),)
    text = words_to_digits(fold_accents(text))
    text = _INITIALS.sub(lambda match: match[0].replace(".", ""), text)
    for pattern, replacement in _PUNCTUATION:
        text = pattern.sub(replacement, text)
    return tuple(_with_units([_token(match) for match in _TOKEN.finditer(text)]))


def _trim(text: str) -> str:
    """Drop the quotation marks around an answer and the punctuation that ends it."""
    for _ in range(3):
        body = text.rstrip(".,;!? ")
        if not any(char.isalnum() for char in body):
            return text
        ending = _MEANINGFUL_ENDING.match(text, len(body) - 1)
        text = text[: ending.end()] if ending else body
        if not (wrapped := _WRAPPED.fullmatch(text)):
            break
        text = "".join(wrapped.groups("")).strip()
    return text


def _token(match: re.Match[str]) -> str:
    if not match["numeral"]:
        return match[0]
    before, after = match.string[: match.start()].rstrip(), match.string[match.end() :].lstrip()
    # In 2^1/2 and 1/2! the slash binds last, and 3.10 after a name is a version.
    is_split = match["bottom"] and (before.endswith(("^", "/", "√")) or after.startswith(("^", "/", "!")))
    is_version = before[-1:].isalpha() and not after and re.fullmatch(r"[1-9]\d*\.[1-9]0", match[0])
    value = None if is_split or is_version else value_of(match)
    return f"#{re.sub(' ?/ ?', '/', match[0])}" if value is None else str(value)


def _with_units(tokens: list[str]) -> list[str]:
    """Name units one way, and put a currency sign after its amount."""
    for index in range(1, len(tokens)):
        before, token = tokens[index - 1 : index + 1]
        if before in _CURRENCIES and token[0].isdecimal():
            tokens[index - 1 : index + 1] = token, before
        elif before[0].isdecimal():
            tokens[index] = UNITS.get(token, token)
    if tokens[1:] == ["¢"] and tokens[0][0].isdecimal():
        return [str(Fraction(tokens[0]) / 100), "$"]
    return tokens


def _digest(text: str) -> str:
    return "##" + sha256(text.encode(errors="surrogatepass")).hexdigest()
