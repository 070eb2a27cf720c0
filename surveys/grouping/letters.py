"""Folds the ways to write one character: width, script of digits, case and accents."""

import re
import unicodedata
from functools import lru_cache

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_INVISIBLE = re.compile("[\u00ad\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SIGNS = {
    **dict.fromkeys("‘’‚ʼ´`′‹›", "'"),
    **dict.fromkeys("“”„″«»「」『』《》", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("⁄∕÷", "/"),
    **dict.fromkeys("。।٫", "."),
    **dict.fromkeys("、،٬", ","),
    **{"×": "*", "⋅": "*", "≤": "<=", "≥": ">=", "±": "+/-", "٪": "%", "؟": "?", "º": "°", "♯": "#"},
}
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ё": "е"}

# Case is all that tells apart genotypes (Aa, AA), cobalt from CO, mega from milli and bits from bytes.
_GENOTYPE = re.compile(r"(?:([a-hp-tw])\1){1,4}", re.IGNORECASE)
_MEGA = re.compile(r"(?<=\d) ?M(?=(?:Wh?|J|V|N|Pa|eV|Ω|m|g|s)?\b)")
_BITS = re.compile(r"(?<=\d) ?([kKMGT])b\b")

# Hebrew and Arabic vowel points, and the stress mark on Russian vowels, are optional in writing.
_OPTIONAL_MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652]|(?<=[аеиоуыэюя])\u0301|(?<=i)\u0307")
_PINYIN_SYLLABLE = re.compile(
    r"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:[iu]?(?:a(?:[io]|ng?)?|e)|e(?:i|ng?|r)|i(?:u|ng?|ong)?|o(?:u|ng)?|u[ino]?)"
)
_PINYIN_THIRD_TONE = re.compile("[ǎǐǒǔǚ]")
_VIETNAMESE_SYLLABLE = re.compile(r"\w*[ơưẠ-ỹ]\w*")


def fold_forms(text: str) -> str:
    """Write look-alike signs, wide forms and digits one way, keeping powers and fractions as what they are."""
    text = _INVISIBLE.sub("", text)
    text = re.sub(f"[{_SUPERSCRIPTS}]+", _power, text)
    text = re.sub(f"(?<=[0-9])(?=[{_SUBSCRIPTS}])", "_", text)
    return " ".join(unicodedata.normalize("NFC", "".join(map(_fold_form, text))).split())


def fold_case(text: str) -> str:
    if text == "Co" or _GENOTYPE.fullmatch(text):
        return text
    return _BITS.sub(r" \1bit", _MEGA.sub(" mega", text)).casefold()


def fold_accents(text: str) -> str:
    """Drop accents from Latin and Greek letters, except where the mark is the point of the answer."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFC", text))
    bare = "".join(map(_bare_letter, text))
    is_syllable = _PINYIN_SYLLABLE.fullmatch(bare) or _VIETNAMESE_SYLLABLE.fullmatch(text)
    if len(text) == 1 or (is_syllable and text != "sí") or _PINYIN_THIRD_TONE.search(text):
        return text
    return bare


def _power(match: re.Match[str]) -> str:
    exponent = unicodedata.normalize("NFKC", match[0])
    return f"^{exponent} " if re.fullmatch(r"[+−]?(?:\d+|[nx])|\d*[+−]", exponent) else f"^({exponent})"


@lru_cache(maxsize=4096)
def _fold_form(char: str) -> str:
    if char in _SIGNS:
        return _SIGNS[char]
    if char.isdecimal():
        return str(int(char))
    if unicodedata.category(char) in ("Cc", "Cs"):
        return " "
    plain = "".join(_SIGNS.get(part, part) for part in unicodedata.normalize("NFKC", char))
    kind = unicodedata.decomposition(char)
    if kind.startswith("<fraction>"):
        return f" {plain} "  # or 1½ would read as 11/2
    if kind.startswith(("<super>", "<circle>")):
        return char
    return plain


@lru_cache(maxsize=4096)
def _bare_letter(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    if base.isalpha() and unicodedata.name(base, "").startswith(("LATIN", "GREEK")):
        char = base
    return _LETTERS.get(char, char)
