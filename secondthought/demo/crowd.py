"""Made-up members who post and vote through the same actions as real ones."""

import random
from datetime import timedelta

from django.db.models import OuterRef
from django.utils import timezone

from accounts.actions.members import create_without_passwords
from accounts.models import Member
from discussions.actions.posts import create_reply, create_topic
from discussions.actions.votes import cast_vote
from discussions.models import Post, Vote, VoteEvent

AUTHORS = [
    "amara",
    "bruno",
    "chen",
    "dalia",
    "emeka",
    "freya",
    "gus",
    "hana",
    "imran",
    "jo",
    "kasia",
    "leo",
    "mira",
    "nikhil",
    "odile",
    "pavel",
]
FIRST_WORDS = ["amber", "brisk", "calm", "dusty", "early", "fond", "grey", "hazy", "idle", "jolly", "keen", "lone"]
SECOND_WORDS = ["otter", "wren", "fern", "pike", "moth", "birch", "heron", "vole", "sedge", "lark"]


class Crowd:
    def __init__(self) -> None:
        self.random = random.Random(2)
        self.votes: dict[int, dict[Member, int]] = {}
        self.ages: dict[int, timedelta] = {}
        joined = timezone.now() - timedelta(days=90)
        names = [*AUTHORS, *(f"{first}_{second}" for first in FIRST_WORDS for second in SECOND_WORDS)]
        members = create_without_passwords(
            Member(username=name, bio="A made-up member of the demo.", date_joined=joined) for name in names
        )
        self.authors, self.voters = dict(zip(AUTHORS, members, strict=False)), members

    def topic(self, author: str, title: str, body: str, tags: str, hours_ago: float) -> Post:
        post = create_topic(self.authors[author], title=title, body=body, tags=tags.split())
        self.votes[post.pk], self.ages[post.thread_id] = {post.author: 1}, timedelta(hours=hours_ago)
        return post

    def reply(self, author: str, parent: Post, body: str) -> Post:
        post = create_reply(self.authors[author], parent.pk, body)
        self.votes[post.pk] = {post.author: 1}
        return post

    def arrive(self, post: Post, count: int, upvoting: float) -> None:
        """People who have not yet voted on the post do so."""
        for member in self.random.sample([each for each in self.voters if each not in self.votes[post.pk]], count):
            self.vote(member, post, self.random.random() < upvoting)

    def having_voted(self, post: Post, share: float, value: int | None = None) -> list[Member]:
        pool = [
            member for member, vote in self.votes[post.pk].items() if value in (None, vote) and member != post.author
        ]
        return self.random.sample(pool, round(len(pool) * share))

    def read(self, reply: Post, readers: list[Member], upvoting: float = 0.8) -> None:
        for member in readers:
            self.vote(member, reply, self.random.random() < upvoting)

    def persuade(self, reply: Post, readers: list[Member], target: Post, *, upvote: bool, chance: float) -> None:
        for member in readers:
            convinced = self.random.random() < chance
            self.vote(member, reply, convinced or self.random.random() < 0.4)
            if convinced:
                self.vote(member, target, upvote)

    def vote(self, member: Member, post: Post, upvote: bool) -> None:
        if member != post.author:
            self.votes[post.pk][member] = cast_vote(member, post.pk, 1 if upvote else -1).vote

    def backdate(self) -> None:
        """Spread each thread's events, in their order, over the hours since it is said to have begun."""
        for thread, age in self.ages.items():
            events = list(VoteEvent.objects.filter(thread=thread).order_by("pk"))
            start, step = timezone.now() - age, min(age * 0.9, timedelta(days=2)) / len(events)
            for number, event in enumerate(events):
                event.cast_at = start + number * step
            VoteEvent.objects.bulk_update(events, ["cast_at"])
        history = VoteEvent.objects.filter(thread=OuterRef("thread"))
        own = history.filter(member=OuterRef("member"), post=OuterRef("post"))
        Vote.objects.update(cast_at=own.order_by("-pk").values("cast_at")[:1])
        Post.objects.update(created_at=history.filter(post=OuterRef("pk")).order_by("pk").values("cast_at")[:1])
