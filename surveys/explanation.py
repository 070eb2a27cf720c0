"""Says in one plain sentence why the top answer is on top."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from surveys.hierarchy import Hierarchy, Shortfall, Verdict
from surveys.hierarchy.result import MIN_PEOPLE

VERDICTS = {
    Verdict.AGREES: gettext_lazy("The hierarchy agrees with the majority."),
    Verdict.OVERRULES: gettext_lazy("The hierarchy clearly overrules the majority."),
    Verdict.TOO_CLOSE: gettext_lazy("Too close to call."),
    Verdict.TOO_LITTLE: gettext_lazy("Too little to rank."),
}
SHORTFALLS = {
    Shortfall.FEW_PEOPLE: gettext_lazy("Fewer than %(people)d people gave an answer."),
    Shortfall.FEW_ANSWERS: gettext_lazy("Fewer than two answers have enough supporters to be compared."),
    Shortfall.NO_PREDICTIONS: gettext_lazy("Nobody predicted a ranked answer other than their own."),
}


def explain(hierarchy: Hierarchy) -> str:
    if hierarchy.shortfall:
        return SHORTFALLS[hierarchy.shortfall] % {"people": MIN_PEOPLE}
    lead = hierarchy.comparison
    if lead is None or len(hierarchy.top) > 1:
        *others, last = (f"“{answer}”" for answer in hierarchy.top)
        sentence = _("%(others)s and %(last)s share the top, since the predictions put none of them above the others.")
        return sentence % {"others": ", ".join(others), "last": last}

    if lead.foresaw_rival > lead.foreseen_by_rival:
        sentence = _(
            "“%(answer)s” is on top because %(foresaw)d of its %(supporters)d supporters predicted “%(rival)s”, "
            "while %(back)s of the %(rivals)d who answered “%(rival)s” predicted “%(answer)s”."
        )
    elif lead.answer in hierarchy.plurality:
        sentence = _(
            "“%(answer)s” is on top because no answer has more supporters, or fits the predictions better there."
        )
    else:
        sentence = _("“%(answer)s” is on top because that order best fits who predicted whom, over all the answers.")
    return sentence % {
        "answer": lead.answer,
        "rival": lead.rival,
        "foresaw": lead.foresaw_rival,
        "back": _("only %d") % lead.foreseen_by_rival if lead.foreseen_by_rival else _("none"),
        "supporters": hierarchy.supporters[lead.answer],
        "rivals": hierarchy.supporters[lead.rival],
    }
