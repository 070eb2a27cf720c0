"""What must hold for any votes at all, and accuracy where the truth is known."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.estimator import accuracy
from benchmarks.worlds import World, simulate
from scoring.informed import adjusted
from scoring.informed.evidence import Ballots, Evidence, Forest
from scoring.informed.recount import History, recount

any_seed = given(st.integers(0, 2**32))
quickly = settings(max_examples=40, derandomize=True, deadline=None)


def random_votes(seed):
    """Votes, changes and clearings on a random forest, with each post's own upvote first."""
    rng = np.random.default_rng(seed)
    posts, members, events = rng.integers(1, (12, 40, 400))
    parent = np.array([rng.integers(-1 if post % 5 == 0 else 0, post) for post in range(posts)])
    post = np.concatenate([np.arange(posts), rng.integers(posts, size=events)])
    time = np.concatenate([np.arange(posts), rng.uniform(post[posts:] + 0.1, posts + 3)])
    value = np.concatenate([np.ones(posts, int), rng.choice([1, 1, 1, -1, -1, 0], events)])
    order = np.argsort(time)
    history = History(rng.integers(members, size=len(order)), post[order], value[order], np.arange(len(order)))
    posted_at = np.argsort(order)[:posts]
    return Forest(np.arange(posts), parent, posted_at, history.member[posted_at]), history


def figures(evidence):
    """Every figure, in order of post id."""
    estimate, ids, tallies = adjusted.estimate(evidence), evidence.forest.ids, evidence.tallies
    posts, pairs = np.argsort(ids), np.lexsort((ids[tallies.reply], ids[tallies.target]))
    by_pair = [column[pairs] for column in (*vars(estimate.effects).values(), estimate.convincing)]
    return np.concatenate([estimate.p[posts], estimate.low[posts], estimate.high[posts], *by_pair])


@quickly
@any_seed
def test_figures_are_probabilities_inside_their_intervals(seed):
    estimate = adjusted.estimate(recount(*random_votes(seed), 3))
    assert ((estimate.low >= 0) & (estimate.low <= estimate.p) & (estimate.p <= estimate.high)).all()
    assert (estimate.high <= 1).all()
    for chance in (estimate.effects.p, estimate.effects.q, estimate.effects.r):
        assert ((chance > 0) & (chance < 1)).all()
    assert (estimate.effects.weight > 0).all()


def test_no_posts_give_no_figures():
    nothing = np.empty(0, np.int64)
    assert not len(figures(recount(Forest(*[nothing] * 4), History(*[nothing] * 4), 3)))


@quickly
@any_seed
def test_the_counting_method_does_not_matter(seed):
    by_method = [figures(recount(*random_votes(seed), method)) for method in (1, 2, 3)]
    assert (by_method[0] == by_method[1:]).all()


@quickly
@any_seed
def test_the_order_of_votes_on_different_posts_does_not_matter(seed):
    forest, history = random_votes(seed)
    # Between one new post and the next, put all the votes on replies before, then after, the votes above them.
    period = np.searchsorted(forest.posted_at, history.moment, side="right")
    is_vote = ~np.isin(history.moment, forest.posted_at)
    for direction in (1, -1):
        order = np.lexsort((direction * history.post, is_vote, period))
        swapped = History(history.member[order], history.post[order], history.value[order], history.moment)
        assert figures(recount(forest, swapped, 3)) == pytest.approx(figures(recount(forest, history, 3)))


@quickly
@any_seed
def test_row_order_member_numbers_and_shared_moments_do_not_matter(seed):
    (forest, history), rng = random_votes(seed), np.random.default_rng(seed)
    old = rng.permutation(len(forest))
    new = np.argsort(old)
    parent = np.where(forest.parent[old] >= 0, new[forest.parent[old]], -1)
    shuffled = Forest(old, parent, forest.posted_at[old], forest.author[old])
    evidence = recount(shuffled, replace(history, post=new[history.post]), 3)
    rows = rng.permutation(len(evidence.ballots.post))
    ballots = Ballots(*(column[rows] for column in vars(evidence.ballots).values()))
    first_at, cast_at, posted_at = (
        np.searchsorted(forest.posted_at, moments, side="right")
        for moments in (ballots.first_at, ballots.cast_at, shuffled.posted_at)
    )
    ballots = replace(ballots, member=2**62 - ballots.member, first_at=first_at, cast_at=cast_at)
    renumbered = Evidence(
        replace(shuffled, posted_at=posted_at, author=2**62 - shuffled.author), ballots, evidence.tallies
    )
    assert figures(renumbered) == pytest.approx(figures(recount(forest, history, 3)))


@quickly
@any_seed
def test_other_threads_do_not_matter(seed):
    (forest, history), (other, votes) = random_votes(seed), random_votes(seed + 1)
    other = replace(
        other, ids=other.ids + len(forest), parent=np.where(other.parent >= 0, other.parent + len(forest), -1)
    )
    votes = replace(votes, post=votes.post + len(forest))
    both = [
        type(ours)(*map(np.concatenate, zip(vars(ours).values(), vars(theirs).values(), strict=True)))
        for ours, theirs in ((forest, other), (history, votes))
    ]
    alone, together = adjusted.estimate(recount(forest, history, 3)), adjusted.estimate(recount(*both, 3))
    assert together.p[: len(forest)] == pytest.approx(alone.p)
    assert together.low[: len(forest)] == pytest.approx(alone.low)


@quickly
@any_seed
def test_a_reply_left_out_of_the_tallies_moves_nothing(seed):
    forest, history = random_votes(seed)
    evidence = recount(forest, history, 3).fit_to_show(1, forest.ids == len(forest) - 1)
    ballots = evidence.ballots
    reversed_votes = replace(ballots, value=np.where(ballots.post == len(forest) - 1, -ballots.value, ballots.value))
    after = adjusted.estimate(replace(evidence, ballots=reversed_votes))
    assert after.p[:-1] == pytest.approx(adjusted.estimate(evidence).p[:-1])


@pytest.mark.parametrize("seed", range(5))
def test_batching_does_not_matter(seed, monkeypatch):
    evidence = recount(*random_votes(seed), 3)
    at_once = figures(evidence)
    monkeypatch.setattr(adjusted.tree, "BATCH_PAIRS", 2)
    assert figures(evidence) == pytest.approx(at_once)


def test_it_beats_classic_and_its_interval_covers_the_truth():
    rng = np.random.default_rng(1)
    worlds = [World(), World(arguments=0, avoidance=10), World(answers=1)] * 40
    _, classic_error, error, _, coverage = np.mean([accuracy(simulate(world, rng)) for world in worlds], axis=0)
    assert error < 0.5 * classic_error
    assert 0.8 <= coverage <= 0.97
