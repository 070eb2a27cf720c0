"""Seeded, made-up vote events."""

import math
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import orjson


class Event(NamedTuple):
    member: int
    post: int
    parent: int | None
    vote: int


def thread_events(rng: random.Random, first_post: int, posts: int, members: int, events: int) -> Iterator[Event]:
    """Members read down from the topic and vote as they go. A branch that has been read draws more readers."""
    parent: dict[int, int | None] = {first_post: None}
    visits: dict[int, list[int]] = {first_post: []}
    yield Event(rng.randrange(members), first_post, None, 1)
    count = 1
    while count < events or len(parent) < posts:
        member, path = int(members * rng.random() ** 1.5), [first_post]
        while visits[path[-1]] and rng.random() < 0.8:
            visits[path[-1]].append(rng.choice(visits[path[-1]]))
            path.append(visits[path[-1]][-1])
        if len(parent) < min(posts, 1.3 * posts * count / events + 1):
            post, above = first_post + len(parent), rng.choice(path[-2:])
            parent[post], visits[post] = above, []
            visits[above] += [post] * (1 + math.isqrt(len(visits[above])) // 4)
            made = [Event(member, post, above, 1)]
        else:
            made = [Event(member, post, parent[post], rng.choices((1, -1, 0), (68, 29, 3))[0]) for post in path]
            made = [event for event in made if rng.random() < 0.6]
        yield from made
        count += len(made)


def site_events(rng: random.Random, threads: Iterable[tuple[int, int]], members: int) -> Iterator[Event]:
    """`threads` holds the number of posts and of events for each."""
    first_post = 1
    for posts, events in threads:
        yield from thread_events(rng, first_post, posts, members, events)
        first_post += posts


def write_events(path: Path, events: list[Event], first_time: int = 0, last_time: int = 10**9) -> Path:
    """Times are in milliseconds, and evenly spread."""
    with path.open("wb") as file:
        for number, (member, post, parent, vote) in enumerate(events):
            time = first_time + (last_time - first_time) * number // len(events)
            line = {"user_id": f"u{member}", "post_id": post, "parent_id": parent, "vote": vote}
            file.write(orjson.dumps({"vote_event_id": number, "vote_event_time": time, **line}) + b"\n")
    return path
