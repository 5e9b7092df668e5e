"""Real Chromium, with a browser of their own for the GM and for each phone."""

import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import ensure_chromium
from tests.web.browser.hands import LAPTOP, PHONE
from tests.web.browser.tabs import PATIENCE, Tabs

expect.set_options(timeout=PATIENCE)
# Pages are laid out as ever, but with no room for their pixels, which no test looks at.
UNPAINTED = ["--disable-gpu", "--force-gpu-mem-available-mb=1"]


@pytest.fixture(scope="package")
def tabs():
    path = ensure_chromium.find()
    assert path, "There is no Chromium. Run: python scripts/ensure_chromium.py"
    with sync_playwright() as playwright:
        yield Tabs(playwright.chromium.launch(executable_path=path, args=UNPAINTED))


@pytest.fixture(scope="package")
def port():
    """The same for each test, so that a tab has the scripts already, as it does next week."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def visit(tabs, site):
    """Opens a path in a browser of its own. No page may raise, break its policy or go abroad."""

    def visit(path, device=LAPTOP, motion="reduce", origin=None, script=None):
        origin = origin or site.url
        page = tabs.take(device, origin, script)
        page.emulate_media(reduced_motion=motion, color_scheme="light")
        page.goto(origin + path)
        return page

    yield visit
    assert not tabs.wipe()


@pytest.fixture
def sit(visit, divine):
    def sit(who="--gm", device=None, **options):
        device = device or (LAPTOP if who == "--gm" else PHONE)
        page = visit(divine(f"invite {who}")["path"], device, **options)
        expect(page.locator("#signal")).to_have_text("Live")
        return page

    return sit
