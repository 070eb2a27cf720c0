"""Suggests which of a question's groups mean the same."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np

from common.arrays import Bools, Ints
from surveys.grouping.clusters import Clusters
from surveys.grouping.conflicts import conflicts
from surveys.grouping.groups import Group, group_by
from surveys.grouping.likeness import meanings, near_misses
from surveys.grouping.model import NoModelError
from surveys.grouping.spelling import spelling_key

Id = TypeVar("Id", bound=Hashable)

MAX_SPELLINGS = 3000  # memory grows with the square of this
MAX_SPELLINGS_OF_GROUP = 100


@dataclass(frozen=True)
class Suggestions(Generic[Id]):
    merges: list[list[Id]]  # each starts with the group to keep: the settled one, or else the largest
    warning: str = ""  # says why, where the suggestions come from spelling alone or leave answers out
    by_meaning: bool = True  # false where they come from spelling alone


def suggest_merges(groups: Mapping[Id, Group]) -> Suggestions[Id]:
    """Find sets of groups that are one answer, largest first. No set holds two settled groups."""
    ids = [each for each, group in groups.items() if group.size and group.label]
    if len(ids) < 2 or all(groups[each].settled for each in ids):
        return Suggestions([])
    ids.sort(key=lambda each: (not groups[each].settled, -groups[each].size, groups[each].label))
    spellings = [_spellings(groups[each]) for each in ids]
    kept = bisect(list(accumulate(map(len, spellings))), MAX_SPELLINGS)
    homes, warning = _cluster([groups[each] for each in ids[:kept]], spellings[:kept])
    by_meaning = not warning
    if kept < len(ids):
        warning = f"{warning} Only the {MAX_SPELLINGS:,} most common answers were compared.".lstrip()

    clusters: defaultdict[int, list[Id]] = defaultdict(list)
    for each, home in zip(ids[:kept], homes.tolist(), strict=True):
        clusters[home].append(each)
    merges = [cluster for cluster in clusters.values() if len(cluster) > 1]
    merges.sort(key=lambda merge: -sum(groups[each].size for each in merge))
    return Suggestions(merges, warning, by_meaning)


def _spellings(group: Group) -> list[Group]:
    """A group that the teacher made holds several, and a late answer may resemble any of them."""
    spellings = [each for each in group_by(group.counts, spelling_key) if each.size]
    return sorted(spellings, key=lambda each: (-each.size, each.label))[:MAX_SPELLINGS_OF_GROUP]


def _cluster(groups: Sequence[Group], spellings: Sequence[Sequence[Group]]) -> tuple[Ints, str]:
    starts = np.cumsum([0, *map(len, spellings[:-1])])
    texts = [spelling.label for each in spellings for spelling in each]
    sizes = np.array([spelling.size for each in spellings for spelling in each])

    linked = near_misses(texts, sizes)
    try:
        meaning = meanings(texts)
    except NoModelError as error:
        warning = f"Suggestions come from spelling alone, because {error}."
        products, threshold = np.eye(len(groups)), 1.0
    else:
        vectors = np.add.reduceat(meaning.vectors * np.sqrt(sizes)[:, None], starts)
        warning, products, threshold = "", vectors @ vectors.T, meaning.threshold
        linked |= meaning.paraphrases

    shares = np.add.reduceat(sizes, starts) / sizes.sum()
    return Clusters(shares, products, _any_by_group(linked, starts), conflicts(groups)).join_all(threshold), warning


def _any_by_group(pairs: Bools, starts: Ints) -> Bools:
    return np.logical_or.reduceat(np.logical_or.reduceat(pairs, starts), starts, axis=1)
