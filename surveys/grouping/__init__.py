"""Decides which typed answers are one answer."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence

from surveys.grouping.groups import Group, group_by, label_for
from surveys.grouping.spelling import MAX_KEY_LENGTH, spelling_key

__all__ = ["GROUPINGS", "MAX_KEY_LENGTH", "Group", "group", "label_for", "spelling_key"]

GROUPINGS = ("none", "equivalent", "meaning")

logger = logging.getLogger(__name__)


def group(texts: Sequence[str], grouping: str, warn: Callable[[str], object] = logger.warning) -> dict[str, str]:
    """Map each text to its group's label. Texts repeat as often as they were given.

    `warn` is told where grouping by meaning had to go by spelling alone or leave answers out.
    """
    if grouping not in GROUPINGS:
        raise ValueError(f"unknown grouping {grouping!r}")
    groups = {each.label: each for each in group_by(Counter(texts), str.strip if grouping == "none" else spelling_key)}
    labels = {label: label for label in groups}
    if grouping == "meaning":
        from surveys.grouping.suggestions import suggest_merges

        suggestions = suggest_merges(groups)
        labels |= {label: merge[0] for merge in suggestions.merges for label in merge}
        if suggestions.caveats:
            warn(" ".join(suggestions.caveats))
    return {text: labels[label] for label, each in groups.items() for text in each.counts}
