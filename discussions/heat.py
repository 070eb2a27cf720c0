"""The order of the hot feed."""

import math

# A topic needs twice the merit to rank beside one this much newer.
DOUBLING_SECONDS = 8 * 3600


def heat(merit: float, created_seconds: float) -> float:
    """It depends on when a topic was posted and not on its age, so the order holds still while someone pages."""
    return round(math.copysign(math.log2(1 + abs(merit)), merit) + created_seconds / DOUBLING_SECONDS, 4)
