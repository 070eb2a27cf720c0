"""Checks on what people type."""

import re

from django.utils.translation import gettext as _

from common.errors import InputError

# PostgreSQL cannot store NUL, and a lone surrogate has no UTF-8 form.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# XML, and so a feed, a chart or a workbook, has no way to write these.
CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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
