import pytest

from common.errors import ConflictError
from surveys.actions.questions import Content, add_question, delete_question
from surveys.actions.running import reset_survey, set_stage, set_state, show_question
from surveys.models import Response


def seen(api, survey):
    cards = api().get(f"/api/v1/join/{survey.key}/").json()["cards"]
    return [(card["question"]["prompt"], card["question"]["takes_answers"]) for card in cards]


def test_a_paced_class_sees_one_question_and_those_revealed(api, ann, make_survey):
    survey = make_survey("A", "B", "C", state="draft")
    first, second, _third = survey.questions.all()
    assert seen(api, survey) == []
    set_state(ann, survey.pk, "open")
    assert seen(api, survey) == [("A", True)]
    assert set_stage(ann, first.pk, "revealed").survey.state == "open"
    show_question(ann, survey.pk, second.pk)
    assert seen(api, survey) == [("A", False), ("B", True)]
    set_state(ann, survey.pk, "closed")
    assert seen(api, survey) == [("A", False), ("B", False)]
    set_state(ann, survey.pk, "open")
    assert seen(api, survey) == [("A", False), ("B", True)]


def test_at_their_own_speed_students_see_every_question(api, make_survey):
    assert seen(api, make_survey("A", "B", is_paced=False)) == [("A", True), ("B", True)]


def test_the_state_follows_the_questions(ann, question):
    assert set_stage(ann, question.pk, "majority").survey.state == "closed"
    assert set_stage(ann, question.pk, "revealed").survey.state == "revealed"
    with pytest.raises(ConflictError, match="Reset or copy"):
        set_state(ann, question.survey_id, "open")
    added = add_question(ann, question.survey_id, Content("Later"))
    assert (added.survey.state, added.is_visible) == ("closed", False)
    assert delete_question(ann, question.pk).current == added
    assert delete_question(ann, added.pk).state == "draft"
    with pytest.raises(ConflictError, match="Add a question"):
        set_state(ann, question.survey_id, "open")


def test_a_reset_forgets_the_class_and_keeps_the_code(api, ann, circle):
    result = f"/api/v1/questions/{circle.pk}/result/"
    assert api(ann).get(result).json()["hierarchy"]["respondents"] == 217
    survey = reset_survey(ann, circle.survey_id)
    assert (survey.state, survey.code, Response.objects.count()) == ("draft", circle.survey.code, 0)
    assert api(ann).get(result).json()["hierarchy"]["respondents"] == 0


@pytest.mark.parametrize(
    ("address", "is_warned"),
    [("http://127.0.0.1:8000", True), ("http://localhost", True), ("http://[::1]", True), ("http://192.0.2.7", False)],
)
def test_the_projector_says_when_phones_cannot_use_its_address(visit, ann, question, settings, address, is_warned):
    settings.SITE_URL = address
    page = visit(ann).get(f"/surveys/{question.survey_id}/projector/").text
    assert f"QR code for {address}/join/{question.survey.key}/" in page
    assert ("Phones cannot reach" in page) is is_warned


def test_the_projector_shows_no_answer_before_its_time(visit, ann, question, answer):
    answer(question, "walrus", people=5)
    answer(question, "narwhal", "walrus", people=4)
    answer(question, "rude word")

    def shown_at(stage):
        set_stage(ann, question.pk, stage)
        page = visit(ann).get(f"/surveys/{question.survey_id}/projector/").text
        return [text for text in ("walrus", "is on top", "rude word") if text in page]

    assert shown_at("answering") == shown_at("closed") == []
    assert shown_at("majority") == ["walrus"]
    assert shown_at("revealed") == ["walrus", "is on top"]
