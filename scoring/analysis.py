"""What the analysis page and its API call say about one post."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import orjson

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

    def as_json(self) -> Any:
        return orjson.loads(orjson.dumps(self, default=lambda post: post.pk))

    @classmethod
    def from_json(cls, figures: dict[str, Any], post: Post, replies: Mapping[int, Post]) -> "Analysis":
        """The raw tally is the post's present one."""

        def effect(fields: dict[str, Any]) -> Effect:
            values: dict[str, Any] = {"reply": replies[fields["reply"]]}
            values |= {name: Tally(**value) for name, value in fields.items() if isinstance(value, dict)}
            return Effect(**fields | values)

        gap = figures["gap"]
        return cls(
            post=post,
            estimator=figures["estimator"],
            raw=Tally(post.upvotes, post.votes),
            classic=Probability(**figures["classic"]),
            adjusted=Probability(**figures["adjusted"]),
            effects=list(map(effect, figures["effects"])),
            gap=gap and Gap(**gap | {"reply": replies[gap["reply"]]}),
            timeline=[Moment(datetime.fromisoformat(m["time"]), Tally(**m["tally"])) for m in figures["timeline"]],
        )
