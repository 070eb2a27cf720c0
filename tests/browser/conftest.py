import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

WIDE = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which(os.getenv("CHROMIUM", "chromium")) or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_browser(chromium):
    """open_browser(address) gives a page in a new profile. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(address, *, phone=False, **options):
        contexts.append(chromium.new_context(base_url=address, viewport=PHONE if phone else WIDE, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def browse(live_server, open_browser, visit, settings):
    """browse(member, phone=True) gives a page on the test site, signed in as that member."""
    settings.SITE_URL = live_server.url

    def open_as(member=None, **options):
        page = open_browser(live_server.url, **options)
        if member:
            session = visit(member).cookies[settings.SESSION_COOKIE_NAME]
            page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        return page

    return open_as


@pytest.fixture
def assert_accessible():
    """No serious fault by axe, and nothing wider than the window."""

    def check(page):
        violations = Axe().run(page, options={"preload": False}).response["violations"]
        serious = [
            (page.url, fault["id"], [node["html"] for node in fault["nodes"]][:3])
            for fault in violations
            if fault["impact"] in ("serious", "critical")
        ]
        assert serious == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"

    return check
