"""The forum's limits. docs/limits.md states them for users."""

from accounts.access import Allowance

# A chain has a tally for every pair of its posts, so their number grows with the square of this.
MAX_DEPTH = 64
MAX_TITLE = 200
MAX_BODY = 20_000
MAX_URL = 2_000
MAX_TAGS = 5
MAX_TAG = 30
MAX_MENTIONS = 20
MAX_REASON = 500
MAX_SEARCH = 200
MAX_SUSPENSION_DAYS = 365

TOPICS = Allowance("topics", per_hour=20, per_hour_when_new=5)
REPLIES = Allowance("replies", per_hour=120, per_hour_when_new=30)
EDITS = Allowance("edits", per_hour=120, per_hour_when_new=30)
VOTES = Allowance("votes", per_hour=2_000, per_hour_when_new=300)
REPORTS = Allowance("reports", per_hour=30, per_hour_when_new=5)
