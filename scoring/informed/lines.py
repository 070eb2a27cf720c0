"""Score and effect lines, in GlobalBrain.jl's field names."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.informed.estimate import Estimate, information, overall_probability
from scoring.informed.evidence import Evidence

Line = dict[str, dict[str, float]]


def lines(evidence: Evidence, estimate: Estimate) -> Iterator[Line]:
    ids, tallies, effects, p = evidence.forest.ids, evidence.tallies, estimate.effects, estimate.p
    yield from _lines(
        "score",
        post_id=ids,
        o=overall_probability(evidence),
        o_count=evidence.upvotes,
        o_size=evidence.votes,
        p=p,
        score=p * (1 + np.log2(np.maximum(p, 1e-300))) + information(evidence, effects),
        p_low=estimate.low,
        p_high=estimate.high,
    )
    yield from _lines(
        "effect",
        post_id=ids[tallies.target],
        comment_id=ids[tallies.reply],
        p=effects.p,
        p_count=tallies.informed_upvotes,
        p_size=tallies.informed_votes,
        q=effects.q,
        q_count=evidence.uninformed_upvotes,
        q_size=evidence.uninformed_votes,
        r=effects.r,
        weight=effects.weight,
    )


def _lines(kind: str, **columns: NDArray[Any]) -> Iterator[Line]:
    rounded = (np.round(column, 6).tolist() for column in columns.values())
    for row in zip(*rounded, strict=True):
        yield {kind: dict(zip(columns, row, strict=True))}
