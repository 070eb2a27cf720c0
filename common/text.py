"""Checks on what people type, and ways to compare it."""

import re
import unicodedata
from typing import Literal

from django.utils.translation import gettext as _

from common.errors import InputError

# PostgreSQL cannot store NUL, and a lone surrogate has no UTF-8 form.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# XML, and so a feed, a chart or a workbook, has no way to write these.
CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WORDS = re.compile(r".{1,200}(?:\s|\Z)|.{200}", re.DOTALL)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def clean_text(text: str, label: str, max_length: int, *, required: bool = False) -> str:
    """`label` starts the sentence of a refusal, as in "The title"."""
    if UNSTORABLE.search(text):
        raise InputError(_("%(label)s holds a character that is not text.") % {"label": label})
    text = CONTROL.sub(" ", text.replace("\r\n", "\n")).lstrip("\n").rstrip()
    if required and not text:
        raise InputError(_("%(label)s is empty.") % {"label": label})
    if len(text) > max_length:
        raise InputError(
            _("%(label)s has %(length)s characters; the limit is %(limit)s.")
            % {"label": label, "length": f"{len(text):,}", "limit": f"{max_length:,}"}
        )
    return text


def clean_line(text: str, label: str, max_length: int, *, required: bool = False) -> str:
    return clean_text(" ".join(text.split()), label, max_length, required=required).lstrip()


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    """A few words at a time, since Python's time grows with the square of a run of accents."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, words) for words in _WORDS.findall(text))


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as their usual selves. NFKC would also turn 2² into 22."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)
