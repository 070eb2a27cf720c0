from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surveys.grouping import MAX_KEY_LENGTH, spelling_key

# The texts on a line are one answer, and no two lines are.
ANSWERS = """
3/4 | 0.75 | 75% | ¾ | 0,75 | 6 / 8 | three-quarters | seventy-five per cent | 3 out of 4 | ７５％ | 750‰
1/2 | half | one-half | a half | One half. | fifty percent | zero point five
1/3 | a third | one-third | 1 in 3
2/3 | two thirds
0.33
0.333
0.333... | 0.333…
3rd | third
2¼ | 2 1/4 | 9/4 | 2.25
21/4
2.5 | two and a half
7 | seven | Seven! | 7. | +7 | 07 | 7.00 | ٧ | ७ | sieben | siete | 七 | "7" | 7?
007
7!
7!!
-7 | −7 | – 7 | minus seven | negative 7
±7 | +/-7
7%
~7
<7
<=7 | ≤ 7
7+
7'
7"
1 | one | 100%
50/50
1/0
2/0
0 | zero | 0.0
O | o
oh
11 | eleven | 十一
once
9 | nine | neuf
non
1000 | a thousand
miles
thousands
2nd | second
2
12 | a dozen | zwölf
21st | twenty-first
elf
UN | U.N.
no one
No. 1 | no 1
100 | a hundred | one hundred | 10²
102
10₂
2500 | 2,500 | 2 500 | 2'500 | 2.5e3 | 2.5 × 10³ | two thousand five hundred | 2.500,00 | 2,500.00
2500000 | 2.500.000 | 25,00,000 | 2.5 million
1e9 | one billion | a billion | billion
1e999999999
1e999999998
2, 5
2 5
2-5 | 2 – 5
2:5
25 | twenty five | 二十五
2^5 | 2⁵
2^1/2
2^0.5
2^(n+1) | 2ⁿ⁺¹
2^n+1
1/2/2020
2/4/2020
1.2.3
12.3
3:05 | 03:05
3:5
Python 3.10
Python 3.1
$3 | 3$ | $3.00 | 3 dollars | three dollars
€3 | 3 € | 3 euros
£3
-$3
$0.10 | 10 cents | ten cents | 10¢
3 kg | 3kg | 3 KG | three kilograms | 3.0 kilos
3 g
3 m | 3 metres
3 M
3*4 | 3 x 4 | 3×4
2π | 2 pi
3 mW
3 MW | 3MW
3 Mb
3 MB | 3mb
30 s | thirty seconds | 30 sec
32nd | thirty-second
1 s | one second
30°C | 30 ℃ | 30 degrees C
30°F
CO₂ | CO2 | co2
CO | co
Co
Aa
AA
aa
x² | x^2 | X ^ 2
x2
x | X.
x̄
x'
x!
x=1 | x = 1
x≠1
a-b
a+b
ab
A | (a) | a)
A+
A-
(0,1)
[0,1]
F
F# | F♯
.NET
net
São Tomé | sao tome | SÃO  TOMÉ! | “São Tomé”.
Łódź | Lodz
Dvořák | Dvorak
Tōkyō | Tokyo
İzmir | Izmir
Hà Nội | Ha Noi
Αθήνα | ΑΘΗΝΑ
ёлка | елка
Sí | si | ¡Sí!
U.S.A. | USA | u.s.a
St. Kitts & Nevis | st kitts and nevis
Guinea-Bissau | Guinea Bissau
can't | cant | Can’t
we're
were
no, stay
no stay
tāng
táng
tǎng
tàng
tang
lü
lu
shuǐjiǎo
shuìjiào
bạn
bản
край
краи
はし
ばし
パン | ﾊﾟﾝ
ハン
कल
काल
कुल
ไม่
ไม้
上海 | 上 海 | 《上海》
❤️ | ❤
💔
?
!
...
:)
:(
"""
ANSWERS = [line.split(" | ") for line in ANSWERS.strip().splitlines()]


@pytest.mark.parametrize("spellings", [line for line in ANSWERS if len(line) > 1], ids=lambda line: line[0])
def test_spellings_of_one_answer_share_a_key(spellings):
    assert {text: spelling_key(text) for text in spellings} == dict.fromkeys(spellings, spelling_key(spellings[0]))


def test_different_answers_never_share_a_key():
    keys = [(line[0], spelling_key(line[0])) for line in ANSWERS]
    assert [(one, other) for (one, a), (other, b) in combinations(keys, 2) if a == b] == []


@pytest.mark.parametrize(
    "piece", ["9", "1,", "1 000", "a.", "nine hundred ", "1/", "²", "\0x", "\ud800x", "ﷺ", "e\u0301"]
)
@pytest.mark.parametrize("times", [150, 100_000])
def test_long_texts_get_short_distinct_keys(piece, times):
    one, other = spelling_key(piece * times + "a"), spelling_key(piece * times + "b")
    assert one != other
    assert len(one) <= MAX_KEY_LENGTH


@given(st.text() | st.text("0123456789 ./,e^%-+:!'\"$¢½²"))
def test_any_text_has_a_storable_key_that_ignores_outer_spaces(text):
    key = spelling_key(text)
    assert key == spelling_key(f"  {text}\n")
    assert b"\0" not in key.encode()
    assert len(key) <= MAX_KEY_LENGTH


@given(st.integers(-(10**12), 10**12))
def test_a_number_has_one_key_in_every_notation(hundredths):
    sign, (whole, cents) = "-" * (hundredths < 0), divmod(abs(hundredths), 100)
    english = f"{sign}{whole:,}.{cents:02}"
    german = english.translate(str.maketrans(",.", ".,"))
    forms = [english, german, english.replace(",", " "), f"{hundredths}%", f"{hundredths}e-2"]
    assert {spelling_key(form) for form in forms} == {spelling_key(str(Fraction(hundredths, 100)))}


@given(st.lists(st.fractions(-50, 50, max_denominator=20), unique=True), st.sampled_from(["{}", "{} km", "x = {}"]))
def test_different_numbers_have_different_keys(numbers, template):
    assert len({spelling_key(template.format(number)) for number in numbers}) == len(numbers)


WORDS = "a A and oh One two twenty hundred hundreds second thirds half quarter dozen point minus per cent km Co aa cat"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=2, max_size=4).map(" ".join))
def test_plain_words_get_the_same_key_with_the_shortcut_as_without(text):
    assert spelling_key(text) == spelling_key(f"{text}.") == spelling_key(f" {text}")
