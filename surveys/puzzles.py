"""Classic puzzles on which most people are wrong. Each asks for a plain number or word, so that answers compare."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Puzzle(NamedTuple):
    name: "StrOrPromise"
    prompt: "StrOrPromise"
    right_answer: str


PUZZLES = {
    "circle": Puzzle(
        _("Rolling circle"),
        _(
            "A small wheel rolls without slipping around the outside of a fixed wheel with three times its radius, "
            "until it is back where it began. **How many full turns does the small wheel make?**"
        ),
        "4",
    ),
    "monty-hall": Puzzle(
        _("Monty Hall"),
        _(
            "One of three doors hides a prize, and you pick one. The host, who knows where the prize is, always opens "
            "an empty door that you did not pick and lets you switch to the other closed one. "
            "**If you switch, what is your chance of winning?** Give a fraction."
        ),
        "2/3",
    ),
    "taxicab": Puzzle(
        _("Taxicab"),
        _(
            "Of every 100 cabs in a town, 85 are green and 15 are blue. A witness, who names either colour correctly "
            "8 times in 10, says that the cab in an accident was blue. "
            "**How many times in 100 would such a cab really be blue?** Give a whole number."
        ),
        "41",
    ),
    "bat-and-ball": Puzzle(
        _("Bat and ball"),
        _(
            "You pay 110 cents for a bat and a ball. The bat is 100 cents dearer than the ball. "
            "**How many cents is the ball?** Give just the number."
        ),
        "5",
    ),
}
