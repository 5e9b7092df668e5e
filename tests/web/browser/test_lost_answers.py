"""However a press or its answer is lost, the page ends by saying what is true."""

import http.client
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import dialog, menu, press

DONE, NOT_DONE = "but that went through", "nothing was spent"
# Whichever part draws a spend, it is a form like this.
SPEND = """<form id=spend method=post action="/table/test/do/reroll?who=Lars&paper=true">
<input name=dice value=7><button>Pay</button></form>"""


def ready(page):
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", SPEND)
    return page


@pytest.fixture
def points(party):
    party("edit Lars --points 9")
    return lambda: party.sheet("Lars", "points")


@pytest.mark.parametrize("reload", [False, True], ids=["staying", "reloading"])
@pytest.mark.parametrize("arrives", [False, True], ids=["before", "after"])
def test_a_spend_that_is_cut_off(sit, points, arrives, reload):
    lars = ready(sit("Lars"))
    lars.route("**/do/*", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    # The answer to the page's question is lost too, at first.
    lars.route("**/settle/*", lambda route: (route.fetch(), route.abort()))
    press(lars, "Pay")
    expect(lars.locator("#doubt")).to_be_visible()
    if reload:
        lars.reload()
        ready(lars)
    lars.locator("#spend input").fill("12")
    press(lars, "Pay")
    expect(lars.locator("#toast")).to_contain_text("That was not sent")
    lars.unroute_all(behavior="ignoreErrors")
    expect(lars.locator("#toast")).to_contain_text(DONE if arrives else NOT_DONE)
    assert points() == 9 - arrives
    press(lars, "Pay")
    assert points() == 8 - arrives
    lars.reload()
    expect(lars.locator("#signal")).to_have_text("Live")
    expect(lars.locator("#toast")).to_be_empty()


def test_a_spend_that_was_given_up_cannot_arrive_late(site, sit, points):
    lars, held = ready(sit("Lars")), []
    lars.route("**/do/*", lambda route: (held.append(route.request), route.abort()), times=1)
    press(lars, "Pay")
    expect(lars.locator("#toast")).to_contain_text(NOT_DONE)
    late = lars.request.fetch(held[0])
    assert "came too late" in late.text() and points() == 9


def test_the_truth_outlasts_the_server(site, sit, points):
    lars = ready(sit("Lars"))
    lars.route("**/do/*", lambda route: (route.fetch(), site.stop(), route.abort()), times=1)
    press(lars, "Pay")
    expect(lars.locator("#toast")).to_contain_text("did not answer")
    site.start()
    expect(lars.locator("#toast")).to_contain_text(DONE)
    assert points() == 8


def test_a_dialog_closes_only_if_its_press_went_through(sit, points):
    gm = sit()
    menu(gm, "All commands")
    dialog(gm).locator("[data-command=note]").press("Enter")
    dialog(gm).locator("[name=text]").fill("A comet")
    gm.route("**/do/*", lambda route: route.abort(), times=1)
    dialog(gm).locator("footer .primary").press("Enter")
    expect(dialog(gm)).to_contain_text(NOT_DONE)
    gm.route("**/do/*", lambda route: (route.fetch(), route.abort()), times=1)
    dialog(gm).locator("footer .primary").press("Enter")
    expect(gm.locator("#toast")).to_contain_text(DONE)
    expect(dialog(gm)).to_be_hidden()
    expect(gm.locator(".entry", has_text="A comet")).to_have_count(1)


@pytest.fixture
def proxy(site):
    """Each of its `faults` answers one POST with a page of its own: (status, passed on first)."""

    class Passing(BaseHTTPRequestHandler):
        def do_GET(self):
            fault = proxy.faults.pop(0) if self.command == "POST" and proxy.faults else None
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            table = http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)
            if not fault or fault[1]:
                table.request(self.command, self.path, body, dict(self.headers))
                answer = table.getresponse()
            self.send_response(fault[0] if fault else answer.status)
            for name, value in [("Content-Type", "text/html")] if fault else answer.getheaders():
                if name != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            with suppress(OSError, http.client.HTTPException):
                for chunk in [b"<h1>Bad Gateway</h1>"] if fault else iter(answer.read1, b""):
                    self.wfile.write(chunk)
            table.close()

        do_POST = do_GET

        def log_message(self, *_):
            pass

    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Passing)
    proxy.faults, proxy.url = [], f"http://127.0.0.1:{proxy.server_port}"
    threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
    yield proxy
    proxy.shutdown()
    proxy.server_close()


def test_a_proxys_own_page_is_never_taken_for_an_answer(proxy, sit, points):
    lars, left = ready(sit("Lars", origin=proxy.url)), 9
    for status, passed in ((502, True), (502, False), (504, True), (200, False)):
        # It fails the page's first question too.
        proxy.faults += [(status, passed), (502, False)]
        press(lars, "Pay")
        expect(lars.locator("#toast")).to_contain_text(DONE if passed else NOT_DONE)
        left -= passed
        assert points() == left and "Bad Gateway" not in lars.content()
