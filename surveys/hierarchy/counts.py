"""Counts responses into the answer-prediction matrix."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from common.arrays import Ints
from surveys.hierarchy.result import Response

DEFAULT_MIN_SHARE = 0.03
MAX_RANKED = 60  # a set of answers must fit in the bits of an integer; the default share allows only 33


@dataclass(frozen=True)
class Counts:
    """Answers are numbered by supporters and then by text. Every tie rule prefers the lower number."""

    answers: list[str]
    supporters: Ints
    matrix: Ints
    rare: dict[str, int]
    respondents: int
    patterns: Counter[tuple[int, tuple[int, ...]]]  # how many gave each ranked answer with each set of predictions


def count(responses: Iterable[Response], min_share: float) -> Counts:
    alike = Counter((answer, frozenset(predictions)) for answer, predictions in responses)
    respondents = alike.total()
    given: Counter[str] = Counter()
    for (answer, _predictions), people in alike.items():
        if answer is not None:
            given[answer] += people
    popular = sorted(given, key=lambda answer: (-given[answer], answer))
    too_few = given[popular[MAX_RANKED]] if len(popular) > MAX_RANKED else 1
    answers = [
        answer for answer in popular if given[answer] > max(too_few, 1) and given[answer] / respondents > min_share
    ]
    number = {answer: index for index, answer in enumerate(answers)}
    patterns: Counter[tuple[int, tuple[int, ...]]] = Counter()
    for (answer, predictions), people in alike.items():
        if answer in number:
            patterns[number[answer], tuple(sorted([number[text] for text in predictions if text in number]))] += people
    matrix = np.zeros((len(answers), len(answers)), dtype=np.int64)
    for (own, predicted), people in patterns.items():
        for other in predicted:
            matrix[own, other] += people
    return Counts(
        answers=answers,
        supporters=np.array([given[answer] for answer in answers], dtype=np.int64),
        matrix=matrix,
        rare={answer: given[answer] for answer in popular[len(answers) :]},
        respondents=respondents,
        patterns=patterns,
    )
