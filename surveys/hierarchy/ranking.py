"""From one question's responses to its hierarchy."""

from collections.abc import Iterable

import numpy as np

from surveys.hierarchy.counts import DEFAULT_MIN_SHARE, Counts, count
from surveys.hierarchy.fit import lack_of_fit
from surveys.hierarchy.order import best_order
from surveys.hierarchy.resampling import MAX_CONTENDERS, top_shares
from surveys.hierarchy.result import Comparison, Hierarchy, Response, Verdict
from surveys.hierarchy.tiers import Tiering, best_tiers
from surveys.hierarchy.verdict import find_shortfall, judge

ALGORITHMS = ("default", "variant")


def rank(
    responses: Iterable[Response], algorithm: str = "default", *, min_share: float = DEFAULT_MIN_SHARE, seed: int = 0
) -> Hierarchy:
    """Rank answers that are already grouped. The same responses, in any order, give the same result."""
    if algorithm not in ALGORITHMS:
        raise ValueError(f"Unknown algorithm: {algorithm}")
    counts = count(responses, min_share)
    names = counts.answers
    tiering = Tiering.of(best_order(np.square(counts.matrix, dtype=np.float64)))
    if algorithm == "variant":
        tiering = best_tiers(counts.matrix, counts.supporters, tiering)
    order = [answer for tier in tiering.tiers for answer in tier]
    # Supporters break a tie between equally good orders. Where they are equal too, the tie stands.
    tied = [tier for tier in tiering.leaders if counts.supporters[tier[0]] == counts.supporters[order[0]]]
    top = tuple(names[answer] for tier in tied for answer in tier)
    supporters = {names[answer]: int(counts.supporters[answer]) for answer in order}
    given = supporters | counts.rare
    most = max(given.values(), default=0)
    plurality = tuple(sorted(answer for answer, people in given.items() if people == most))

    shortfall = find_shortfall(counts)
    shares = {} if shortfall else _top_shares(counts, order, seed)
    comparison = None if shortfall else _compare(counts, order)
    return Hierarchy(
        algorithm=algorithm,
        respondents=counts.respondents,
        dont_know=counts.respondents - sum(given.values()),
        tiers=tuple(tuple(names[answer] for answer in tier) for tier in tiering.tiers),
        top=top,
        supporters=supporters,
        rare=counts.rare,
        matrix=tuple(map(tuple, counts.matrix[np.ix_(order, order)].tolist())),
        lack_of_fit=lack_of_fit(tiering.tiers, counts.matrix, counts.supporters),
        optimal=tiering.optimal,
        plurality=plurality,
        surprisingly_popular=_surprisingly_popular(counts),
        top_shares=shares,
        comparison=comparison,
        shortfall=shortfall,
        verdict=judge(top, plurality, shares, comparison) if comparison else Verdict.TOO_LITTLE,
    )


def _top_shares(counts: Counts, order: list[int], seed: int) -> dict[str, float]:
    """Of many answers, only the most given and those nearest the top contend."""
    contenders = sorted(list(dict.fromkeys([0, *order]))[:MAX_CONTENDERS])
    shares = dict(zip(contenders, top_shares(counts, contenders, seed).tolist(), strict=True))
    return {counts.answers[answer]: shares.get(answer, 0.0) for answer in order}


def _compare(counts: Counts, order: list[int]) -> Comparison:
    top = order[0]
    rival = order[1] if top == 0 else 0
    return Comparison(
        counts.answers[top], counts.answers[rival], int(counts.matrix[top, rival]), int(counts.matrix[rival, top])
    )


def _surprisingly_popular(counts: Counts) -> str | None:
    """The answer whose share of supporters most exceeds its share of predictions."""
    predicted = counts.matrix.sum(axis=0)
    if not predicted.any():
        return None
    return counts.answers[np.argmax(counts.supporters * predicted.sum() - predicted * counts.supporters.sum())]
