"""What a contribution score is made of. Stored counts, parts and weights are in this order."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

# Votes cast are counted in steps of this many, so that a change in a score does not give a single vote away.
VOTE_STEP = 5


class DataPoint(NamedTuple):
    name: str
    label: "StrPromise"
    meaning: "StrPromise"

    @property
    def side(self) -> str:
        return self.name.partition("_")[0]


DATA_POINTS = (
    DataPoint("given_topics", _("Topics"), _("Pasted text counts once.")),
    DataPoint("given_replies", _("Replies written"), _("To other members. Pasted text counts once.")),
    DataPoint("given_members", _("Members replied to"), _("Each counts once in a period.")),
    DataPoint("given_votes", _("Votes cast"), _("Up or down, on others' posts. Counted in fives.")),
    DataPoint(
        "given_informed_votes", _("Informed votes cast"), _("Having considered the top reply. Counted in fives.")
    ),
    DataPoint("received_replies", _("Replies received"), _("From other members.")),
    DataPoint("received_repliers", _("Members who replied"), _("Each counts once in a period.")),
    DataPoint("received_upvotes", _("Upvotes received"), _("From other members.")),
    DataPoint("received_upvoters", _("Members who upvoted"), _("Each counts once in a period.")),
    DataPoint("received_merit", _("Informed score"), _("Upvotes less downvotes, had every voter been informed.")),
    DataPoint("received_bits", _("Information"), _("Bits by which the member's replies informed voters.")),
)
