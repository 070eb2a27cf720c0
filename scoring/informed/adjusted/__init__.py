"""The estimator that tells persuasion from who chose to read. See docs/adjusted-estimator.md."""

from scoring.informed.adjusted.estimator import AdjustedEstimate, estimate
from scoring.informed.adjusted.gaps import Gaps, split_gaps

__all__ = ["AdjustedEstimate", "Gaps", "estimate", "split_gaps"]
