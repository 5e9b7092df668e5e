"""Three nights with restarts between them, and no printed link after the first."""

from playwright.sync_api import expect

from tests.web.browser.hands import PHONE, button, dialog, fill, menu, press
from tests.web.browser.test_access import audit


def knock(visit, address, who):
    """The phone, and its check word."""
    origin, _, code = address.partition("/t/")
    phone = visit(f"/t/{code}", PHONE, origin=origin)
    audit(phone, "choosing")
    button(phone, f"Knock as {who}").tap()
    return phone, phone.locator(".check-word").inner_text()


def test_three_nights(site, visit, party, networks):
    gm = visit(f"{site.host_path}?campaign=test")
    expect(gm.locator("#live-phones")).to_have_text("Phones shut out")
    menu(gm, "Players")
    audit(gm, "phones shut out")
    press(dialog(gm), "Let phones in")
    address = gm.locator("#table-address").inner_text()
    dialog(gm).get_by_label("A note").fill("Half typed")
    lars, word = knock(visit, address, "Lars")
    audit(lars, "knocking")
    expect(dialog(gm).locator(".check-word")).to_have_text(word)
    audit(gm, "the code")
    expect(dialog(gm).get_by_label("A note")).to_have_value("Half typed")
    press(dialog(gm), "Let in Lars")
    expect(lars.locator(".hero h2")).to_have_text("Lars")
    expect(dialog(gm).locator(".links", has_text=word)).to_contain_text("open now")
    gm.keyboard.press("Escape")

    site.restart()
    party("grant Lars")
    expect(lars.locator(".hero")).to_contain_text("2 points")
    gm.reload()
    expect(gm.locator("#live-phones")).to_have_text("Phones let in")

    site.stop()
    networks("127.0.0.3")
    site.start()
    expect(gm.locator("#live-knocks")).to_contain_text("no longer 127.0.0.2")
    expect(lars.locator("#signal")).to_contain_text("Offline")
    audit(gm, "a new address")
    press(gm, "Seat them again")
    press(dialog(gm), "Let phones in")
    address = gm.locator("#table-address").inner_text()
    gm.keyboard.press("Escape")
    new_phone, word = knock(visit, address, "Lars")
    expect(gm.locator("#live-knocks .check-word")).to_have_text(word)
    audit(gm, "a knock")
    press(gm, "Let in Lars")
    expect(new_phone.locator(".hero")).to_contain_text("2 points")
    expect(gm.locator("#live-knocks")).to_be_empty()

    menu(new_phone, "Leave this seat")
    audit(new_phone, "leaving")
    button(dialog(new_phone), "Leave").press("Enter")
    expect(new_phone.locator("main")).to_contain_text(
        "ask the GM for the table’s code", ignore_case=True
    )
    audit(new_phone, "no seat")
    fill(new_phone, code=address[-8:])
    new_phone.keyboard.press("Enter")
    expect(button(new_phone, "Knock as Lars")).to_be_visible()
    gm.goto(site.url)
    audit(gm, "the front page")
    press(gm, "Stop the table")
    press(dialog(gm), "Stop it")
    expect(dialog(gm).locator("h2")).to_have_text("The table has stopped")
