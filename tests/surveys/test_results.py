from xml.etree import ElementTree

import pytest

from discussions.actions.withdrawal import delete_post
from discussions.models import Post
from surveys.actions.groups import edit_groups
from surveys.actions.questions import Content, update_question
from surveys.actions.running import reset_survey, set_stage
from surveys.actions.surveys import delete_survey
from surveys.demo import load_demo
from surveys.models import Figure
from surveys.queries.results import result_of
from surveys.tasks import sweep_surveys


def test_the_summary_marks_both_methods_and_orders_the_misconceptions(api, ann, circle):
    summary = api(ann).get(f"/api/v1/surveys/{circle.survey_id}/results/").json()
    hierarchy = summary["results"][0]["result"]["hierarchy"]
    assert hierarchy["tiers"] == [["4"], ["2"], ["3"], ["6"], ["9"], ["1"]]
    assert (hierarchy["plurality"], hierarchy["verdict"]) == (["3"], "clearly_overrules")
    assert (summary["marked"], summary["plurality_right"], summary["hierarchy_right"]) == (1, 0, 1)
    assert [each["answer"] for each in summary["misconceptions"]] == ["3", "6", "9", "1", "2"]


def test_the_demo_gives_the_published_rankings(ann):
    load_demo(ann)
    load_demo(ann)
    revealed = ann.surveys.filter(state="revealed").order_by("title")
    rankings = [" ".join(result_of(survey.questions.get()).hierarchy.answers) for survey in revealed]
    assert rankings == ["4 2 3 6 9 1", "41 50 80 12 15 20"]


@pytest.mark.parametrize("answers", [[], [None], ["idk"], ["4"] * 12, ["4", "3"], ["4", "3"] * 6])
def test_too_little_is_said_plainly_everywhere(visit, ann, question, answer, answers):
    for text in answers:
        answer(question, text)
    set_stage(ann, question.pk, "revealed")
    for address in (f"/surveys/{question.survey_id}/projector/", f"/join/{question.survey.key}/"):
        assert "Too little to rank" in visit(ann).get(address).text
    assert ("Too little to rank" if answers else "No responses") in visit(ann).get(question.get_absolute_url()).text
    for chart in ("majority", "hierarchy", "matrix"):
        assert ElementTree.fromstring(visit(ann).get(f"{question.get_absolute_url()}{chart}.svg").content) is not None


@pytest.mark.parametrize("chart", ["majority", "hierarchy", "matrix"])
def test_what_students_type_stays_text_in_a_chart(visit, ann, question, answer, chart):
    answer(question, "<b>&amp;", people=6)
    answer(question, "長" * 200, "<b>&amp;", people=4)
    response = visit(ann).get(f"{question.get_absolute_url()}{chart}.svg")
    assert response["Content-Disposition"] == f'attachment; filename="week-1-1-{chart}.svg"'
    assert "<b>&amp;" in "".join(ElementTree.fromstring(response.content).itertext())


def test_a_topic_keeps_its_chart_when_the_survey_is_gone(api, visit, ann, circle):
    address = f"/api/v1/questions/{circle.pk}/topic/"
    assert api(ann).put(address).status_code == 409
    set_stage(ann, circle.pk, "revealed")
    assert api(ann).put(address).json() == api(ann).put(address).json()
    topic = Post.objects.get()
    assert topic.title == "How many turns?"
    assert "4 (16); 2 (8); 3 (134)" in topic.figure_alt
    assert topic.get_absolute_url() in visit().get(f"/join/{circle.survey.key}/").text

    chart = visit().get(topic.figure_url).content
    reset_survey(ann, circle.survey_id)
    delete_survey(ann, circle.survey_id)
    sweep_surveys()
    assert visit().get(topic.figure_url).content == chart
    assert b">134<" in chart

    delete_post(ann, topic.pk)
    assert visit().get(topic.figure_url).status_code == 404
    sweep_surveys()
    assert not Figure.objects.exists()


def test_an_answer_cannot_link_or_mention_in_the_teachers_topic(api, ann, bob, question, answer):
    update_question(ann, question.pk, Content("W" * 300))
    answer(question, "@bob [a](/x) example.org", people=6)
    answer(question, "2*3*4 https://example.org", "@bob [a](/x) example.org", people=4)
    set_stage(ann, question.pk, "revealed")
    api(ann).put(f"/api/v1/questions/{question.pk}/topic/")
    body = Post.objects.get().body_html
    assert "2*3*4 https://example.org" in body
    assert "<a" not in body


def test_a_right_answer_in_other_words_is_pointed_out_until_a_group_takes_its_name(visit, ann, circle):
    def says_so():
        addresses = circle.get_absolute_url(), f"/surveys/{circle.survey_id}/results/"
        return ["Nobody gave “One more”" in visit(ann).get(address).text for address in addresses]

    update_question(ann, circle.pk, Content(right_answer="One more"))
    assert says_so() == [True, True]
    edit_groups(ann, circle.pk, "rename", ["4"], "One more")
    assert says_so() == [False, False]
