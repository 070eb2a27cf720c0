import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from common.text import normalize


@given(st.lists(st.text("ae\u0301\u0316ｑ²\n", max_size=150), max_size=6).map(" ".join))
def test_normalizing_by_words_changes_nothing_for_words_of_any_real_length(text):
    for form in ("NFC", "NFKC"):
        assert normalize(form, text) == unicodedata.normalize(form, text)


def test_normalizing_keeps_all_of_an_endless_word():
    assert normalize("NFKC", "ｑ" * 1_001) == "q" * 1_001
