"""A teacher and several phones, in a real browser."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from surveys.access import Student, new_token
from surveys.actions.questions import add_puzzle
from surveys.actions.responses import respond
from surveys.actions.running import set_stage, set_state
from surveys.actions.surveys import Settings, create_survey
from surveys.models import Response, Survey


@pytest.fixture(autouse=True)
def _no_model(monkeypatch):
    monkeypatch.setenv("SECONDTHOUGHT_MEANING_MODEL", "off")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send(phone, answer, *predictions):
    phone.get_by_label("Your answer").fill(answer)
    for number, prediction in enumerate(predictions, 1):
        phone.get_by_label(f"Prediction {number}", exact=True).fill(prediction)
    phone.get_by_label("Prediction 1", exact=True).press("Enter")


def test_a_whole_class(browse, ann, assert_accessible, tmp_path):
    teacher = browse(ann)
    teacher.goto("/surveys/")
    assert_accessible(teacher)
    teacher.get_by_role("link", name="New survey").click()
    teacher.get_by_label("Title").fill("Week 1")
    assert_accessible(teacher)
    press(teacher, "Create survey")
    teacher.get_by_role("link", name="Write a question").click()
    teacher.get_by_label("Question", exact=True).fill("Which colour is **this**?")
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "teal.png")
    teacher.locator("#id_picture").set_input_files(tmp_path / "teal.png")
    teacher.get_by_label("What the picture shows").fill("A swatch")
    assert_accessible(teacher)
    press(teacher, "Save question")
    press(teacher, "Rolling circle")
    press(teacher, "Move question 2 up")
    expect(teacher.locator(".questions > li").first).to_contain_text("small wheel")
    assert_accessible(teacher)

    teacher.get_by_role("link", name="Show on the projector").click()
    expect(teacher.get_by_text("Phones cannot reach")).to_be_visible()
    assert_accessible(teacher)
    phones = wise, hasty, rude = [browse(phone=True) for _ in range(3)]
    for phone in phones:
        phone.goto("/join/")
        phone.get_by_label("The code on the screen").fill(teacher.locator(".code").inner_text().lower())
        press(phone, "Join")
        expect(phone.get_by_role("heading", name="You’re in")).to_be_visible()

    press(teacher, "Open the survey")
    send(wise, "3")
    expect(wise.locator("#screen").get_by_text("Saved.")).to_be_visible()
    wise.reload()
    send(wise, "Four", "3")
    send(hasty, "3")
    send(rude, "something rude")
    assert_accessible(wise)
    survey = Survey.objects.get()
    for answer, predictions, people in [("3", [], 19), ("4", ["3"], 7), ("something rude", [], 2)]:
        for _ in range(people):
            respond(Student(None, new_token(), ""), survey.key, survey.current_id, answer, predictions)
    expect(teacher.locator("#count")).to_have_text("31 have answered")
    assert_accessible(teacher)

    press(teacher, "Close answers")
    expect(hasty.get_by_role("heading", name="Answers are closed")).to_be_visible()
    teacher.once("dialog", lambda dialog: dialog.accept())
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Check answers").click()
    board = opened.value
    board.get_by_role("checkbox", name="something rude").check()
    press(board, "Hide")
    expect(board.get_by_text("Hid “something rude”")).to_be_visible()

    teacher.keyboard.press("ArrowRight")
    expect(teacher.get_by_role("heading", name="What most people said")).to_be_visible()
    expect(wise.get_by_role("heading", name="What most people said")).to_be_visible()
    expect(wise.locator("body")).not_to_contain_text("ranks")
    press(teacher, "Reveal the hierarchy")
    expect(teacher.get_by_role("heading", name="clearly overrules")).to_be_visible()
    expect(wise.get_by_role("heading", name="Your answer, “4”, ranks 1 of 2.")).to_be_visible()
    expect(hasty.get_by_role("heading", name="Your answer, “3”, ranks 2 of 2.")).to_be_visible()
    expect(rude.get_by_role("heading", name="The thinking hierarchy")).to_be_visible()
    for page in (teacher, *phones):
        assert "rude" not in page.content()
    assert_accessible(teacher)
    assert_accessible(wise)

    press(teacher, "Next question")
    expect(hasty.get_by_role("img", name="A swatch")).to_have_js_property("naturalWidth", 300)
    press(hasty, "I don’t know")
    expect(teacher.locator("#count")).to_have_text("1 has answered")

    for address in (f"/surveys/{survey.pk}/settings/", f"/surveys/{survey.pk}/results/"):
        board.goto(address)
        assert_accessible(board)
    small = browse(ann, phone=True)
    small.goto(board.url)
    assert_accessible(small)
    board.get_by_role("link", name="2. Which colour").click()
    board.get_by_role("link", name="Previous question").click()
    assert_accessible(board)
    board.once("dialog", lambda dialog: dialog.accept())
    press(board, "Discuss in the forum")
    expect(board.get_by_role("img", name="The thinking hierarchy")).to_have_js_property("naturalWidth", 448)


def test_at_their_own_speed_students_keep_what_they_have_half_typed(browse, ann, assert_accessible):
    survey = create_survey(ann, Settings("Homework", is_paced=False))
    first, *_others = [add_puzzle(ann, survey.pk, name) for name in ("circle", "taxicab", "bat-and-ball")]
    set_state(ann, survey.pk, "open")
    phone = browse(phone=True, color_scheme="dark")
    phone.goto(f"/join/{survey.key}/")
    send(phone, "4")
    expect(phone.get_by_role("heading", name="Question 2")).to_be_visible()
    phone.get_by_label("Your answer").fill("4")
    with phone.expect_response(lambda response: "/pulse/" in response.url and response.status == 200):
        set_stage(ann, first.pk, "closed")
    expect(phone.locator("#screen header")).to_have_attribute("hx-get", re.compile(f"seen={survey.version + 5}"))
    phone.keyboard.type("1")
    expect(phone.get_by_label("Your answer")).to_have_value("41")
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Prediction 1", exact=True)).to_be_focused()
    assert_accessible(phone)


def test_a_phone_without_javascript(browse, ann):
    survey = create_survey(ann, Settings("Plain"))
    add_puzzle(ann, survey.pk, "circle")
    set_state(ann, survey.pk, "open")
    phone = browse(phone=True, java_script_enabled=False)
    phone.goto(f"/join/?code={survey.code}")
    send(phone, "4", "3")
    expect(phone.get_by_text("Saved.")).to_be_visible()
    assert list(Response.objects.values_list("answer", "predictions")) == [("4", ["3"])]
