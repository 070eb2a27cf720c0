"""What the analysis page and its API call say about one post."""

from dataclasses import dataclass
from datetime import datetime

from discussions.models import Post


@dataclass(frozen=True)
class Tally:
    upvotes: int
    votes: int

    @property
    def share(self) -> float | None:
        return self.upvotes / self.votes if self.votes else None


@dataclass(frozen=True)
class Probability:
    probability: float
    low: float
    high: float


@dataclass(frozen=True)
class Effect:
    """A reply's effect on the post, by the site's estimator, and the tallies behind it."""

    reply: Post
    level: int
    informed: Tally
    uninformed_method_1: Tally
    uninformed_method_3: Tally
    p: float
    q: float
    r: float
    weight: float

    @property
    def shift(self) -> float:
        """What this reply does by itself, leaving aside the replies below it."""
        return self.r - self.q


@dataclass(frozen=True)
class Gap:
    """How far the top reply's informed tally is from its uninformed one, and the two parts that sum to that."""

    reply: Post
    total: float
    persuasion: float
    selection: float


@dataclass(frozen=True)
class Moment:
    time: datetime
    tally: Tally


@dataclass(frozen=True)
class Analysis:
    post: Post
    estimator: str
    raw: Tally
    classic: Probability
    adjusted: Probability
    effects: list[Effect]
    gap: Gap | None
    timeline: list[Moment]
