"""Decides which typed answers are one answer."""

from collections.abc import Sequence

from surveys.grouping.groups import Group, group_by
from surveys.grouping.spelling import MAX_KEY_LENGTH, spelling_key

__all__ = ["GROUPINGS", "MAX_KEY_LENGTH", "Group", "group", "spelling_key"]

GROUPINGS = ("none", "equivalent", "meaning")


def group(texts: Sequence[str], grouping: str) -> dict[str, str]:
    """Map each text to its group's label. Texts repeat as often as they were given."""
    if grouping not in GROUPINGS:
        raise ValueError(f"unknown grouping {grouping!r}")
    groups = group_by(texts, str.strip if grouping == "none" else spelling_key)
    return {text: label for each in groups for label in [each.label] for text in each.counts}
