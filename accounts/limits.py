"""Limits go by account. A whole class may share one address, so an address has only a generous ceiling."""

from datetime import timedelta

from common.rates import Rate

MAX_BIO = 500
MAX_EMAIL = 254
MAX_LABEL = 60
MAX_TOKENS = 20
# Any number of accounts can claim an unconfirmed address. Each costs a hash at sign-in and a mail at a reset.
MAX_ACCOUNTS_BY_EMAIL = 3

INVITATION_LIFE = timedelta(days=14)
MEMBERSHIP_TO_INVITE = timedelta(days=7)
# In any one INVITATION_LIFE, not counting those revoked.
MAX_INVITATIONS = 5
MAX_MODERATOR_INVITATIONS = 500


# Spent before a password is checked, so that guesses sent together all count, and given back if it was right.
GUESSES_AT_ACCOUNT = Rate("password", 10, 300)
GUESSES_FROM_ADDRESS = Rate("password-address", 1000, 300)
SIGN_UPS_FROM_ADDRESS = Rate("sign-up", 1000, 3600)
CONFIRMATIONS_BY_MEMBER = Rate("confirm", 10, 3600)
CONFIRMATIONS_TO_MAILBOX = Rate("confirm-mailbox", 3, 3600)
EXPORTS = Rate("export", 10, 3600)
