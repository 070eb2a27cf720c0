import re

# Formatting, list markers, @mentions, and the parts by which a bare address is made a link.
_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&@]|^[-+]|(?<=\d)[.)](?= )|:(?=//)|\.(?=[^\W\d])")


def as_markdown(text: str) -> str:
    """Markdown that shows one line of plain text as it is, even 2*3*4."""
    return _SIGNS.sub(r"\\\g<0>", text)
