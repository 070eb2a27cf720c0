import pytest

from surveys.actions.groups import edit_groups
from surveys.actions.questions import Content, update_question
from surveys.actions.running import reset_survey, set_stage, set_state
from surveys.actions.surveys import Settings, update_survey
from surveys.models import StoredResult
from surveys.queries.results import result_at, result_of, results_of, without_stored_result
from surveys.result import Result
from surveys.site_wide import delete_responses
from surveys.tasks import sweep_surveys


def forbid_ranking(monkeypatch):
    result_at.cache_clear()
    monkeypatch.delattr(Result, "of")


def test_closing_has_the_worker_rank_for_every_reader(
    visit, ann, question, answer, monkeypatch, django_capture_on_commit_callbacks
):
    answer(question, "3", people=6)
    answer(question, "four", "3", people=3)
    with django_capture_on_commit_callbacks(execute=True):
        set_stage(ann, question.pk, "closed")
    forbid_ranking(monkeypatch)
    set_stage(ann, question.pk, "revealed")
    for address in (question.get_absolute_url(), f"/join/{question.survey.key}/"):
        assert "“four” is on top" in visit(ann).get(address).text


def test_a_stored_result_is_the_one_that_was_ranked(ann, circle, question, monkeypatch):
    ranked = [result_of(circle), result_of(question)]
    sweep_surveys()
    forbid_ranking(monkeypatch)
    assert repr([result_of(circle), result_of(question)]) == repr(ranked)


CHANGES = {
    "groups": lambda ann, question: edit_groups(ann, question.pk, "hide", ["4"]),
    "right answer": lambda ann, question: update_question(ann, question.pk, Content(right_answer="3")),
    "algorithm": lambda ann, question: update_survey(ann, question.survey_id, Settings(algorithm="variant")),
    "responses": lambda ann, question: delete_responses(question.responses.filter(answer="4")),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_before_the_worker_has_caught_up(ann, circle, change):
    def read():
        result_at.cache_clear()
        [(question, result)] = results_of(ann.surveys.get()).items()
        assert result == result_of(question)
        return result

    sweep_surveys()
    before = read()
    CHANGES[change](ann, circle)
    after = read()
    assert after != before
    assert without_stored_result().get() == circle
    sweep_surveys()
    assert not without_stored_result().exists()
    assert read() == after


def test_a_reset_leaves_no_stored_answers(ann, circle):
    sweep_surveys()
    reset_survey(ann, circle.survey_id)
    sweep_surveys()
    assert not StoredResult.objects.exists()


def test_the_summary_takes_no_query_for_each_question(visit, ann, make_survey, django_assert_max_num_queries):
    survey, client = make_survey(*"abcdefghij"), visit(ann)
    set_state(ann, survey.pk, "closed")
    sweep_surveys()
    result_at.cache_clear()
    with django_assert_max_num_queries(7):
        assert client.get(f"/surveys/{survey.pk}/results/").status_code == 200
