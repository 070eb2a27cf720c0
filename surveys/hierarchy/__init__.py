"""Ranks answers by whose supporters can foresee the others (Kong, Li, Zhang, Huang and Wu, NeurIPS 2022).

`ranking.rank` does the work. Only its input and result are gathered here, so that using them needs no numpy.
"""

from surveys.hierarchy.result import Comparison, Hierarchy, Response, Shortfall, Verdict

__all__ = ["Comparison", "Hierarchy", "Response", "Shortfall", "Verdict"]
