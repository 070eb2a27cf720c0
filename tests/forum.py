"""Builds threads through the real write path."""

import itertools
import json
from datetime import timedelta

from django.utils import timezone

from accounts.actions.members import create_without_passwords
from accounts.models import Member
from discussions.actions import posts, votes
from discussions.models import Post
from scoring.tasks.threads import sweep_threads


class Forum:
    def __init__(self):
        self.numbers = itertools.count(1)

    def crowd(self, size):
        joined = timezone.now() - timedelta(days=30)
        names = (f"voter{next(self.numbers)}" for _ in range(size))
        return create_without_passwords(Member(username=name, date_joined=joined) for name in names)

    def topic(self, author=None, title=None, **fields):
        author = author or self.crowd(1)[0]
        return posts.create_topic(author, title=title or f"Topic {next(self.numbers)}", **fields)

    def reply(self, parent, author=None, body=None):
        return posts.create_reply(author or self.crowd(1)[0], parent.pk, body or f"Reply {next(self.numbers)}")

    def chain(self, top, length, author=None):
        chain = [top]
        for _ in range(length):
            chain.append(self.reply(chain[-1], author))
        return chain[1:]

    def vote(self, members, post, value):
        for member in [members] if isinstance(members, Member) else members:
            votes.cast_vote(member, post.pk, value)

    def scored(self, post):
        """The post after the worker has caught up."""
        sweep_threads()
        return Post.objects.get(pk=post.pk)

    def overturned(self, voters=20, readers=10, **topic_fields):
        """A topic that everyone upvoted, and a reply that turned all who read it."""
        topic, crowd = self.topic(**topic_fields), self.crowd(voters)
        self.vote(crowd, topic, 1)
        reply = self.reply(topic, body="The figures are for a different year.")
        self.vote(crowd[:readers], reply, 1)
        self.vote(crowd[:readers], topic, -1)
        return self.scored(topic), reply, crowd


def parse_lines(output):
    """Score lines by post, and effect lines by (target, reply)."""
    lines = [json.loads(line) for line in output.splitlines()]
    scores = {line["score"]["post_id"]: line["score"] for line in lines if "score" in line}
    effects = [line["effect"] for line in lines if "effect" in line]
    return scores, {(effect["post_id"], effect["comment_id"]): effect for effect in effects}


def write_events(path, events):
    """`events` holds (user, post, parent, vote)."""
    rows = (
        {"vote_event_id": number, "vote_event_time": 1_700_000_000_000 + number}
        | dict(zip(("user_id", "post_id", "parent_id", "vote"), event, strict=True))
        for number, event in enumerate(events, 1)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
