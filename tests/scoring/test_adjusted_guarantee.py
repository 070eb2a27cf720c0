"""How far a few accounts can move a post on which nobody else changed their vote, whatever else was going on."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.informed.estimate import overall_probability
from tests.scoring.test_adjusted import DOWN, POST, UP, Thread

any_seed = given(st.integers(0, 2**32))
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def honest_thread(rng, votes, min_voters):
    """Up to 8 replies, each read by its own mix of the two sides, while the voters arrive. Nobody is turned."""
    thread = Thread(rng.choice(min_voters), up=1)
    side = np.where(rng.random(votes) < rng.uniform(0.2, 1), UP, DOWN)
    for arrivals in np.array_split(np.arange(1, votes), rng.integers(1, 9)):
        for value in (UP, DOWN):
            thread.vote(arrivals[side[arrivals] == value], POST, value)
        reply = thread.reply(rng.integers(len(thread.parents)), [rng.choice(arrivals)])
        reads = rng.random(votes) < np.where(side == UP, *rng.random(2) ** np.array([6, 2]))
        for value in (UP, DOWN):
            thread.vote(np.flatnonzero(reads & (side == value) & (np.arange(votes) > 0)), reply, -value)
    return thread


def some_accounts(rng, thread, count):
    """Upvoters of the post who have considered no reply, or new members."""
    considered = {member for member, post, _ in thread.events if post != POST}
    upvoters = [member for member, _, value in thread.events if value == UP and member not in considered]
    return rng.choice([*upvoters, *range(5000, 5000 + count)], count, replace=False)


def interfere(rng, thread, accounts, open_to_them):
    """They upvote the post, vote on replies and write more, draw honest readers, and end by downvoting the post."""
    voters = [member for member, post, _ in thread.events if post == POST]
    thread.vote(accounts, POST, UP)
    for _ in range(rng.integers(1, 12)):
        if open_to_them and rng.random() < 0.7:
            thread.vote(accounts, rng.choice(open_to_them), UP)
        else:
            readers = [*rng.permutation(accounts), *rng.choice(voters, rng.integers(8))]
            open_to_them.append(thread.reply(rng.choice([POST, *open_to_them]), readers))
        if rng.random() < 0.3:
            thread.vote(accounts, POST, rng.choice([UP, DOWN, 0]))
    thread.vote(accounts, POST, DOWN)


def move(seed, votes, accounts, join_others, min_voters=(1, 5)):
    """How far the post ends from the overall probability of its honest votes."""
    rng = np.random.default_rng(seed)
    thread = honest_thread(rng, votes, min_voters)
    before = overall_probability(thread.evidence)[POST]
    open_to_them = list(range(1, len(thread.parents))) if join_others else []
    interfere(rng, thread, some_accounts(rng, thread, accounts), open_to_them)
    return abs(thread.p - before)


@quickly
@any_seed
def test_a_members_own_replies_move_a_post_of_100_by_less_than_five_points(seed):
    assert move(seed, votes=100, accounts=1, join_others=False) < 0.05


@quickly
@any_seed
def test_nothing_one_member_does_moves_a_shown_post_of_100_by_five_points(seed):
    assert move(seed, votes=100, accounts=1, join_others=True, min_voters=[5]) < 0.05


@quickly
@any_seed
def test_unguarded_one_member_moves_a_post_of_100_by_at_most_a_third_and_their_vote(seed):
    assert move(seed, votes=100, accounts=1, join_others=True) < 1 / 3 + 0.01


@quickly
@any_seed
def test_five_accounts_move_a_post_of_1000_by_at_most_130_votes(seed):
    assert move(seed, votes=1000, accounts=5, join_others=True) < 0.13
