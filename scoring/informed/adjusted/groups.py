"""A post's voters in groups: by the side they started on, then by a path down the replies that they considered."""

from dataclasses import dataclass

from common.arrays import Floats, Ints

# Before any evidence, about 1 voter in 50 is expected to change their vote for reasons other than a reply.
IDLE_CHANGES, IDLE_STAYS = 0.25, 12.0


@dataclass(frozen=True)
class Groups:
    """The groups at one distance below their targets, sorted by the group above."""

    top: Ints  # the row of the top level that this group descends from
    above: Ints  # a row of the level above; at the top, the target
    pair: Ints  # a row of the tallies; at the top, -1
    side: Ints  # 1 where the first vote on the target was up, 0 where it was down
    readers: Ints  # those of the group above who considered this reply
    turned: Ints  # the readers whose standing vote is not their first
    opposes: Floats  # the chance, going by the votes on the reply, that it argues against this side
    unmoved: Ints  # the readers who kept their vote and follow another path
    won_back: Ints  # those on this path who had turned when this reply was posted, and have since returned
    witnesses: Ints  # those on this path who have ever changed their vote
    members: Ints  # those whose path ends here
    outcomes: Ints  # what was seen here, as counts by [group, late, turned]

    def __len__(self) -> int:
        return len(self.pair)


def idle_rate(outcomes: Ints) -> Floats:
    """A first estimate of the rate of unprompted change, from the outcomes of those who considered no reply."""
    rates: Floats = (outcomes[:, :, 1].sum(1) + IDLE_CHANGES) / (outcomes.sum((1, 2)) + IDLE_CHANGES + IDLE_STAYS)
    return rates
