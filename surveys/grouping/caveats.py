"""What suggestions can warn of. Commands print these sentences as they are, and pages translate them."""

from enum import StrEnum


def N_(sentence: str) -> str:  # noqa: N802
    """Babel's mark for a sentence that is translated later."""
    return sentence


class Caveat(StrEnum):
    SWITCHED_OFF = N_("Suggestions come from spelling alone, because the language model is switched off.")
    ONLY_ENGLISH = N_("Suggestions come from spelling alone, because the site’s language model knows only English.")
    NO_EXTRA = N_("Suggestions come from spelling alone, because the package’s “meaning” extra is not installed.")
    NOT_LOADED = N_("Suggestions come from spelling alone, because the language model could not be loaded.")
    TOO_MANY = N_("There are too many different answers, so only the most common were compared.")
