"""Ranks answers by whose supporters can foresee the others (Kong, Li, Zhang, Huang and Wu, NeurIPS 2022)."""

from surveys.hierarchy.counts import DEFAULT_MIN_SHARE, Response
from surveys.hierarchy.ranking import ALGORITHMS, rank
from surveys.hierarchy.result import Comparison, Hierarchy, Shortfall, Verdict

__all__ = [
    "ALGORITHMS",
    "DEFAULT_MIN_SHARE",
    "Comparison",
    "Hierarchy",
    "Response",
    "Shortfall",
    "Verdict",
    "rank",
]
