"""How far to believe a move in a turn rate, from 0 to 1, given that a few accounts could have staged it."""

import numpy as np

from common.arrays import Bools, Floats, Ints
from scoring.informed.adjusted.groups import Groups
from scoring.informed.evidence import Evidence

MIN_TRUST = 0.01
# Readers who make up this share of the target's voters are as likely as not to be a clique.
CLIQUE_SHARE = 0.01
# A side this many times less likely to read a reply than the other is as likely as not to have sent no real readers.
ECHO_RATIO = 35
# A *witness* is a voter whose change of mind, or lack of it, bears a move out. One speaks for at most this share.
WITNESS_SHARE = 1 / 3
# With no witness, a few readers who kept their vote leave room for an effect, but only for one this large.
UNWITNESSED_SHARE = 0.04
# This many witnesses or fewer speak for at most this many voters in all. Above that, it grows as their number squared.
FEW_WITNESSES, FEW_SPEAK_FOR = 5, 125

# On a page, a lone witness speaks for at most this share, and more witnesses for this times their number cubed.
LONE_SHARE = 0.035


def allowance(witnesses: Ints, votes: Ints) -> Floats:
    """The most votes by which this many witnesses may move a post, beyond their own."""
    by_number = FEW_SPEAK_FOR * np.maximum(witnesses / FEW_WITNESSES, 1) ** 2
    most: Floats = np.minimum(np.maximum(WITNESS_SHARE * witnesses, UNWITNESSED_SHARE) * votes, by_number)
    return most


def guarded_allowance(witnesses: Ints, votes: Ints) -> Floats:
    """The allowance on a page, where one member must not be able to move a post, even at some cost in accuracy."""
    most: Floats = np.minimum(allowance(witnesses, votes), LONE_SHARE * np.maximum(witnesses, 1) ** 3 * votes)
    return most


def changed_ballots(evidence: Evidence, heard: Bools) -> Bools:
    """The ballots that differ from their member's first, or were cast again after a `heard` reply was posted."""
    ballots, tallies = evidence.ballots, evidence.tallies
    posted_at = evidence.forest.posted_at[tallies.reply[heard]]
    span = max(posted_at.max(initial=0), ballots.cast_at.max(initial=0)) + 1
    replies = np.sort(tallies.target[heard] * span + posted_at)
    changed: Bools = ballots.value != ballots.first_value
    again = np.flatnonzero(ballots.cast_at != ballots.first_at)
    moments = ballots.post[again] * span + [ballots.first_at[again], ballots.cast_at[again]]
    first, last = np.searchsorted(replies, moments, side="right")
    changed[again[first != last]] = True
    return changed


def reply_trust(evidence: Evidence) -> Floats:
    """For each pair, the chance that the reply's readers are more than its author and a clique."""
    odds = _odds_against_clique(evidence.tallies.informed_votes, evidence.votes[evidence.tallies.target])
    return odds / (1 + odds)


def side_trust(evidence: Evidence, direct: Groups, top: Groups) -> Floats:
    """For each group of a direct reply, the chance that it is not a clique that has joined the other side's echo."""
    votes, side = evidence.votes[top.above[direct.top]], top.readers[direct.top]
    others_reach = (evidence.tallies.informed_votes[direct.pair] - direct.readers + 0.5) / (votes - side + 1)
    odds_against_echo: Floats = (ECHO_RATIO * direct.readers / side / others_reach) ** 8
    odds = _odds_against_clique(direct.readers, votes) + odds_against_echo
    return odds / (1 + odds)


def most_trust(evidence: Evidence, groups: Groups, top: Groups, move: Floats) -> Floats:
    """The share of each move that its witnesses can carry: those who turned for a rise, the others for a fall."""
    ever_turned = np.maximum(groups.turned, groups.outcomes[:, :, 1].sum(1))
    witnesses = np.where(move > 0, ever_turned, groups.readers - groups.turned)
    most = allowance(witnesses, evidence.votes[top.above[groups.top]])
    # A move of less than one vote must not block those below it.
    shares: Floats = np.maximum(most, 1) / np.maximum(abs(move) * top.readers[groups.top], 1)
    return shares


def _odds_against_clique(readers: Ints, votes: Ints) -> Floats:
    odds: Floats = ((readers - 1) / (CLIQUE_SHARE * votes)) ** 8
    return odds
