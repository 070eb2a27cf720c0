"""Checks what an author wrote, renders it, and keeps the look-ups that depend on it."""

import hashlib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from accounts.models import Member, username_key
from common import markdown
from common.errors import InputError
from common.text import clean_line, clean_text
from discussions import limits, words
from discussions.models import Post, SearchEntry, Tagging

TAG = re.compile(rf"\w[\w+.{words.MARKS}-]*")


@dataclass(frozen=True)
class Written:
    """Content that is fit to store, as a post's fields, and the members whom it mentions."""

    fields: dict[str, str]
    mentioned: list[Member]


def write_reply(body: str) -> Written:
    return render_body(clean_text(body, _("The reply"), limits.MAX_BODY, required=True))


def body_of_reply(fields: Mapping[str, Any]) -> str:
    """Refuses a title, link or tags, which would otherwise be lost without a word."""
    if any(value for name, value in fields.items() if name != "body"):
        raise InputError(_("A reply has only a body."))
    return str(fields.get("body", ""))


def write_topic(title: str, body: str, url: str, tags: Iterable[str]) -> Written:
    fields = {
        "title": clean_line(title, _("The title"), limits.MAX_TITLE, required=True),
        "url": _clean_url(url),
        "tags": " ".join(_clean_tags(tags)),
    }
    written = render_body(body)
    return Written(fields | written.fields, written.mentioned)


def render_body(body: str) -> Written:
    mentioned: list[Member] = []

    def profiles(names: Collection[str]) -> Mapping[str, str]:
        keys = [username_key(name) for name in names][: limits.MAX_MENTIONS]
        mentioned.extend(Member.objects.filter(username_key__in=keys, deleted_at=None))
        links = {member.username_key: member.get_absolute_url() for member in mentioned}
        return {name: links[username_key(name)] for name in names if username_key(name) in links}

    body = clean_text(body, _("The text"), limits.MAX_BODY)
    return Written({"body": body, "body_html": markdown.render(body, profiles)}, mentioned)


def fingerprint(title: str, body: str) -> int:
    """Case, spacing and punctuation aside, so that pasted text is known for what it is."""
    bare = re.sub(r"\W+", "", f"{title}{body}".casefold()) or body
    return int.from_bytes(hashlib.blake2b(bare.encode(), digest_size=8).digest(), signed=True)


def index(posts: Sequence[Post]) -> None:
    SearchEntry.objects.bulk_create(
        SearchEntry(post=post, words=words.index_words(post.title, markdown.plain_text(post.body_html)))
        for post in posts
    )
    Tagging.objects.bulk_create(Tagging(post=post, tag=tag) for post in posts for tag in post.tag_list)


def unindex(post_ids: Iterable[int]) -> None:
    SearchEntry.objects.filter(post__in=post_ids).delete()
    Tagging.objects.filter(post__in=post_ids).delete()


def _clean_url(url: str) -> str:
    if url := clean_line(url, _("The link"), limits.MAX_URL):
        try:
            URLValidator(["http", "https"])(url)
        except ValidationError:
            raise InputError(_("The link must be a web address that starts with http:// or https://.")) from None
    return url


def _clean_tags(tags: Iterable[str]) -> list[str]:
    folded = (unicodedata.normalize("NFKC", tag).lower().removeprefix("#") for tag in tags)
    cleaned = list(dict.fromkeys(filter(None, (clean_line(tag, _("A tag"), limits.MAX_TAG) for tag in folded))))
    if len(cleaned) > limits.MAX_TAGS:
        raise InputError(_("A topic can have at most %(limit)d tags.") % {"limit": limits.MAX_TAGS})
    for tag in cleaned:
        if not TAG.fullmatch(tag):
            raise InputError(_("“%(tag)s” cannot be a tag. Use letters, digits and hyphens.") % {"tag": tag})
    return cleaned
