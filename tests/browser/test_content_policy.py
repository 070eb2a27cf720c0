"""The pages that others wrote work under their content policy, with nothing from another host."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(browse, admin, live_server):
    page, addresses = browse(admin), []
    page.on("request", lambda request: addresses.append(request.url))
    yield page
    assert [address for address in addresses if not address.startswith((live_server.url, "data:", "blob:"))] == []


def test_the_admin_works(page, admin):
    for path in ("", "accounts/member/", f"accounts/member/{admin.pk}/change/", "common/sitesettings/"):
        assert page.goto(f"/admin/{path}").ok
        page.wait_for_function("() => window.Alpine !== undefined")


def test_the_api_page_makes_a_call(page):
    page.goto("/api/docs/")
    call = page.locator(".opblock-get").filter(has=page.locator('[data-path="/api/v1/tags/"]'))
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()
    expect(call.locator(".live-responses-table tbody .response-col_status")).to_have_text("200", timeout=30_000)
