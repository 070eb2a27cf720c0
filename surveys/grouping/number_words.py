"""Turns numbers written as words into digits."""

import re

from text_to_num import alpha2digit

# Listed, since the parser is lenient in these languages: it reads "non" as 9 and "miles" as 1000. A dash stands for a
# number that is also a common English word or name, such as "once" or "elf".
_ZERO_TO_TWELVE = """
    - eins zwei drei vier fünf sechs sieben acht neun zehn - zwölf
    cero uno - tres cuatro cinco seis siete ocho nueve diez - doce
    zéro - deux trois quatre cinq - - huit neuf dix onze douze
    - uno - tre quattro cinque - sette - nove dieci undici dodici
    nul één twee drie vier vijf zes zeven acht negen tien - twaalf
    - - dois três quatro cinco seis sete oito nove dez onze -
    ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать
    零 一 二 三 四 五 六 七 八 九
"""
_FOREIGN = {
    word: value for line in _ZERO_TO_TWELVE.splitlines() for value, word in enumerate(line.split()) if word != "-"
}
_HAN_NUMBER = re.compile("([二三四五六七八九])?十([一二三四五六七八九])?")

# Words that the parser would take for numbers: "hundreds" is not 100, "one second" no ordinal, "no one" not "No. 1".
_NOT_NUMBERS = re.compile(
    r"(\b[a-z]+(?<!th)(?<!third)s\b|(?:(?<=\d )|(?<=\bone )|(?<=\bper ))second\b|\bno[ -]one\b|\boh?\b)"
)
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
        (r"^(?:a |1 )?dozen$", "12"),
        (r"^point (?=\d+$)", "."),
        (r"^a(?= \d+(?:rd|th)$)", "1"),
        (r"^(?:(1)[ -](\d+)(?:rd|th)|(\d+)[ -](\d+)(?:rd|th)s)$", r"\1\3/\2\4"),
        (r"^(\d+) (?:out of|over) (\d+)$", r"\1/\2"),
        (r"^1 in (\d+)$", r"1/\1"),
        (r"^(?:minus|negative) (?=\.?\d)", "-"),
        (r"(?<=\d) ?(?:per ?cent|pct|prozent|por ciento|pour cent)\b", "%"),
    ]
]


def has_number_words(words: str) -> bool:
    """False only where `words_to_digits` would leave these lower-case words as they are."""
    return "half" in words or "quarter" in words or "dozen" in words or alpha2digit(words, "en", 0) != words


def words_to_digits(text: str) -> str:
    """Rewrite the English number words in lower-case text."""
    text = re.sub(rf"\ba (?={_SCALE}\b)", "one ", text)
    # The parser leaves "two-fifths" alone, and "twenty-fifth" is no fraction.
    text = re.sub(r"^([a-z]+(?<!ty))-(?=(?:half|third|quarter|[a-z]+th)s?$)", r"\1 ", _scale_digits(text))
    parts = _NOT_NUMBERS.split(text)
    parts[::2] = [_scale_digits(alpha2digit(part, "en", 0)) for part in parts[::2]]
    text = "".join(parts)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def foreign_number(text: str) -> int | None:
    """The value of lower-case text that is one small number in another language, and nothing else."""
    if han := _HAN_NUMBER.fullmatch(text):
        return 10 * _FOREIGN.get(han[1], 1) + _FOREIGN.get(han[2], 0)
    return _FOREIGN.get(text)


def _scale_digits(text: str) -> str:
    return _DIGITS_AND_SCALE.sub(lambda match: f"e{_POWERS[match[1]]}", text)
