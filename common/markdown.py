"""Turns members' Markdown into safe HTML. It runs once, when the text is saved."""

import html
import re
from collections.abc import Callable, Collection, Mapping
from importlib import import_module
from typing import Any

import nh3
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from common.errors import InputError

MENTION = re.compile(r"(?<![\w@/.])@(\w(?:[\w.-]*\w)?)")
HEADINGS_BELOW = 2
MAX_LINK_CHARACTERS = 100_000
MAX_UNMARKED_LINES = 1_000
# The parser pads a table's short rows with up to 65,536 cells, which lets a few lines cost it seconds.
vars(import_module("markdown_it.rules_block.table"))["MAX_AUTOCOMPLETED_CELLS"] = 50

Links = Callable[[Collection[str]], Mapping[str, str]]


def _ends_quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A quotation runs on over lines with no ">". Each reads ahead through them all, so their number is bounded."""
    if state.parentType != "blockquote":
        return False
    state.env["unmarked"] = count = int(state.env.get("unmarked", 0)) + 1
    return count > MAX_UNMARKED_LINES


def _mention(state: StateInline, silent: bool) -> bool:
    match = MENTION.match(state.src, state.pos, state.posMax)
    if not match or state.linkLevel:
        return False
    if not silent:
        state.push("mention", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _render_mention(renderer: Any, tokens: list[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    name = tokens[index].content
    address = env["links"].get(name)
    return f'<a href="{html.escape(address)}">@{name}</a>' if address else f"@{name}"


# Pictures are off: one from another host would tell that host who is reading.
_parser = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable("image")
_parser.block.ruler.push("ends_quotation", _ends_quotation, {"alt": ["blockquote"]})
_parser.inline.ruler.push("mention", _mention)
_parser.add_render_rule("mention", _render_mention)
_cleaner = nh3.Cleaner(
    link_rel="nofollow ugc noopener",
    url_schemes={"http", "https", "mailto"},
    # Wide code and tables scroll, which the keyboard can do only if they take focus.
    set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
)


def render(text: str, links_for: Links | None = None) -> str:
    """`links_for` is given the @mentioned names, outside code and links, and returns an address for those it knows."""
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + HEADINGS_BELOW, 6)}"
    inline = [child for token in tokens for child in token.children or ()]
    # One long address, referred to thousands of times, would make megabytes of a short text.
    if sum(len(str(value)) for child in inline for value in child.attrs.values()) > MAX_LINK_CHARACTERS:
        message = _("The addresses that the text links to come to more than %(limit)s characters, which is the limit.")
        raise InputError(message % {"limit": f"{MAX_LINK_CHARACTERS:,}"})
    names = [child.content for child in inline if child.type == "mention"]
    links = links_for(dict.fromkeys(names)) if links_for and names else {}
    return _cleaner.clean(_parser.renderer.render(tokens, _parser.options, {"links": links}))


def plain_text(rendered: str) -> str:
    """The words of rendered HTML, on one line."""
    return " ".join(html.unescape(nh3.clean(rendered, tags=set())).split())


def excerpt(rendered: str, length: int = 160) -> str:
    text = plain_text(rendered[: length * 12])
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"
