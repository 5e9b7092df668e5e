"""Old phones, chat apps' own browsers, and proxies that hold back a stream."""

import http.client
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import ATTACK, PHONE, dialog, fill, press

# What Safari 15.4 lacks, or has only behind TLS, by MDN's browser-compat-data.
SAFARI_15 = """
const lacking = new Map([
  [AbortSignal, "timeout any"],
  [Array, "fromAsync"],
  [Array.prototype, "toReversed toSorted toSpliced with"],
  [Crypto.prototype, "randomUUID subtle"],
  [Document.prototype, "moveBefore startViewTransition"],
  [DocumentFragment.prototype, "moveBefore"],
  [Element.prototype, "checkVisibility moveBefore setHTMLUnsafe"],
  [HTMLDialogElement.prototype, "requestClose"],
  [HTMLElement.prototype, "inert showPopover hidePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [HTMLInputElement.prototype, "showPicker"],
  [Iterator.prototype, "every filter find flatMap forEach map reduce some take toArray"],
  [Map, "groupBy"],
  [Navigator.prototype, "clipboard locks userActivation wakeLock"],
  [Object, "groupBy"],
  [Promise, "try withResolvers"],
  [ReadableStream.prototype, "values"],
  [RegExp, "escape"],
  [Response.prototype, "bytes"],
  [Set.prototype, "difference intersection isSubsetOf union"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
  [window, "requestIdleCallback scheduler"],
]);
for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
delete ReadableStream.prototype[Symbol.asyncIterator];
"""


def test_a_spend_and_a_plea_with_only_what_safari_15_has(sit, party):
    gm, lars = sit(script=SAFARI_15), sit("Lars", script=SAFARI_15)
    assert lars.evaluate("[typeof AbortSignal.timeout, typeof scheduler]") == ["undefined"] * 2
    party(ATTACK, "damage Rannos 32")
    press(lars, "Reroll Ogre’s")
    fill(dialog(lars), dice=3)
    press(dialog(lars), "Spend the point")
    press(dialog(lars), "Done")
    expect(lars.locator(".hero")).to_contain_text("0 points")
    press(lars, "Pray")
    fill(dialog(lars), plea="Mercy")
    press(dialog(lars), "Send the plea")
    press(gm, "Judge")
    press(dialog(gm), "Roll the prayer")
    expect(lars.locator(".own-prayer .outcome")).to_be_visible()


def test_an_older_browser_is_told_that_it_is_too_old(sit, party):
    expect(sit("Lars").get_by_text("too old")).to_have_count(0)
    lars = sit("Lars", script="delete window.HTMLDialogElement")
    expect(lars.get_by_role("alert")).to_contain_text("This browser is too old")


def test_a_link_from_a_chat_app_works_in_the_next_browser_too(site, visit, party):
    link = party("invite Lars")["path"]
    in_the_app = visit(link, PHONE)
    safari = visit(in_the_app.url.removeprefix(site.url), PHONE)
    expect(safari.locator("main")).to_contain_text("open that link here too")
    expect(safari.locator("main")).not_to_contain_text("new link")
    safari.goto(site.url + link)
    for page in (in_the_app, safari):
        expect(page.locator(".hero")).to_contain_text("Lars")
    party("revoke Lars")
    expect(in_the_app.locator("main")).to_contain_text("seat has ended")
    expect(visit(link, PHONE).locator("main")).to_contain_text("Ask the GM for a new link")


@pytest.fixture(params=["all of it", "its last bytes"])
def proxy(request, site):
    """It holds back an answer until that has ended: all of it, or what does not fill a buffer."""
    asked = []

    class Holding(BaseHTTPRequestHandler):
        def relay(self):
            asked.append(self.path)
            table = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
            with suppress(OSError, http.client.HTTPException), closing(table):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                table.request(self.command, self.path, sent, self.headers)
                answer = table.getresponse()
                held = answer.read() if request.param == "all of it" else b""
                self.send_response_only(answer.status)
                for name, value in answer.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.send_header("Connection", "close")
                self.end_headers()
                while more := answer.read1():
                    held += more
                    self.wfile.write(held[:-100])
                    held = held[-100:]
                self.wfile.write(held)

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Holding) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_behind_a_proxy_that_holds_back_streams_the_page_asks(proxy, sit, party):
    origin, asked = proxy
    lars = sit("Lars", origin=origin)
    party(ATTACK, "damage Rannos 32")
    press(lars, "Reroll Ogre’s")
    fill(dialog(lars), dice=3)
    press(dialog(lars), "Spend the point")
    expect(lars.locator(".hero")).to_contain_text("0 points")
    expect(lars.locator("#signal")).to_have_text("Live")
    # Once to catch up, once for each of three changes, and once to wait. The rest is to spare.
    lars.wait_for_timeout(1000)
    assert 2 <= sum("after=" in path for path in asked) <= 8
    party("revoke Lars")
    expect(lars.locator("main")).to_contain_text("seat has ended")
