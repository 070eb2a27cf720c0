import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveys.explanation import explain
from surveys.hierarchy import Comparison, Response, Shortfall, Verdict, knots, resampling, tiers
from surveys.hierarchy.order import best_order
from surveys.hierarchy.ranking import rank

quick = settings(max_examples=80, derandomize=True, deadline=None)

# From Kong, Li, Zhang, Huang and Wu, "Eliciting Thinking Hierarchy without a Prior" (NeurIPS 2022).
CIRCLE = (
    {"3": 134, "6": 27, "9": 21, "4": 16, "1": 11, "2": 8},
    [
        [82, 28, 21, 4, 5, 2],
        [13, 12, 2, 0, 0, 0],
        [7, 1, 14, 0, 0, 0],
        [11, 0, 0, 4, 0, 1],
        [2, 0, 0, 0, 7, 2],
        [5, 0, 0, 0, 0, 4],
    ],
)
TAXICAB = (
    {"80": 80, "12": 48, "15": 21, "20": 18, "41": 16, "50": 8},
    [
        [35, 16, 19, 5, 0, 0],
        [10, 21, 18, 0, 0, 1],
        [5, 2, 12, 3, 0, 0],
        [1, 0, 2, 9, 0, 0],
        [5, 0, 0, 0, 11, 0],
        [2, 0, 1, 2, 0, 2],
    ],
)


def responses_of(supporters, matrix):
    return [
        Response(answer, [other for other, times in zip(supporters, row, strict=True) if person < times])
        for (answer, people), row in zip(supporters.items(), matrix, strict=True)
        for person in range(people)
    ]


@st.composite
def questions(draw, most_answers):
    """Answers a, b, c… by falling support. Small counts make ties common."""
    size = draw(st.integers(1, most_answers))
    people = sorted(draw(st.lists(st.integers(2, 6), min_size=size, max_size=size)), reverse=True)
    matrix = [[draw(st.integers(0, most)) for _ in people] for most in people]
    return dict(zip("abcdefg", people, strict=False)), np.array(matrix)


def above_diagonal(squares, order):
    return np.triu(squares[np.ix_(order, order)], 1).sum()


def tierings(answers):
    if not answers:
        yield []
        return
    for rest in tierings(answers[1:]):
        for level in range(len(rest) + 1):
            yield [*rest[:level], answers[:1], *rest[level:]]
        for level, tier in enumerate(rest):
            yield [*rest[:level], answers[:1] + tier, *rest[level + 1 :]]


def misfit(tiering, supporters, matrix):
    """Lack of fit as the paper defines it."""
    w = np.array([[people * (answer in tier) for answer, people in supporters.items()] for tier in tiering])
    w, n = np.sqrt(w / w.sum(axis=1, keepdims=True)), matrix / max(matrix.sum(), 1)
    return np.linalg.norm(n - w.T @ np.triu(w @ n @ w.T) @ w)


def crowd(answers, people, upward=0.4):
    generator = random.Random(1)
    names = [f"a{answer:02}" for answer in range(answers)]
    return [
        Response(own, generator.choices(names, [1 if other > own else upward for other in names], k=2))
        for own in names
        for _ in range(people)
    ]


@pytest.mark.parametrize(
    ("case", "order", "comparison"),
    [(CIRCLE, "4 2 3 6 9 1", ("4", "3", 11, 4)), (TAXICAB, "41 50 80 12 15 20", ("41", "80", 5, 0))],
)
def test_the_published_cases(case, order, comparison):
    hierarchy = rank(responses_of(*case))
    assert hierarchy.answers == tuple(order.split())
    assert hierarchy.plurality == (comparison[1],)
    assert hierarchy.comparison == Comparison(*comparison)
    assert hierarchy.verdict == Verdict.OVERRULES
    assert hierarchy.picture[0][:3:2] == (16, comparison[2])
    assert f"{comparison[2]} of its 16 supporters predicted “{comparison[1]}”" in explain(hierarchy)


@quick
@given(questions(6))
def test_the_default_matches_brute_force_with_its_tie_rules(question):
    supporters, matrix = question
    names = list(supporters)
    scores = {order: above_diagonal(matrix**2, order) for order in permutations(range(len(names)))}
    most = max(scores.values())
    best = [[names[index] for index in order] for order, score in scores.items() if score == most]
    hierarchy = rank(responses_of(*question))
    assert list(hierarchy.answers) == min(best)
    assert set(hierarchy.top) == {order[0] for order in best if supporters[order[0]] == supporters[min(best)[0]]}
    assert hierarchy.lack_of_fit == pytest.approx(misfit(hierarchy.tiers, supporters, matrix))
    assert hierarchy.optimal


@quick
@given(questions(5))
def test_the_variant_matches_brute_force(question):
    supporters, matrix = question
    default, variant = (rank(responses_of(*question), algorithm) for algorithm in ("default", "variant"))
    least = min(misfit(tiering, supporters, matrix) for tiering in tierings(list(supporters)))
    assert variant.lack_of_fit == pytest.approx(least, abs=1e-7)
    assert misfit(variant.tiers, supporters, matrix) == pytest.approx(least, abs=1e-7)
    assert all(list(tier) == sorted(tier) for tier in variant.tiers)
    assert variant.optimal
    if default.lack_of_fit == pytest.approx(least):
        assert variant.tiers == default.tiers


@pytest.mark.parametrize("seed", range(12))
def test_pruning_by_the_bound_loses_no_best_order(seed, monkeypatch):
    squares = np.random.default_rng(seed).integers(0, 2 + seed, (12, 12)) ** 2.0
    unpruned = best_order(squares)
    monkeypatch.setattr(knots, "NARROW", 1)
    assert best_order(squares) == unpruned


@pytest.mark.parametrize("seed", range(12))
def test_a_search_that_is_cut_short_claims_no_false_proof(seed, monkeypatch):
    squares = np.random.default_rng(seed).integers(0, 9, (12, 12)) ** 2.0
    best = above_diagonal(squares, best_order(squares).answers)
    monkeypatch.setattr(knots, "NARROW", 1)
    monkeypatch.setattr(knots, "WIDE", 1)
    found = best_order(squares)
    assert sorted(found.answers) == list(range(12))
    assert not found.optimal or above_diagonal(squares, found.answers) == best


@quick
@given(questions(7))
def test_resamples_are_solved_like_the_question(question):
    squares = question[1] ** 2.0
    assert list(np.flatnonzero(resampling._can_lead(squares[:, None])[0])) == best_order(squares).leaders


@settings(quick, max_examples=25)
@given(questions(5), st.sampled_from(["default", "variant"]), st.integers())
def test_the_order_of_responses_never_matters(question, algorithm, seed):
    responses = responses_of(*question)
    assert rank(random.Random(seed).sample(responses, len(responses)), algorithm) == rank(responses, algorithm)


def test_thirty_answers_are_proven():
    hierarchy = rank(crowd(30, 40))
    assert hierarchy.optimal
    assert len(hierarchy.tiers) == 30
    assert sum(hierarchy.top_shares.values()) == pytest.approx(1)


def test_a_large_variant_gives_the_best_found_and_says_so():
    default, variant = (rank(crowd(14, 60), algorithm) for algorithm in ("default", "variant"))
    assert not variant.optimal
    assert sorted(variant.answers) == sorted(default.answers)
    assert variant.lack_of_fit < default.lack_of_fit


def test_a_variant_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(tiers, "MAX_BRANCHES", 0)
    assert not rank(crowd(6, 20), "variant").optimal


def test_the_three_percent_rule_counts_those_who_do_not_know():
    responses = [Response("a", ["b", "b", "c"])] * 50 + [Response("b")] * 4 + [Response("c")] * 3
    hierarchy = rank(responses + [Response(None, ["a"])] * 43)
    assert (hierarchy.supporters, hierarchy.rare) == ({"a": 50, "b": 4}, {"c": 3})
    assert (hierarchy.respondents, hierarchy.dont_know, hierarchy.matrix) == (100, 43, ((0, 50), (0, 0)))
    assert hierarchy.verdict == Verdict.AGREES
    assert hierarchy.surprisingly_popular == "a"
    assert rank(responses).rare == {}
    assert rank(responses, min_share=0.1).rare == {"b": 4, "c": 3}


def test_only_the_sixty_most_given_answers_are_ranked():
    responses = [Response(str(answer)) for answer in range(70) for _ in range(2 + (answer < 50))]
    hierarchy = rank(responses, min_share=0)
    assert (len(hierarchy.tiers), len(hierarchy.rare)) == (50, 20)


def test_a_tie_for_the_top_is_reported_as_one():
    hierarchy = rank(responses_of({"a": 9, "b": 9, "c": 5}, [[0, 0, 4], [0, 0, 4], [0, 0, 0]]))
    assert hierarchy.top == hierarchy.plurality == ("a", "b")
    assert [hierarchy.rank_of(answer) for answer in "abcd"] == [1, 1, 2, None]
    assert hierarchy.verdict == Verdict.TOO_CLOSE
    assert explain(hierarchy).startswith("“a” and “b” share the top")


def test_a_slight_lead_overrules_nobody():
    hierarchy = rank(responses_of({"a": 30, "b": 10}, [[0, 0], [2, 0]]))
    assert (hierarchy.top, hierarchy.verdict) == (("b",), Verdict.TOO_CLOSE)


@pytest.mark.parametrize("algorithm", ["default", "variant"])
@pytest.mark.parametrize(
    ("responses", "shortfall", "ranked"),
    [
        ([], Shortfall.FEW_PEOPLE, 0),
        ([Response(None)] * 20, Shortfall.FEW_PEOPLE, 0),
        ([Response("a", ["b"]), Response("b")] * 3, Shortfall.FEW_PEOPLE, 2),
        ([Response(str(answer), ["1"]) for answer in range(20)], Shortfall.FEW_ANSWERS, 0),
        ([Response("a", ["b"])] * 20, Shortfall.FEW_ANSWERS, 1),
        ([Response("a", ["a"]), Response("b")] * 10, Shortfall.NO_PREDICTIONS, 2),
    ],
)
def test_too_little_to_rank(responses, shortfall, ranked, algorithm):
    hierarchy = rank(responses, algorithm)
    assert (hierarchy.verdict, hierarchy.shortfall, len(hierarchy.tiers)) == (Verdict.TOO_LITTLE, shortfall, ranked)
    assert explain(hierarchy).startswith(("Fewer", "Nobody"))
