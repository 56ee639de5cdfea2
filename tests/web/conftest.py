"""Real headless Chromium. A page that logs an error, or asks another host, fails its test."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.daemons import PATIENCE, need
from tests.relay import Relay

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright's loop would keep other tests from asyncio.run."""
    path = need("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def console():
    """Errors from all pages. A test that expects some takes them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visit(browser, console, relayed):
    """visit(daemon, name) opens the page in a browser of its own, and enters under that name.

    It depends on `relayed` so that pages close first, and none is cut off while it loads.
    """
    contexts = []

    def open_page(daemon, name=None, path="", *, phone=False, **settings):
        contexts.append(browser.new_context(**(PHONE if phone else DESKTOP) | settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("console", lambda line: line.type == "error" and console.append(line.text))
        page.on("pageerror", lambda error: console.append(error.stack))
        page.on("request", lambda r: r.url.startswith(daemon.web) or console.append(r.url))
        page.goto(f"{daemon.web}/{path}")
        if name:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Enter", exact=True).click()
            expect(page.locator(".me")).to_contain_text(name)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def relayed():
    """relayed(daemon) gives a relay, and an address for `visit` that leads through it."""
    relays = []

    def put_in_front_of(daemon):
        relays.append(relay := Relay(int(daemon.web.rpartition(":")[2])))
        return relay, SimpleNamespace(web=f"http://127.0.0.1:{relay.port}")

    yield put_in_front_of
    for relay in relays:
        relay.close()
