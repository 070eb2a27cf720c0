"""How often each answer comes out on top when the respondents are drawn again, with replacement."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from common.arrays import Bools, Floats
from surveys.hierarchy.counts import Counts
from surveys.hierarchy.sets import members

RESAMPLES = 400
MAX_CONTENDERS = 12  # each resample is solved over all 2ⁿ sets
BATCH = 50


def top_shares(counts: Counts, contenders: Sequence[int], seed: int) -> Floats:
    """For each contender, its share of the resamples under the default algorithm. A tie splits its resample."""
    size = len(contenders)
    place = {answer: index for index, answer in enumerate(contenders)}
    patterns: Counter[tuple[int, int]] = Counter()
    for (own, predicted), people in counts.patterns.items():
        if own in place:
            patterns[place[own], sum(1 << place[answer] for answer in predicted if answer in place)] += people
    # Sorted, so that the draws do not depend on the order of the responses.
    answers, predictions, frequency = np.array([(*pattern, people) for pattern, people in sorted(patterns.items())]).T
    chances = np.append(frequency, counts.respondents - frequency.sum()) / counts.respondents
    gave, predicts = members(1 << answers, size), members(predictions, size)

    generator = np.random.default_rng(seed)
    wins = np.zeros(size)
    for _ in range(RESAMPLES // BATCH):
        drawn = generator.multinomial(counts.respondents, chances, BATCH)[:, :-1].astype(np.float64)
        matrices = np.stack([drawn[:, answers == own] @ predicts[answers == own] for own in range(size)])
        support = np.where(_can_lead(np.square(matrices)), drawn @ gave, -1)
        on_top = support == support.max(axis=1, keepdims=True)
        wins += (on_top / on_top.sum(axis=1, keepdims=True)).sum(axis=0)
    return wins / RESAMPLES


def _can_lead(squares: Floats) -> Bools:
    """From squares[answer, resample, prediction]: for each resample, the answers that head one of its best orders."""
    size = len(squares)
    sets = np.arange(1 << size)
    inside = members(sets, size)
    gains = inside @ squares.transpose(0, 2, 1)  # [answer, set below it, resample]
    best = np.zeros(gains.shape[1:])
    sizes = inside.sum(axis=1)
    for length in range(1, size + 1):
        layer = sets[sizes == length]
        heads = np.nonzero(inside[layer])[1].reshape(-1, length).T
        below = layer ^ 1 << heads
        values = gains[heads, below] + best[below]
        best[layer] = values.max(axis=0)
    leads: Bools = (values[:, 0] == best[-1]).T
    return leads
