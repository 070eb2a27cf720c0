"""Full-text search: SQLite's FTS5 or a GIN index on PostgreSQL, over the same words."""

from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import username_key
from common import sql
from common.markdown import plain_text
from common.paging import PAGE_SIZE, Page, decode_cursor, encode_cursor
from common.text import clean_line
from discussions import limits, words
from discussions.models import Post
from discussions.queries.feeds import with_topics

MAX_WORDS = 16
FTS5 = "SELECT rowid FROM discussions_search WHERE discussions_search MATCH %s"
ENTRIES = "SELECT post_id FROM discussions_searchentry WHERE array_to_tsvector(string_to_array(words, ' '))"
TSVECTOR = f"{ENTRIES} @@ %s::tsquery"
FEW_MATCHES = 1_000
# The planner is shown neither the words nor the limit, and so always goes by the index.
FROM_INDEX = f"""
    WITH found AS MATERIALIZED ({ENTRIES} @@ (SELECT %s::tsquery)) SELECT post_id FROM found LIMIT {FEW_MATCHES + 1}
"""


@dataclass(frozen=True)
class Hit:
    post: Post
    title: Markup
    excerpt: Markup


def search(query: str, tag: str = "", author: str = "", cursor: str = "", size: int = PAGE_SIZE) -> Page[Hit]:
    """Topics with every word in the title come first, then other posts with every word. Each part is newest first."""
    if not (wanted := _words_of(query)):
        return Page([])
    posts = with_topics(Post.objects.visible().for_display()).order_by("-id")
    if tag:
        posts = posts.filter(thread__topic__taggings__tag=tag.lower())
    if author:
        posts = posts.filter(author__username_key=username_key(author), author__deleted_at=None)
    in_title = _matching([words.IN_TITLE + word for word in wanted])
    parts = [posts.filter(pk__in=in_title), posts.filter(pk__in=_matching(wanted)).exclude(pk__in=in_title)]

    found = _read_in_turn(parts, cursor, size + 1)
    hits = [
        Hit(post, words.highlight(post.title, wanted), words.highlight(plain_text(post.body_html), wanted))
        for _part, post in found[:size]
    ]
    return Page(hits, encode_cursor([found[size - 1][0], found[size - 1][1].pk]) if len(found) > size else None)


def newest_matches(query: str, count: int) -> list[int]:
    if not (wanted := _words_of(query)):
        return []
    return list(Post.objects.filter(pk__in=_matching(wanted)).order_by("-id").values_list("pk", flat=True)[:count])


def _words_of(query: str) -> list[str]:
    return words.query_words(clean_line(query, _("The search"), limits.MAX_SEARCH))[:MAX_WORDS]


def _read_in_turn(parts: list[QuerySet[Post]], cursor: str, count: int) -> list[tuple[int, Post]]:
    first, before = decode_cursor(cursor, 2, (int,)) if cursor else (0, None)
    found: list[tuple[int, Post]] = []
    for number, part in enumerate(parts):
        if number >= first and len(found) < count:
            rest = part.filter(pk__lt=before) if number == first and before is not None else part
            found += [(number, post) for post in rest[: count - len(found)]]
    return found


def _matching(wanted: list[str]) -> RawSQL | list[int]:
    # The words hold only letters, digits and marks, so they cannot break out of their quotes.
    if connection.vendor == "sqlite":
        return RawSQL(FTS5, [" ".join(f'"{word}"{"*" * words.is_prefix(word)}' for word in wanted)])
    query = [" & ".join(f"'{word}'{':*' * words.is_prefix(word)}" for word in wanted)]
    # PostgreSQL takes any prefix to be common, and reads posts newest first. For a rare one it would read them all.
    few = [post for (post,) in sql.fetch_all(FROM_INDEX, query)]
    return few if len(few) <= FEW_MATCHES else RawSQL(TSVECTOR, query)
