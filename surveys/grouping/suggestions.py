"""Suggests which of a question's groups mean the same."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np

from common.arrays import Bools, Ints
from surveys.grouping.caveats import Caveat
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
    caveats: list[Caveat]


def suggest_merges(groups: Mapping[Id, Group]) -> Suggestions[Id]:
    """Find sets of groups that are one answer, largest first. No set holds two settled groups."""
    ids = [each for each, group in groups.items() if group.size and group.label]
    if len(ids) < 2 or all(groups[each].settled for each in ids):
        return Suggestions([], [])
    ids.sort(key=lambda each: (not groups[each].settled, -groups[each].size, groups[each].label))
    spellings = [_spellings(groups[each]) for each in ids]
    kept = bisect(list(accumulate(map(len, spellings))), MAX_SPELLINGS)
    homes, caveats = _cluster([groups[each] for each in ids[:kept]], spellings[:kept])
    if kept < len(ids):
        caveats.append(Caveat.TOO_MANY)

    clusters: defaultdict[int, list[Id]] = defaultdict(list)
    for each, home in zip(ids[:kept], homes.tolist(), strict=True):
        clusters[home].append(each)
    merges = [cluster for cluster in clusters.values() if len(cluster) > 1]
    merges.sort(key=lambda merge: -sum(groups[each].size for each in merge))
    return Suggestions(merges, caveats)


def _spellings(group: Group) -> list[Group]:
    """A group that the teacher made holds several, and a late answer may resemble any of them."""
    spellings = [each for each in group_by(group.counts, spelling_key) if each.size]
    return sorted(spellings, key=lambda each: (-each.size, each.label))[:MAX_SPELLINGS_OF_GROUP]


def _cluster(groups: Sequence[Group], spellings: Sequence[Sequence[Group]]) -> tuple[Ints, list[Caveat]]:
    starts = np.cumsum([0, *map(len, spellings[:-1])])
    texts = [spelling.label for each in spellings for spelling in each]
    sizes = np.array([spelling.size for each in spellings for spelling in each])

    linked = near_misses(texts, sizes)
    try:
        meaning = meanings(texts)
    except NoModelError as error:
        caveats, products, threshold = [error.caveat], np.eye(len(groups)), 1.0
    else:
        vectors = np.add.reduceat(meaning.vectors * np.sqrt(sizes)[:, None], starts)
        caveats, products, threshold = [], vectors @ vectors.T, meaning.threshold
        linked |= meaning.paraphrases

    shares = np.add.reduceat(sizes, starts) / sizes.sum()
    return Clusters(shares, products, _any_by_group(linked, starts), conflicts(groups)).join_all(threshold), caveats


def _any_by_group(pairs: Bools, starts: Ints) -> Bools:
    return np.logical_or.reduceat(np.logical_or.reduceat(pairs, starts), starts, axis=1)
