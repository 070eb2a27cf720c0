"""Finds answers that must never be suggested as one: different numbers, negations and opposites."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from common.arrays import Bools
from surveys.grouping.groups import Group
from surveys.grouping.number_words import foreign_number
from surveys.grouping.spelling import spelling_tokens
from surveys.grouping.units import UNITS
from surveys.grouping.vocabulary import FILLERS, NEGATION_FRAGMENTS, NEGATIONS, PREFIXES, SIDES, SUFFIXES

_SIGNS = frozenset("+-*/^<>=#√")
_UNITS = frozenset(UNITS.values())


def conflicts(groups: Sequence[Group]) -> Bools:
    """For each pair of groups, whether both are settled or there is a matter on which they share no stand."""
    matters: defaultdict[Hashable, defaultdict[int, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
    for index, group in enumerate(groups):
        for text in group.counts:
            for matter, stand in _stands(text):
                matters[matter][index].add(stand)

    settled = np.array([group.settled for group in groups])
    apart: Bools = np.outer(settled, settled)
    for stands_by_group in matters.values():
        stands = set().union(*stands_by_group.values())
        if len(stands) > 1:
            columns = {stand: column for column, stand in enumerate(stands)}
            takes = np.zeros((len(stands_by_group), len(stands)), np.float32)
            for row, taken in enumerate(stands_by_group.values()):
                takes[row, [columns[stand] for stand in taken]] = 1
            apart[np.ix_(list(stands_by_group), list(stands_by_group))] |= takes @ takes.T == 0
    return apart


def _stands(text: str) -> Iterator[tuple[Hashable, Hashable]]:
    """Each matter that the text speaks to, with what it says."""
    tokens = spelling_tokens(text)
    words = [token for token in tokens if token.isalpha() and token not in FILLERS]
    if symbols := tuple(_symbols(tokens)):
        yield "symbols", symbols
    if not any(len(word) > 1 or not word.isascii() for word in words):  # the model cannot read signs or emoji
        yield "wordless", tokens
    yield "negated", not NEGATIONS.isdisjoint(words) or any(part in text for part in NEGATION_FRAGMENTS)
    if "than" in words:  # "cats are faster than dogs" has the words of its opposite
        yield frozenset(words), frozenset(words[words.index("than") :])

    negated = {word for before, word in pairwise(words) if before in NEGATIONS}
    sides: defaultdict[int, list[int]] = defaultdict(list)
    for word in dict.fromkeys(words):
        yield ("word", word), "not" if word in negated else ""
        yield from _affixes(word)
        # Inside a sentence these two are prepositions.
        if word in SIDES and (word not in ("on", "for") or len(words) < 3 or word == words[-1]):
            choice, side = SIDES[word]
            sides[choice].append(side)
    yield from ((("choice", choice), tuple(dict.fromkeys(taken))) for choice, taken in sides.items())


def _symbols(tokens: Sequence[str]) -> Iterator[str]:
    """Numbers with their units, mathematical signs, and letters that name something, as in "plan B"."""
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else " "
        is_label = len(token) == 1 and "a" <= token <= "z" and before != "'"
        if token in ("a", "i") and index + 1 < len(tokens):
            is_label = False
        is_unit = before[0].isdecimal() and (token in _UNITS or not token.isalnum()) and token not in ",.;()"
        if token[0].isdecimal() or token[0] in _SIGNS or is_label or is_unit:
            yield token
        elif (number := foreign_number(token)) is not None and number > 1:  # the word for 1 is often an article
            yield str(number)


def _affixes(word: str) -> Iterator[tuple[Hashable, str]]:
    for prefix in PREFIXES:
        if word.startswith(prefix) and len(word) > len(prefix) + 2:
            yield ("word", word.removeprefix(prefix)), prefix
    for suffix in SUFFIXES:
        if word.endswith(suffix):
            yield ("word", word.removesuffix(suffix)), suffix
