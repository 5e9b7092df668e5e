"""The host's first evening, seats in several tabs, and taking things back."""

import pytest
from playwright.sync_api import expect

from divine_intervention.storage.home import Home
from tests.web.browser.hands import LAPTOP, PHONE, button, dialog, fill, menu, press
from tests.web.browser.test_access import audit


def test_from_the_sample_to_a_campaign_of_ones_own(site, visit, divine):
    divine("demo")
    site.served.opening = "Sample"
    gm = visit(site.host_path)
    expect(gm.locator(".welcome")).to_contain_text("A blow has just killed Rannos")
    expect(gm.locator(".welcome")).to_contain_text("Lars’s plea")
    expect(gm.locator(".game-date").first).to_have_text("25 Nolus 720 TR")
    dates = gm.locator(".game-date").all_inner_texts()
    assert len(dates) == len(set(dates)) > 1
    audit(gm, "the sample")
    gm.get_by_role("link", name="Start your own campaign").click()
    fill(gm.locator("#new"), name="Harn")
    gm.get_by_label("Another, or none").check()
    expect(gm.get_by_label("Only prayers")).to_be_checked()
    expect(gm.get_by_label("By milestone")).to_be_hidden()
    gm.get_by_label("D&D 5e").check()
    for answer in ("By milestone", "Yes", "Our own"):
        gm.get_by_label(answer).check()
    button(gm, "Begin").click()
    expect(gm.locator("h1")).to_have_text("Harn")
    expect(gm.locator(".welcome")).to_have_count(0)
    status = divine("status")
    chosen = [status["options"][each] for each in ("points", "prayers", "xp", "allies")]
    assert (status["game"], chosen) == ("5e", [True, True, False, True])
    assert divine("gods")["gods"] == []


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_six_quick_presses_undo_six(sit, party, device):
    party(*["grant Lars", "add Mira", "retire Mira", "retire Mira --back"], *["grant Lars"] * 3)
    gm = sit(device=device)
    expect(gm.locator("#undo-takes")).to_contain_text("Lars")
    for name, gap, points in (("undo", 250, 2), ("redo", 0, 5)):
        box = gm.locator(f"#{name}").bounding_box()
        for _ in range(6):
            gm.mouse.click(box["x"] + 9, box["y"] + 9)
            gm.wait_for_timeout(gap)
        expect(gm.locator("body.waiting")).to_have_count(0)
        assert party.sheet("Lars", "points") == points
        assert ("Mira" in str(party("status"))) == (name == "redo")


def test_a_waiting_undo_never_takes_what_has_happened_since(sit, party):
    party("grant Lars", "grant Lars")
    gm, held = sit(), []
    gm.route("**/do/undo*", lambda route: held.append((route, route.fetch())), times=1)
    gm.locator("#undo").evaluate("(button) => (button.click(), button.click())")
    expect(gm.locator("#redo")).to_be_enabled()
    party("grant Davion")
    expect(gm.locator("#undo-takes")).to_contain_text("Davion")
    held[0][0].fulfill(response=held[0][1])
    expect(gm.locator("#toast")).to_contain_text("One more press of Undo did nothing")
    assert (party.sheet("Lars", "points"), party.sheet("Davion", "points")) == (2, 2)


def test_each_tab_stays_its_own_seat_through_a_rename(site, sit, party):
    lars = sit("Lars")
    gm = lars.context.new_page()
    gm.goto(site.url + site.host_path)
    gm.get_by_role("link", name="test").click()
    press(lars, "Pray")
    fill(dialog(lars), plea="From the old tab")
    press(dialog(lars), "Send")
    assert party("log")["log"][-1]["by"] == "Lars"

    menu(gm, "All commands")
    press(dialog(gm), "Rename")
    audit(gm, "keeping")
    fill(dialog(gm), name="Thursday night")
    gm.keyboard.press("Enter")
    for page, body in ((gm, "body.gm"), (lars, "body.player")):
        expect(page.locator(f"{body} h1")).to_have_text("Thursday night")
    menu(lars, "The rules")
    audit(lars, "the rules")
    lars.keyboard.press("Escape")
    menu(lars, "Switch seat")
    lars.get_by_role("link", name="The GM").click()
    expect(lars.locator("body.gm")).to_be_visible()


def test_open_pages_come_through_a_spoilt_file(site, sit, visit, party):
    lars, gm = sit("Lars"), visit(site.host_path)
    gm.get_by_role("link", name="test").click()
    expect(gm.locator("#signal")).to_have_text("Live")
    Home().path("test").unlink()
    expect(lars.locator("#signal")).to_contain_text("can recover it")
    expect(gm.locator("h2")).to_have_text("test cannot be opened")
    audit(gm, "the way back")
    press(gm, "Recover it in its place")
    gm.get_by_role("link", name="Open it").click()
    for page in (gm, lars):
        expect(page.locator("#signal")).to_have_text("Live")
