"""Simulated discussions in which it is known what everyone would think had they read every reply.

Each voter has a starting opinion and, fixed in advance, the replies that would sway them. Their opinion follows from
the replies that they have read, so the truth is the same rule applied to all the replies.
"""

from dataclasses import dataclass, field

import numpy as np

from common.arrays import Bools, Floats, Ints
from scoring.informed.evidence import Forest
from scoring.informed.recount import History

VISITS = 3
POPULATION = 20_000


@dataclass(frozen=True)
class World:
    voters: int = 200
    arguments: int = 1  # direct replies that sway some readers
    idle: int = 2  # replies that sway nobody
    nested: float = 0.0  # the share of the idle replies that reply to an earlier one instead
    answers: int = 0  # a chain below the first reply, each undoing the one above it for some readers
    buried: bool = False  # the arguments reply to the first idle reply, not to the post
    reach: float = 0.5  # the usual chance that someone who agrees with a reply reads it
    avoidance: float = 3.0  # how many times less likely, at most, the others are to read it
    returning: float = 0.5  # the chance of each further visit
    vote_first: float = 0.35  # the chance of voting on the post before reading, on a first visit
    updating: float = 1.0  # the share who change their vote when their opinion changes
    fickle: float = 0.02  # the chance of changing one's mind unprompted on each later visit
    brigade: float = 0.0  # the share who arrive last, all against the post, and all read the idle replies


@dataclass(frozen=True)
class Discussion:
    """The post is row 0 of the forest."""

    forest: Forest
    history: History
    truth: float


@dataclass
class _Replies:
    """Lists with an entry for the post, then one for each reply after that of its parent."""

    parent: list[int] = field(default_factory=lambda: [-1])
    time: list[float] = field(default_factory=lambda: [0.0])
    side: list[int] = field(default_factory=lambda: [1])
    power: list[float] = field(default_factory=lambda: [0.0])

    def add(self, rng: np.random.Generator, parent: int, side: int, power: float) -> None:
        self.time.append(self.time[parent] + (0.8 - self.time[parent]) * rng.beta(1, 2))
        self.parent.append(parent)
        self.side.append(side)
        self.power.append(power)

    def opinions(self, start: Ints, swayed: Bools) -> Ints:
        """Someone changes sides when a reply against their side sways them and no answer to it does."""
        stands = swayed.copy()
        for reply in range(len(self.parent) - 1, 0, -1):
            stands[:, self.parent[reply]] &= ~stands[:, reply]
        # Only the head of a chain turns people; the answers below it just undo one another.
        argues = np.array(self.power)[self.parent] == 0
        return np.where((stands & argues & (start[:, None] != self.side)).any(1), -start, start)


def simulate(world: World, rng: np.random.Generator) -> Discussion:
    replies, leaning = _write_replies(world, rng), rng.beta(2, 1.5)
    start, susceptible, brigade = _people(world, replies, leaning, POPULATION, rng)
    truth = float(np.mean(replies.opinions(start, susceptible) > 0))

    start, susceptible, brigade = _people(world, replies, leaning, world.voters, rng)
    reach = np.minimum(world.reach * rng.lognormal(0, 0.4, len(replies.parent)), 1)
    avoided = reach / rng.uniform(1, world.avoidance, len(reach))
    drawn = rng.random(susceptible.shape) < np.where(start[:, None] == replies.side, reach, avoided)
    drawn[brigade] = np.array(replies.power) == 0
    drawn[:, 0] = True
    for reply, parent in enumerate(replies.parent[1:], 1):
        drawn[:, reply] &= drawn[:, parent]

    log = _Log(replies, world.voters)
    now = np.where(brigade, rng.uniform(0.9, 1, world.voters), rng.random(world.voters))
    present, updates = np.ones(world.voters, np.bool_), rng.random(world.voters) < world.updating
    read = np.zeros_like(drawn)
    for visit in range(VISITS):
        if visit == 0:
            log.vote_on_post(now, rng.random(world.voters) < world.vote_first, start)
        else:
            now = now + rng.exponential(0.3, world.voters)
            present &= rng.random(world.voters) < world.returning
            start = np.where(present & (rng.random(world.voters) < world.fickle), -start, start)
        new = drawn & ~read & present[:, None] & (now[:, None] > replies.time)
        read |= new
        opinion = replies.opinions(start, susceptible & read)
        voter, post = np.nonzero(new[:, 1:])
        agrees = opinion[voter] == np.array(replies.side)[post + 1]
        log.add(now[voter], voter, post + 1, np.where(rng.random(len(voter)) < np.where(agrees, 0.9, 0.4), 1, -1))
        log.vote_on_post(now, present & (updates | (log.standing == 0)), opinion)
    return log.finish(truth)


def _write_replies(world: World, rng: np.random.Generator) -> _Replies:
    replies = _Replies()
    for earlier in range(world.idle):
        parent = int(rng.integers(earlier + 1)) if rng.random() < world.nested else 0
        replies.add(rng, parent, -1 if world.brigade else rng.choice((1, -1, -1)), 0)
    for _ in range(world.arguments):
        replies.add(rng, int(world.buried), rng.choice((1, -1, -1)), rng.beta(1.5, 2))
    for _ in range(world.answers):
        replies.add(rng, len(replies.parent) - 1, -replies.side[-1], rng.beta(2, 1.5))
    return replies


def _people(
    world: World, replies: _Replies, leaning: float, count: int, rng: np.random.Generator
) -> tuple[Ints, Bools, Bools]:
    """Each person's starting opinion, which replies would sway them, and whether they are in the brigade."""
    brigade = np.arange(count) < world.brigade * count
    susceptible = np.zeros((count, len(replies.parent)), np.bool_)
    for reply in np.flatnonzero(replies.power):
        susceptible[:, reply] = ~brigade & (rng.random(count) < replies.power[reply])
    return np.where(~brigade & (rng.random(count) < leaning), 1, -1), susceptible, brigade


class _Log:
    """Starts with each post's own upvote, by an author who is not among the voters."""

    def __init__(self, replies: _Replies, voters: int) -> None:
        posts = np.arange(len(replies.parent))
        self.parent, self.standing = np.array(replies.parent), np.zeros(voters, np.int64)
        self.times, self.votes = [np.array(replies.time)], [np.stack([voters + posts, posts, np.ones_like(posts)])]

    def add(self, time: Floats, member: Ints, post: Ints, value: Ints) -> None:
        self.times.append(time)
        self.votes.append(np.stack([member, post, value]))

    def vote_on_post(self, now: Floats, willing: Bools, opinion: Ints) -> None:
        voter = np.flatnonzero(willing & (opinion != self.standing))
        self.standing[voter] = opinion[voter]
        self.add(now[voter], voter, np.zeros_like(voter), opinion[voter])

    def finish(self, truth: float) -> Discussion:
        order = np.argsort(np.concatenate(self.times), kind="stable")
        member, post, value = np.concatenate(self.votes, axis=1)[:, order]
        posted_at = np.argsort(order)[: len(self.parent)]
        forest = Forest(np.arange(len(self.parent)), self.parent, posted_at, author=member[posted_at])
        return Discussion(forest, History(member, post, value, np.arange(len(order))), truth)
