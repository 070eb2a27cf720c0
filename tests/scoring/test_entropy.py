from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from scoring.entropy.guarded import guarded
from scoring.entropy.plain import plain
from scoring.entropy.ranking import ranking
from scoring.entropy.support import (
    MAX_FROM_ONE,
    pair_totals,
    ring_discounts,
    row_sums,
    with_repeats_damped,
    without_rings,
)

GIVEN = np.array([True, True, False, False])
FORMULAS = [plain, lambda counts: guarded(counts, GIVEN, ~GIVEN)]
shapes = st.tuples(st.integers(1, 8), st.integers(1, 3), st.just(4))
tables = arrays(np.float64, shapes, elements=st.sampled_from([0, 0, 1, 2, 7, 1e-300, 1e15]) | st.floats(0, 1000))


def community(size=400, periods=1):
    random = np.random.default_rng(3)
    return random.poisson(random.lognormal(0, 1, (size, 1, 1)) * [1, 12, 3, 10], (size, periods, 4)).astype(float)


def by_the_book(table):
    """One period's scores and total gain."""
    columns = [[count / sum(column) for count in column] for column in table.T.tolist() if sum(column)]
    gains = [1 + sum(share * log(share, len(table)) for share in column if share) for column in columns]
    return np.array(gains) @ np.array(columns) / sum(gains), sum(gains)


def test_plain_scores_each_period_alone_and_weights_it_by_its_gain():
    counts = community(50, periods=2)
    counts[:, 1, 2] = 0
    (first, first_gain), (second, second_gain) = by_the_book(counts[:, 0]), by_the_book(counts[:, 1])
    expected = (first * first_gain + second * second_gain) / (first_gain + second_gain)
    assert plain(counts).scores == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("formula", FORMULAS)
@given(tables)
def test_scores_are_shares_of_one_whatever_the_order(formula, counts):
    scores = formula(counts).scores
    assert (scores >= 0).all()
    assert scores.sum() == pytest.approx(1)
    assert formula(counts[::-1]).scores[::-1] == pytest.approx(scores, abs=1e-3)


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("size", [0, 1, 3, 49])
@pytest.mark.parametrize("count", [0, 3])
def test_equal_accounts_score_and_rank_equally(formula, size, count):
    scores = formula(np.full((size, 2, 4), float(count))).scores
    assert (scores * size).tolist() == pytest.approx([1] * size)
    assert ranking(scores).ranks.tolist() == [1] * size
    assert ranking(scores).percentiles.tolist() == [50] * size


@given(tables, st.floats(0.01, 1e6))
def test_receiving_more_than_a_twin_never_scores_less(counts, extra):
    counts = np.concatenate([counts[:1], counts])
    counts[0, 0, 3] += extra
    scores = guarded(counts, GIVEN, ~GIVEN).scores
    assert scores[0] >= scores[1] - 1e-12


@pytest.mark.parametrize("flood", [30, 300, 30_000])
def test_flooding_wins_the_plain_formula_and_loses_the_guarded(flood):
    counts = community()
    counts[0] = [flood, 0, 0, 0]
    assert ranking(plain(counts).scores).percentiles[0] > 90
    assert ranking(guarded(counts, GIVEN, ~GIVEN).scores).percentiles[0] < 25


def test_the_only_event_of_a_quiet_period_is_an_ordinary_event():
    counts = np.concatenate([community(), np.zeros((400, 1, 4))], axis=1)
    counts[0] = [[0, 0, 0, 0], [0, 0, 0, 1]]
    assert ranking(plain(counts).scores).ranks[0] == 1
    assert ranking(guarded(counts, GIVEN, ~GIVEN).scores).percentiles[0] < 50


def received(pairs, size):
    receivers, givers = np.array(pairs).T
    support = pair_totals(receivers, givers, np.ones(len(pairs)), size)
    return row_sums(without_rings(with_repeats_damped(support), ring_discounts(support)))


def ring(size):
    return [(one, other) for one in range(size) for other in range(size) if one != other]


def test_one_admirer_counts_for_little_however_busy():
    assert received([(0, 1)], 2)[0] == 1
    assert 2 < received([(0, 1)] * 500, 2)[0] < MAX_FROM_ONE


def test_a_ring_is_discounted_even_when_it_votes_for_strangers():
    strangers = [(member, member + 1) for member in range(5, 99)]
    camouflage = [(stranger, member) for stranger in range(5, 100) for member in range(5)]
    assert received(ring(5) + strangers + camouflage, 100)[:5].max() < 0.1


def test_a_small_site_is_not_taken_for_a_ring():
    assert received(ring(5), 5).tolist() == [4] * 5
