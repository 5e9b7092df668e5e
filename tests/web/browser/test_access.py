"""Every screen by keyboard, by screen reader and at every size."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from divine_intervention.table import registry
from tests.web.browser.hands import ATTACK, LAPTOP, PHONE, button, dialog, member, menu, press


def test_every_command_is_in_reach_by_keyboard(sit, party):
    gm = sit()
    for name in ("Menu", "All commands"):
        expect(button(gm, name)).to_be_visible()
        for _ in range(15):
            gm.keyboard.press("Tab")
            if gm.evaluate("document.activeElement.textContent").startswith(name):
                break
        gm.keyboard.press("Enter")
    usable = [name for name, kind in registry.COMMANDS.items() if kind.about.access != "host"]
    listed = dialog(gm).locator("[data-command]")
    expect(listed).to_have_count(len(usable))
    assert set(listed.evaluate_all("(all) => all.map((one) => one.dataset.command)")) == {*usable}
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
    in_menu = ("Players", "Files", "Settings", "All commands")
    on_page = ("Spend a point: Mira", "Pray: Lars", "Judge", "Lars owes", "Mira", "Add a character")
    for page, names in (
        (gm, (*in_menu, *on_page, "Menu", "End encounter", "Grant a point")),
        (lars, ("Reroll Ogre’s", "Roll dice", "Pray", "Older", "Menu")),
    ):
        audit(page, "the page")
        for name in names:
            if name in in_menu:
                menu(page, name)
            else:
                button(page, name).first.press("Enter")
            expect(dialog(page)).to_be_visible()
            expect(dialog(page).locator(".preview:empty")).to_have_count(0)
            audit(page, name)
            page.keyboard.press("Escape")
    press(lars, "Reroll Ogre’s")
    press(dialog(lars), "Spend the point")
    audit(lars, "a reroll")
    press(dialog(lars), "Done")
    party("pray --request 1 --dice 3,3")
    expect(lars.locator(".ceremony", has_text="Davion prays")).to_be_visible()
    audit(lars, "a prayer")
    other = visit("/", device)
    for path in ("/", "/table/test", "/gods", site.host_path):
        other.goto(site.url + path)
        audit(other, path)
