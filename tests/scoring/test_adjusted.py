"""What the adjusted estimator makes of small, scripted discussions."""

import numpy as np
import pytest

from scoring.informed import adjusted
from scoring.informed.estimate import information, overall_probability, top_pairs
from scoring.informed.evidence import Forest
from scoring.informed.recount import History, recount

POST, UP, DOWN = 0, 1, -1


class Thread:
    """Members are numbered, and those below `up` start by upvoting the post."""

    def __init__(self, min_voters, up, down=0):
        self.min_voters, self.parents, self.posted_at, self.events = min_voters, [-1], [0], []
        self.vote(range(up), POST, UP)
        self.vote(range(up, up + down), POST, DOWN)

    def vote(self, members, post, value):
        self.events += [(member, post, value) for member in members]

    def reply(self, parent, readers, switch=(), to=DOWN):
        """The first reader writes it, all of them upvote it, and then some change their vote on the post."""
        self.parents.append(parent)
        self.posted_at.append(len(self.events))
        self.vote(readers, len(self.parents) - 1, UP)
        self.vote(switch, POST, to)
        return len(self.parents) - 1

    @property
    def evidence(self):
        history, posted_at = History(*np.array(self.events).T, np.arange(len(self.events))), np.array(self.posted_at)
        forest = Forest(np.arange(len(self.parents)), np.array(self.parents), posted_at, history.member[posted_at])
        return recount(forest, history, 3).fit_to_show(self.min_voters, np.zeros(len(forest), bool))

    @property
    def estimate(self):
        return adjusted.estimate(self.evidence)

    @property
    def p(self):
        return self.estimate.p[POST]

    @property
    def top_reply(self):
        return self.evidence.tallies.reply[top_pairs(self.evidence, self.estimate.effects)[POST]]


@pytest.fixture(params=[1, 5], ids=["all pairs", "pairs fit to show"])
def start(request):
    return lambda up, down=0: Thread(request.param, up, down)


def test_without_replies_the_estimate_is_the_overall_probability(start):
    thread = start(7, 3)
    thread.vote([0, 1], POST, DOWN)
    assert thread.p == pytest.approx(overall_probability(thread.evidence)[POST])


def test_three_votes_do_not_look_like_three_hundred(start):
    few, many = start(2, 1).estimate, start(200, 100).estimate
    assert few.high[POST] - few.low[POST] > 0.6
    assert many.high[POST] - many.low[POST] < 0.1


@pytest.mark.parametrize("side", [3, 30, 300])
def test_one_side_upvoting_its_own_reply_moves_nothing(start, side):
    thread = start(side, side)
    thread.reply(POST, range(side, 2 * side))
    assert thread.p == pytest.approx(0.5, abs=0.01)
    assert not thread.estimate.convincing.any()


def test_a_reply_that_turns_its_readers_turns_the_post(start):
    thread = start(100)
    reply = thread.reply(POST, range(30), switch=range(27))
    estimate = thread.estimate
    assert estimate.p[POST] < 0.2
    assert estimate.effects.q == pytest.approx([1], abs=0.05)
    assert estimate.effects.p == pytest.approx(estimate.effects.r)
    assert estimate.convincing.tolist() == [True]
    assert information(thread.evidence, estimate.effects)[reply] > 1


@pytest.mark.parametrize("won_back", [20, 27])
def test_a_rebuttal_that_turns_them_back_restores_the_post(start, won_back):
    thread = start(100)
    reply = thread.reply(POST, range(30), switch=range(27))
    rebuttal = thread.reply(reply, range(won_back), switch=range(won_back), to=UP)
    effects = thread.estimate.effects
    assert thread.p > 0.9
    assert effects.r[0] < 0.2
    assert information(thread.evidence, effects)[rebuttal] > 1


def test_a_rebuttal_can_itself_be_rebutted(start):
    thread = start(100)
    reply = thread.reply(POST, range(40), switch=range(38))
    rebuttal = thread.reply(reply, range(30), switch=range(30), to=UP)
    thread.reply(rebuttal, range(20), switch=range(19))
    assert thread.p < 0.25


def test_replies_move_any_target_from_any_depth(start):
    thread = start(1)
    target = parent = thread.reply(POST, range(100))
    for _ in range(60):
        parent = thread.reply(parent, range(50))
    thread.reply(parent, range(30))
    thread.vote(range(28), target, DOWN)
    assert thread.estimate.p[target] < 0.25


def test_the_top_reply_is_the_one_that_persuades_not_the_one_most_read(start):
    thread = start(100, 100)
    thread.reply(POST, range(90, 200))
    argument = thread.reply(POST, range(80, 100), switch=range(80, 94))
    assert thread.top_reply == argument


def test_replies_with_the_same_readers_do_not_each_take_the_credit(start):
    one, many = start(200), start(200)
    one.reply(POST, range(60), switch=range(20))
    for _ in range(10):
        many.reply(POST, range(60))
    many.vote(range(20), POST, DOWN)
    assert many.p == pytest.approx(one.p, abs=0.03)


def test_two_arguments_add_up(start):
    thread = start(400)
    thread.reply(POST, range(100), switch=range(50))
    thread.reply(POST, range(100, 200), switch=range(100, 150))
    assert thread.p == pytest.approx(0.25, abs=0.03)


def test_a_late_brigade_counts_as_its_votes_and_no_more(start):
    thread = start(100)
    reply = thread.reply(POST, range(100, 150))
    thread.vote(range(100, 150), POST, DOWN)
    thread.vote(range(10), reply, DOWN)
    assert thread.p == pytest.approx(100 / 150, abs=0.06)


def flood(thread, accounts, replies, chained):
    parent = POST
    for _ in range(replies):
        parent = thread.reply(parent if chained else POST, accounts)
    thread.vote(accounts, POST, DOWN)


FLOODS = pytest.mark.parametrize(("replies", "chained"), [(1, False), (64, True), (200, False)])


@FLOODS
@pytest.mark.parametrize("account", [0, 1000], ids=["changes their vote", "is new"])
def test_one_member_barely_moves_a_post_of_100(start, replies, chained, account):
    thread = start(90, 10)
    before = thread.p
    flood(thread, [account], replies, chained)
    assert thread.p == pytest.approx(before, abs=0.011)


@FLOODS
@pytest.mark.parametrize("accounts", [range(5), range(2000, 2005)], ids=["change their votes", "are new"])
@pytest.mark.parametrize("up", [520, 950])
def test_five_accounts_do_not_turn_a_post_of_1000(start, replies, chained, accounts, up):
    thread = start(up, 1000 - up)
    flood(thread, accounts, replies, chained)
    assert thread.p == pytest.approx(up / 1000, abs=0.006)


@pytest.mark.parametrize("up", [50, 90])
def test_one_member_who_joins_a_pure_echo_barely_moves_the_post(start, up):
    thread = start(up, 100 - up)
    thread.reply(POST, [*range(up, 100), 0], switch=[0])
    assert thread.p == pytest.approx(up / 100, abs=0.05)


def test_five_accounts_that_join_a_thin_echo_do_not_turn_a_clear_post(start):
    thread = start(650, 350)
    thread.reply(POST, [*range(650, 680), *range(5)], switch=range(5))
    assert 0.5 < thread.p < 0.6


def test_an_author_is_no_witness_for_their_own_reply(start):
    thread = start(90, 10)
    thread.reply(POST, [0, 1, 90, 91, 92], switch=[0])
    assert thread.p == pytest.approx(0.9, abs=0.05)


def test_the_interval_reaches_what_a_lone_witness_may_not_claim(start):
    thread = start(80, 20)
    thread.reply(POST, [*range(80, 86), 0], switch=[0])
    lowest, highest = (0.75, 0.76) if thread.min_voters > 1 else (0.79 - 1 / 3, 0.5)
    assert lowest < thread.p < highest
    assert thread.estimate.low[POST] < 0.2


def test_one_member_cannot_rebut_a_persuasive_reply(start):
    thread = start(100)
    parent = thread.reply(POST, range(30), switch=range(27))
    before = thread.p
    for _ in range(20):
        parent = thread.reply(parent, [0], switch=[0], to=UP)
    assert thread.p == pytest.approx(before, abs=0.05)


def test_a_gap_is_split_into_persuasion_and_who_showed_up(start):
    echo, argument = start(50, 50), start(100)
    echo.reply(POST, range(50, 100))
    argument.reply(POST, range(50), switch=range(25, 50))
    of_echo, of_argument = (adjusted.split_gaps(each.evidence, each.estimate.effects) for each in (echo, argument))
    assert of_echo.total == pytest.approx([-0.5])
    assert of_echo.selection == pytest.approx(of_echo.total, abs=0.02)
    assert of_argument.total == pytest.approx([-0.5])
    assert of_argument.persuasion == pytest.approx(of_argument.total, abs=0.02)


def test_a_rebuttal_counts_in_the_gap_only_for_those_who_considered_it(start):
    thread = start(200)
    reply = thread.reply(POST, range(47), switch=range(0, 47, 2))
    thread.reply(reply, range(29), switch=range(0, 29, 2), to=UP)
    gaps = adjusted.split_gaps(thread.evidence, thread.estimate.effects)
    assert gaps.total[0] == pytest.approx(-9 / 47)
    assert gaps.persuasion[0] == pytest.approx(gaps.total[0], abs=0.03)
    assert gaps.selection[0] == pytest.approx(0, abs=0.03)
