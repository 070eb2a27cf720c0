import pytest
from playwright.sync_api import expect

from scoring.tasks.jobs import run_jobs
from secondthought.demo.scores import score_demo
from surveys.models import Survey

LOOKS = [{"color_scheme": "light"}, {"color_scheme": "dark", "phone": True}]


@pytest.fixture
def star(transactional_db, forum, ann):
    """A busy site, and the member who changed most minds on it."""
    _topic, reply, _crowd = forum.overturned(title="Prices have doubled " * 9)
    Survey.objects.create(owner=ann, title="Puzzles", state="open")
    score_demo()
    return reply.author


@pytest.mark.parametrize("look", LOOKS)
def test_the_dashboard(browse, admin, star, live_server, assert_accessible, look):
    page, requested = browse(admin, **look), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/admin/")
    expect(page.get_by_role("link", name="The figures are for a different year.")).to_be_visible()
    page.get_by_text("Show as a table").click()
    expect(page.get_by_role("columnheader", name="Active members")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="Check the tallies").click()
    expect(page.get_by_text("Sent to the worker")).to_be_visible()
    run_jobs()
    page.reload()
    expect(page.get_by_text("Every tally agrees")).to_be_visible()
    assert all(address.startswith(live_server.url) for address in requested)


@pytest.mark.parametrize("look", LOOKS)
def test_from_the_leaderboard_to_the_weights(browse, star, assert_accessible, look):
    page = browse(star, **look)
    page.goto("/contributors/")
    assert_accessible(page)
    page.get_by_role("link", name="See why").click()
    expect(page.get_by_role("row", name="Upvotes received")).to_contain_text("10")
    assert_accessible(page)
    page.get_by_role("link", name="How contributions are weighted").click()
    expect(page.get_by_role("heading", name="Why spam does not pay")).to_be_visible()
    assert_accessible(page)
