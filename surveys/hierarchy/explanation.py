"""Says in one plain sentence why the top answer is on top."""

from collections.abc import Sequence

from surveys.hierarchy.result import Hierarchy, Shortfall, Verdict
from surveys.hierarchy.verdict import MIN_PEOPLE

VERDICTS = {
    Verdict.AGREES: "The hierarchy agrees with the majority.",
    Verdict.OVERRULES: "The hierarchy clearly overrules the majority.",
    Verdict.TOO_CLOSE: "Too close to call.",
    Verdict.TOO_LITTLE: "Too little to rank.",
}
_SHORTFALLS = {
    Shortfall.FEW_PEOPLE: f"Fewer than {MIN_PEOPLE} people gave an answer.",
    Shortfall.FEW_ANSWERS: "Fewer than two answers have enough supporters to be compared.",
    Shortfall.NO_PREDICTIONS: "Nobody predicted a ranked answer other than their own.",
}


def explain(hierarchy: Hierarchy) -> str:
    if hierarchy.shortfall:
        return _SHORTFALLS[hierarchy.shortfall]
    lead = hierarchy.comparison
    if lead is None or len(hierarchy.top) > 1:
        return f"{_series(hierarchy.top)} share the top, since the predictions put none of them above the others."
    if lead.foresaw_rival > lead.foreseen_by_rival:
        back = f"only {lead.foreseen_by_rival}" if lead.foreseen_by_rival else "none"
        return (
            f"“{lead.answer}” is on top because {lead.foresaw_rival} of its {hierarchy.supporters[lead.answer]} "
            f"supporters predicted “{lead.rival}”, while {back} of the {hierarchy.supporters[lead.rival]} "
            f"who answered “{lead.rival}” predicted “{lead.answer}”."
        )
    if lead.answer in hierarchy.plurality:
        return f"“{lead.answer}” is on top because no answer has more supporters, or fits the predictions better there."
    return f"“{lead.answer}” is on top because that order best fits who predicted whom, over all the answers together."


def _series(answers: Sequence[str]) -> str:
    *others, last = (f"“{answer}”" for answer in answers)
    return f"{', '.join(others)} and {last}"
