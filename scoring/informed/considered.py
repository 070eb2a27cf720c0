"""What members have considered: `discussions.lineage.considered`, for many members at once.

A *slot* is one number for a member and a post together: the member times the size of the forest, plus the post's row.
"""

import numpy as np

from common.arrays import Ints, last_of_runs
from scoring.informed.evidence import Forest


def considered_slots(forest: Forest, voted: Ints) -> Ints:
    """In order: the slots with a vote, and the same members' slots on the posts above them."""
    depth = forest.depth[voted % max(len(forest), 1)]
    found = [np.empty(0, np.int64)]
    for level in reversed(np.split(voted[np.argsort(depth)], np.cumsum(np.bincount(depth))[:-1])):
        slots = np.sort(np.concatenate([level, slot_above(forest, found[-1])]))
        found.append(slots[last_of_runs(slots)])
    return np.sort(np.concatenate(found), kind="stable")


def slot_above(forest: Forest, slots: Ints) -> Ints:
    """The same member's slot on the post's parent, or -1."""
    post = slots % max(len(forest), 1)
    return np.where(forest.parent[post] >= 0, slots - post + forest.parent[post], -1)
