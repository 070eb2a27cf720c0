import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from surveys.grouping import Group, group, suggestions
from surveys.grouping.caveats import Caveat
from surveys.grouping.clusters import Clusters
from surveys.grouping.suggestions import suggest_merges

DIFFERENT = [
    ("switch", "don't switch"),
    ("you should switch doors", "you should never switch doors"),
    ("switch doors", "keep the door"),
    ("switch, don't stay", "stay, don't switch"),
    ("yes, it floats", "no, it floats"),
    ("the price goes higher", "the price goes lower"),
    ("it is possible", "it is impossible"),
    ("a harmful mutation", "a harmless mutation"),
    ("an endothermic reaction", "an exothermic reaction"),
    ("cats are faster than dogs", "dogs are faster than cats"),
    ("turn it on", "turn it off"),
    ("three full rotations", "4 full rotations"),
    ("about 12 degrees", "about -12 degrees"),
    ("roughly 5 km away", "roughly 5 m away"),
    ("more than 10 people", "fewer than 10 people"),
    ("vitamin A", "vitamin D"),
    ("nach drei Runden", "nach vier Runden"),
    ("die Tür wechseln", "die Tür nicht wechseln"),
    ("我觉得应该换门", "我觉得不应该换门"),
    ("👍", "👎"),
]
BAR_CHAIRS = [
    ["because the bar counter is high", "to match the height of the counter", "the counters are tall"],
    ["to be at eye level with people standing", "to make eye contact with standing people"],
    ["it looks cool", "they look stylish"],
    ["so that customers leave sooner", "higher customer turnover"],
    ["tradition"],
]


def partition(texts):
    labels = group(texts, "meaning")
    return {frozenset(text for text in labels if labels[text] == label) for label in labels.values()}


@pytest.mark.parametrize(
    "answers",
    [
        [["car", "a car", "automobile"], ["bicycle", "bike"], ["banana"]],
        [["Paris"], ["London"]],
        BAR_CHAIRS,
        [["perro", "un perrito"], ["coche", "automóvil"], ["casa", "hogar"]],
        [["因为吧台很高", "吧台太高了"], ["为了和站着的人平视", "方便和站着的人说话"], ["好看", "比较美观"]],
    ],
    ids=["words", "two names", "sentences", "Spanish", "Chinese"],
)
def test_groups_by_meaning_in_any_order(real_model, answers):
    texts = [text for each in answers for text in each]
    assert partition(texts) == partition(texts[::-1]) == set(map(frozenset, answers))


@pytest.mark.parametrize("model", ["real_model", "no_model"])
@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_numbers_and_opposites_stay_apart(request, model, one, other):
    request.getfixturevalue(model)
    # Beside unrelated answers the pair looks most alike.
    labels = group([one, other, "banana", "guitar", "ocean", "hospital", "pencil"], "meaning")
    assert labels[one] != labels[other]


def test_small_steps_do_not_chain_different_reasons_together(real_model):
    reasons = ["can reach the counter", "leave sooner", "see the whole room", "take up little space"]
    people = ["guests", "customers", "people", "drinkers", "visitors", "friends", "couples", "regulars", "tourists"]
    places = ["at night", "in a busy bar", "when they order", "while they drink"]
    texts = [f"I think that {who} {why} {where}" for who in people for why in reasons for where in places]
    assert max(map(len, partition(texts))) < len(texts) / 2


def test_a_vague_answer_does_not_bridge_two_numbers(real_model):
    labels = group(["3 rotations", "rotations", "4 rotations", "banana", "guitar"], "meaning")
    assert labels["rotations"] in (labels["3 rotations"], labels["4 rotations"])
    assert labels["3 rotations"] != labels["4 rotations"]


def test_late_answers_join_settled_groups_which_never_join_each_other(real_model):
    groups = {
        "late": Group({"an automobile": 9}),
        "cars": Group({"car": 2, "automobile": 1}, settled=True),
        "split off": Group({"cars": 1}, settled=True),
        "stay": Group({"stay": 5, "don't switch": 1}, settled=True),
        "late stay": Group({"do not switch": 1}),
        "switch": Group({"switch": 3}),
    }
    assert suggest_merges(groups) == suggestions.Suggestions([["cars", "late"], ["stay", "late stay"]], caveats=[])


def test_without_a_model_near_misses_are_suggested_with_a_warning(no_model):
    counts = {"Canberra": 6, "Canbera": 1, "the pumpkins": 2, "pumpkin": 3, "car": 1, "automobile": 1, "cat": 1}
    found = suggest_merges(
        {text: Group({text: count}) for text, count in (counts | {"Iceland": 5, "Ireland": 4}).items()}
    )
    assert found.merges == [["Canberra", "Canbera"], ["pumpkin", "the pumpkins"]]
    assert found.caveats == [Caveat.SWITCHED_OFF]


def test_past_the_limit_the_rarest_answers_are_left_out_with_a_warning(no_model, monkeypatch):
    monkeypatch.setattr(suggestions, "MAX_SPELLINGS", 2)
    found = suggest_merges({1: Group({"lemons": 1}), 2: Group({"lemon": 3}), 3: Group({"a lemon": 2})})
    assert found.merges == [[2, 3]]
    assert Caveat.TOO_MANY in found.caveats


def test_odd_texts_reach_the_model_safely(real_model):
    texts = ["", " ", "?", "\0", "\ud800", "{}", "[SEP]", "word " * 50_000, "x" * 5000, "1e999999999"]
    labels = group(texts, "meaning")
    assert labels.keys() == set(texts)
    assert [text for text in texts if not labels[text]] == ["", " ", "\0", "\ud800"]


@given(st.integers(0, 10**6), st.integers(2, 25))
def test_clustering_joins_the_best_pair_each_time(seed, size):
    def clusters():
        rng = np.random.default_rng(seed)
        vectors = rng.normal(size=(size, 4))
        linked, apart = (np.triu(rng.random((size, size)) < share, 1) for share in (0.02, 0.1))
        return Clusters(rng.dirichlet(np.ones(size)), vectors @ vectors.T, linked | linked.T, apart | apart.T)

    slow, homes = clusters(), np.arange(size)
    np.fill_diagonal(slow.apart, True)
    while (scores := np.array([slow._scores(row) for row in range(size)])).max() >= 0.3:
        kept, gone = sorted(divmod(scores.argmax(), size))
        slow._join(kept, gone)
        homes[homes == gone] = kept

    assert clusters().join_all(0.3).tolist() == homes.tolist()
    assert not (clusters().apart & (homes[:, None] == homes)).any()
