"""Every screen by keyboard, by screen reader and at every size."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from divine_intervention.table import registry
from tests.web.browser.hands import ATTACK, LAPTOP, PHONE, button, dialog, member


def test_every_command_is_in_reach_by_keyboard(sit, party):
    gm = sit()
    for _ in range(12):
        gm.keyboard.press("Tab")
        if gm.evaluate("document.activeElement.textContent") == "All commands":
            break
    gm.keyboard.press("Enter")
    for name, command in registry.COMMANDS.items():
        if command.about.access != "host":
            dialog(gm).locator(f"[data-command='{name}']").press("Enter")
            expect(dialog(gm).locator("h2")).not_to_have_text("All commands")
            gm.keyboard.press("Escape")
            gm.keyboard.press("Enter")
    dialog(gm).locator("[data-command=grant]").press("Enter")
    expect(dialog(gm).locator("form")).to_be_visible()
    gm.keyboard.type("lar\n")
    expect(member(gm, "Lars")).to_contain_text("2 points")


def audit(page, what):
    """Both palettes pass axe-core, and nothing scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(
            "(rules) => axe.run(document.querySelector('[open]') ?? document, rules)"
            ".then((result) => result.violations)",
            rules | {"resultTypes": ["violations"]},
        )
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in serious], (what, scheme)
    wide = "[document.documentElement, dialog].some((box) => box.scrollWidth > box.clientWidth)"
    assert not page.evaluate(wide), what


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_screen_is_accessible_and_fits(site, sit, visit, party, device):
    party("add Mira --hp 9 --favor 50", "add Tam --hp 9", "pray Lars --to Ilvir --dice 19,1")
    party("plead Davion --to Ilvir --plea Help", "damage Tam 11", ATTACK, "damage Rannos 32")
    gm, lars = sit(device=device), sit("Lars", device)
    if device is LAPTOP:
        scrolls = "(box) => box.scrollHeight > box.clientHeight"
        assert not any(gm.locator(each).evaluate(scrolls) for each in ("html", "#live-party"))
        expect(gm.locator(".prompt")).to_be_in_viewport(ratio=1)
    tools = ("End encounter", "Players", "Files", "Settings", "All commands", "Grant a point")
    for page, names in (
        (gm, (*tools, "Pray", "Judge", "Write", "Add a character", "Mira")),
        (lars, ("Reroll Ogre’s", "Roll dice", "Plead", "Older")),
    ):
        audit(page, "the page")
        for name in names:
            button(page, name).first.press("Enter")
            expect(dialog(page)).to_be_visible()
            expect(dialog(page).locator(".preview:empty")).to_have_count(0)
            audit(page, name)
            page.keyboard.press("Escape")
    party("pray --request 1 --dice 3,3")
    expect(lars.locator(".ceremony")).to_be_visible()
    audit(lars, "a prayer")
    other = visit("/", device)
    for path in ("/", "/table/test", "/gods", site.host_path):
        other.goto(site.url + path)
        audit(other, path)


def test_a_large_party_with_long_names_fits(sit, party):
    party(*(f"add '{n}nn Wolfeschlegelsteinhausenbergerdorff' --hp 9" for n in "ABCEFGH"), ATTACK)
    gm, ann = sit(), sit("Ann", PHONE | {"viewport": {"width": 320, "height": 640}})
    expect(gm.locator("#open-roll")).to_be_in_viewport(ratio=1)
    expect(button(ann, "Reroll Ogre’s")).to_be_in_viewport(ratio=1)
    audit(ann, "long names")
