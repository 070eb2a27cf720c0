"""Sent inside the transaction that makes the change, while the thread is locked."""

from django.dispatch import Signal

# One member's votes in one thread changed. Arguments: thread_id, and the VotingRecords before and after.
votes_changed = Signal()

# Some thread's version has risen, so its scores are stale.
threads_changed = Signal()
