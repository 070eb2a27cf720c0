"""Loads a file of vote events into the site as new members, posts and votes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np
from django.db import transaction

from accounts.actions.members import create_without_passwords
from accounts.models import Member, username_key
from common import bulk, sql
from common.errors import ConflictError
from discussions import limits
from discussions.actions import content, withdrawal
from discussions.lineage import path_below
from discussions.models import Post, Thread
from scoring.actions.auditing import rebuild
from scoring.actions.rescoring import rescore
from scoring.models import VoteImport
from scoring.queries.evidence import in_batches
from scoring.vote_file import VoteFile

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EVENT_COLUMNS = ("thread_id", "member_id", "post_id", "value", "moment", "cast_at")

Progress = Callable[[Iterable[Any], str], Iterable[Any]]


@transaction.atomic
def import_votes(file: VoteFile, progress: Progress) -> list[Post]:
    """All or nothing. Returns the new posts."""
    file.refuse_deeper_than(limits.MAX_DEPTH)
    record, is_new = VoteImport.objects.get_or_create(digest=file.digest, defaults={"events": len(file.milliseconds)})
    if not is_new:
        raise ConflictError(f"These events were already imported, on {record.loaded_at:%Y-%m-%d}.")
    if not len(file.forest):
        raise ConflictError("The file holds no vote events.")

    times = [EPOCH + timedelta(milliseconds=count) for count in file.milliseconds.tolist()]
    members = _create_members(file, times, record.pk)
    posts = _create_posts(file, times, members)
    events = progress(_events(file, times, members, posts), "Storing events")
    bulk.insert("discussions_voteevent", EVENT_COLUMNS, events)
    bulk.update_statistics("discussions_thread", "discussions_post", "discussions_voteevent")

    for batch in progress(in_batches(Counter(post.thread_id for post in posts).items()), "Counting and scoring"):
        withdrawal.recount_replies(Thread.objects.filter(pk__in=batch))
        rebuild(batch)
        rescore(batch)
    return posts


def _create_members(file: VoteFile, times: list[datetime], import_number: int) -> list[Member]:
    taken = set(Member.objects.values_list("username_key", flat=True))
    _members, first_events = np.unique(file.history.member, return_index=True)
    members: list[Member] = []
    for user_id, first_event in zip(file.members, first_events.tolist(), strict=True):
        # The suffix keeps an imported account from passing for a member, or taking a name that one might want.
        stem = re.sub(r"\W+", "_", user_id)[:14]
        name, copies = f"{stem}.i{import_number}", 1
        while username_key(name) in taken:
            copies += 1
            name = f"{stem}.i{import_number}-{len(members)}-{copies}"
        taken.add(username_key(name))
        members.append(Member(username=name, date_joined=times[first_event]))
    return create_without_passwords(members)


def _create_posts(file: VoteFile, times: list[datetime], members: list[Member]) -> list[Post]:
    """Saved in order of their first events, so that their ids order them. A parent may come after its reply."""
    forest = file.forest
    parents, downward = forest.parent.tolist(), np.argsort(forest.depth, kind="stable").tolist()
    posts = [
        _placeholder(old_id, parent < 0, members[file.history.member[event]], times[event])
        for old_id, parent, event in zip(forest.ids.tolist(), parents, forest.posted_at.tolist(), strict=True)
    ]
    topics = [row for row in downward if parents[row] < 0]
    threads = dict(zip(topics, Thread.objects.bulk_create(Thread() for _topic in topics), strict=True))
    for row in downward:
        posts[row].thread = threads[row] if row in threads else posts[parents[row]].thread
    Post.objects.bulk_create(posts, batch_size=500)

    replies = downward[len(topics) :]
    for row in replies:
        parent = posts[parents[row]]
        posts[row].parent_id, posts[row].path = parent.pk, path_below(parent.path, parent.pk)
    places = ((posts[row].pk, posts[row].parent_id, posts[row].path) for row in replies)
    bulk.update("discussions_post", ["parent_id", "path"], places)
    newest = {post.thread_id: post.pk for post in posts}
    ends = ((threads[row].pk, posts[row].pk, newest[threads[row].pk]) for row in topics)
    bulk.update("discussions_thread", ["topic_id", "newest_post_id"], ends)
    content.index(posts)
    return posts


def _placeholder(old_id: int, is_topic: bool, author: Member, created_at: datetime) -> Post:
    title, body = f"Imported topic {old_id}" if is_topic else "", f"Post {old_id} of a vote log, which holds no text."
    return Post(
        author=author,
        created_at=created_at,
        title=title,
        body=body,
        body_html=f"<p>{body}</p>",
        fingerprint=content.fingerprint(title, body),
    )


def _events(file: VoteFile, times: list[datetime], members: list[Member], posts: list[Post]) -> Iterable[sql.Row]:
    history = file.history
    newest_in: dict[int, int] = {}
    for member, row, value, time in zip(
        history.member.tolist(), history.post.tolist(), history.value.tolist(), times, strict=True
    ):
        post = posts[row]
        moment = newest_in[post.thread_id] = max(newest_in.get(post.thread_id, 0), post.pk)
        yield post.thread_id, members[member].pk, post.pk, value, moment, sql.timestamp(time)
