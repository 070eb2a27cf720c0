"""How alike a question's groups are, in spelling and in meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from common.arrays import Bools, Floats, Ints
from surveys.grouping.letters import fold_forms
from surveys.grouping.model import model_for
from surveys.grouping.spelling import spelling_tokens
from surveys.grouping.vocabulary import FILLERS

MAX_CHARACTERS = 300  # how much of an answer is compared

_LETTERS_PER_SLIP = 6
_MAX_SLIPS = 2
# The models learnt from sentences, and place a bare word better when they also see it in one.
_FRAME = "What is {}?"
_MAX_FRAMED = 300  # it more than doubles the work


@dataclass(frozen=True)
class Thresholds:
    centred: float  # the cosine that joins two groups, once what all the answers share is taken out
    plain: float  # the same, with too few answers to tell what they share
    paraphrase: float  # the plain cosine at which two texts say the same thing, whatever else was said


ENGLISH = Thresholds(centred=0.26, plain=0.7, paraphrase=0.82)
MULTILINGUAL = Thresholds(centred=0.34, plain=0.75, paraphrase=0.88)


@dataclass(frozen=True)
class Meanings:
    vectors: Floats  # of unit length, a row for each text
    threshold: float
    paraphrases: Bools


def near_misses(texts: Sequence[str], counts: Ints) -> Bools:
    """For each pair of texts, whether they differ only by filler, spaces, plurals or a slip of the finger."""
    plain = [_skeleton(text) for text in texts]
    slips = cdist(plain, plain, scorer=OSA.distance, score_cutoff=_MAX_SLIPS, dtype=np.uint8)
    allowed = np.array([min(len(text) // _LETTERS_PER_SLIP, _MAX_SLIPS) for text in plain], np.uint8)
    # A slip is rare. Where many say Iceland and many say Ireland, neither is one.
    is_rare = counts[:, None] <= np.maximum(2, counts // 4)
    close: Bools = slips <= np.minimum.outer(allowed, allowed) * (is_rare | is_rare.T)
    return close


def meanings(texts: Sequence[str]) -> Meanings:
    """Raises NoModelError where there is no model for these texts."""
    texts = [fold_forms(text[:MAX_CHARACTERS]).lower().rstrip(".!?") for text in texts]
    model = model_for(texts)
    thresholds = MULTILINGUAL if model.is_multilingual else ENGLISH
    views = [model.encode(texts).astype(np.float64)]
    paraphrases = _nearest_pairs(views[0] @ views[0].T, thresholds.paraphrase)
    if len(texts) <= _MAX_FRAMED:
        views.append(model.encode([_FRAME.format(text) for text in texts]).astype(np.float64))

    # Answers to one question share its topic, which says nothing of how they differ.
    trust = len(texts) / (len(texts) + 3)
    vectors = np.hstack(views)
    vectors -= trust * vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return Meanings(
        vectors, thresholds.centred + (1 - trust) ** 2 * (thresholds.plain - thresholds.centred), paraphrases
    )


def _nearest_pairs(cosines: Floats, least: float) -> Bools:
    """Pair each text with its nearest only. With all close pairs, small steps would chain a whole class together."""
    np.fill_diagonal(cosines, -1)
    pairs: Bools = cosines >= np.maximum(cosines.max(axis=1, keepdims=True), least)
    return pairs | pairs.T


def _skeleton(text: str) -> str:
    tokens = spelling_tokens(text[:MAX_CHARACTERS])
    kept = [*(token for token in tokens[:-1] if token not in FILLERS), *tokens[-1:]]
    return "".join(token.removesuffix("s") if len(token) > 3 else token for token in kept)
