"""What a member's reading leaves behind: bookmarks and visits."""

import time

from accounts.models import Member
from common import sql
from discussions import access
from discussions.models import Bookmark, Thread

# Marks on new posts last this long, so that they survive paging and following a link.
VISIT_SECONDS = 600

LAST_VISIT = "SELECT seen, seen_before, began_at FROM discussions_visit WHERE member_id = %s AND thread_id = %s"
SAVE_VISIT = """
    INSERT INTO discussions_visit (member_id, thread_id, seen, seen_before, began_at) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (member_id, thread_id) DO UPDATE
    SET seen = excluded.seen, seen_before = excluded.seen_before, began_at = excluded.began_at
"""


def set_bookmark(member: Member, post_id: int, wanted: bool) -> None:
    post = access.get_post(post_id)
    if wanted:
        access.require_visible(post)
        Bookmark.objects.get_or_create(member=member, post=post)
    else:
        Bookmark.objects.filter(member=member, post=post).delete()


def visit_thread(member: Member, thread: Thread) -> int:
    """Returns the id above which a post is new to the member. It writes only when there are new posts."""
    now, newest = int(time.time()), thread.newest_post_id
    seen, seen_before, began_at = sql.fetch_one(LAST_VISIT, [member.pk, thread.pk]) or (0, newest, now)
    if now - began_at > VISIT_SECONDS:
        seen_before, began_at = seen, now
    if newest > seen:
        sql.execute(SAVE_VISIT, [member.pk, thread.pk, newest, seen_before, began_at])
    return int(seen_before)
