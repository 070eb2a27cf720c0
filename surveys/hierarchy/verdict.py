"""Decides how much a ranking may claim."""

from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np

from surveys.hierarchy.counts import Counts
from surveys.hierarchy.result import MIN_PEOPLE, Comparison, Shortfall, Verdict

MIN_TOP_SHARE = 2 / 3
MIN_LEAD = 1.645  # standard errors: a one-sided test at 5%


def find_shortfall(counts: Counts) -> Shortfall | None:
    if counts.supporters.sum() + sum(counts.rare.values()) < MIN_PEOPLE:
        return Shortfall.FEW_PEOPLE
    if len(counts.answers) < 2:
        return Shortfall.FEW_ANSWERS
    if counts.matrix.sum() == np.trace(counts.matrix):
        return Shortfall.NO_PREDICTIONS
    return None


def judge(top: Sequence[str], plurality: Sequence[str], shares: Mapping[str, float], lead: Comparison) -> Verdict:
    """To overrule, the top must be steady, and foresee the most given answer more than chance would explain."""
    if len(top) > 1 or shares[top[0]] < MIN_TOP_SHARE:
        return Verdict.TOO_CLOSE
    if top[0] in plurality:
        return Verdict.AGREES
    toward, back = lead.foresaw_rival, lead.foreseen_by_rival
    return Verdict.OVERRULES if toward - back > MIN_LEAD * sqrt(toward + back) else Verdict.TOO_CLOSE
