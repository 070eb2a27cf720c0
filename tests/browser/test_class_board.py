"""The grouping board and the import page, in a real browser."""

import pytest
from playwright.sync_api import expect

ANSWERS = ["elephant"] * 5 + ["lion"] * 4 + ["big cat"] * 3 + ["zebra"] * 2 + ["elephnat"]


@pytest.fixture
def board(browse, ann, monkeypatch, tmp_path, assert_accessible):
    monkeypatch.setenv("SECONDTHOUGHT_MEANING_MODEL", "off")
    rows = [f"2026-01-05 10:{minute:02}:00,{answer}," for minute, answer in enumerate(ANSWERS)]
    (tmp_path / "Animals.csv").write_text("\n".join(["Timestamp,Which animal?,What will others say?", *rows]))
    page = browse(ann)
    page.goto("/surveys/import/")
    page.get_by_label("CSV or xlsx file").set_input_files(tmp_path / "Animals.csv")
    expect(page.get_by_text("15 responses")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Which animal?").click()
    page.get_by_role("link", name="Responses", exact=True).click()
    assert_accessible(page)
    page.get_by_role("link", name="Group answers").click()
    page.wait_for_url("**/groups/")  # and for its scripts, without which no shortcut works
    return page


def names(board):
    return board.locator(".groups b")


def test_by_mouse(board, assert_accessible):
    expect(board.get_by_text("Suggestions come from spelling alone")).to_be_visible()
    assert_accessible(board)
    board.get_by_role("button", name="Accept", exact=True).click()
    expect(names(board)).to_have_text(["elephant", "lion", "big cat", "zebra"])

    board.locator(".groups > li", has_text="lion").drag_to(board.locator(".groups > li", has_text="big cat"))
    expect(names(board)).to_have_text(["big cat", "elephant", "zebra"])
    assert_accessible(board)
    board.get_by_role("button", name="Split off: lion").click()
    expect(names(board)).to_have_text(["elephant", "lion", "big cat", "zebra"])

    board.get_by_label("Find an answer").fill("PHNAT")
    expect(board.locator(".groups b:visible")).to_have_text(["elephant"])


def test_by_keyboard(board):
    board.locator(".groups input").first.focus()
    for key in ("ArrowDown", "Space", "ArrowDown", "Space", "m"):
        board.keyboard.press(key)
    expect(names(board)).to_have_text(["lion", "elephant", "zebra", "elephnat"])
    expect(board.locator(".groups input").first).to_be_focused()

    board.keyboard.press("r")
    board.keyboard.type("Cats\n")
    expect(names(board).first).to_have_text("Cats")
    board.locator(".groups input").first.press("h")
    expect(board.locator(".is-hidden b")).to_have_text("Cats")
    board.keyboard.press("u")
    expect(board.locator(".is-hidden")).to_have_count(0)


def test_accepting_all_heeds_an_unticked_line(board):
    board.locator(".suggestion").get_by_label("elephnat").uncheck()
    board.get_by_role("button", name="Accept all").click()
    expect(board.get_by_text("There are no suggestions to accept.")).to_be_visible()


def test_answers_from_different_pages_and_searches_can_be_merged(board, monkeypatch, assert_accessible):
    monkeypatch.setattr("surveys.views.groups.GROUPS_PER_PAGE", 2)
    board.reload()
    board.locator(".groups").get_by_label("lion").check()
    board.get_by_role("link", name="Next page").click()
    expect(names(board)).to_have_text(["lion", "big cat", "zebra"])
    assert_accessible(board)
    board.get_by_label("Find an answer").fill("cat")
    expect(names(board)).to_have_text(["lion", "big cat"])
    board.locator(".groups").get_by_label("big cat").check()
    board.get_by_role("button", name="Merge").click()
    expect(names(board)).to_have_text(["lion"])
    expect(board.get_by_text("7 answered")).to_be_visible()
