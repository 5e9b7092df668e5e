"""Real Chromium, with a browser of their own for the GM and for each phone."""

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import ensure_chromium
from tests.web.browser.hands import LAPTOP, PHONE

# Only a failure waits this long, so it allows for a busy machine.
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    path = ensure_chromium.find()
    assert path, "There is no Chromium. Run: python scripts/ensure_chromium.py"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, site):
    """Opens a path in a browser of its own. No page may raise, break its policy or go abroad."""
    contexts, faults = [], []

    def visit(path, device=LAPTOP, motion="reduce", origin=None):
        contexts.append(browser.new_context(reduced_motion=motion, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        origin = origin or site.url
        page.on("request", lambda asked: origin in asked.url or faults.append(asked.url))
        page.goto(origin + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def sit(visit, divine):
    def sit(who="--gm", device=None, **options):
        device = device or (LAPTOP if who == "--gm" else PHONE)
        page = visit(divine(f"invite {who}")["path"], device, **options)
        expect(page.locator("#signal")).to_have_text("Live")
        return page

    return sit
