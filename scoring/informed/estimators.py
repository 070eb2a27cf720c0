"""The estimators that a site or a command can choose."""

from collections.abc import Callable

from scoring.informed import adjusted, classic
from scoring.informed.estimate import Estimate
from scoring.informed.evidence import Evidence

ESTIMATORS: dict[str, Callable[[Evidence], Estimate]] = {"adjusted": adjusted.estimate, "classic": classic.estimate}
DEFAULT_ESTIMATOR = "adjusted"
