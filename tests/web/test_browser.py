"""Whole scenes in real Chromium, with a GM and two phones at once."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from divine_intervention.table import catalog
from scripts import ensure_chromium

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
ATTACK = "roll Ogre d20+8 --kind attack --vs 18 --target Rannos --dice 15"
MARKUP = """<img src=x onerror=alert(1)>"'&amp;{{7*7}}</b>"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    path = ensure_chromium.find()
    assert path, "There is no Chromium. Run: python scripts/ensure_chromium.py"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, site):
    """Opens a path in a browser of its own. No page may raise, break its policy or go abroad."""
    contexts, faults = [], []

    def visit(path, device=LAPTOP, motion="reduce"):
        contexts.append(browser.new_context(reduced_motion=motion, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: site.url in asked.url or faults.append(asked.url))
        page.goto(site.url + path)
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


def button(place, name):
    return place.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def press(place, name):
    """By keyboard, which is never taken for the second half of a double tap."""
    button(place, name).last.press("Enter")


def sheet(page):
    return page.get_by_role("dialog")


def fill(place, **values):
    for name, value in values.items():
        place.locator(f"[name={name}]").fill(str(value))


def member(gm, name):
    return gm.locator(".member", has_text=name)


def test_lars_rescues_rannos(sit, party):
    party("edit Rannos --points 0")
    gm, lars, rannos = sit(), sit("Lars"), sit("Rannos")
    box = gm.locator(".rollbox")
    fill(box, who="Ogre", expression="d20+8", target="Rannos", vs=18, dice=15)
    box.get_by_label("Attack").check()
    button(box, "Roll").click()
    expect(lars.locator(".open")).to_contain_text("23 a hit")
    fill(member(gm, "Rannos"), expression=32)
    button(gm, "Hurt Rannos").click()
    for page in (gm, lars, rannos):
        expect(page.locator(".prompt")).to_contain_text("Rannos has been killed")
    expect(gm.locator(".prompt button:visible b")).to_have_text(["Lars rerolls", "Davion rerolls"])
    expect(button(rannos, "Reroll")).to_have_count(0)

    offer = button(lars, "Reroll Ogre’s attack on Rannos")
    expect(offer).to_contain_text("Costs 1 point and this encounter’s XP")
    offer.tap()
    fill(sheet(lars), dice=3)
    press(sheet(lars), "Spend the point")
    expect(rannos.locator(".hero")).to_contain_text("20/20 hp")
    expect(lars.locator(".hero")).to_contain_text("0 points")
    expect(member(gm, "Lars")).to_contain_text("forfeits XP")
    expect(gm.locator(".prompt")).to_have_count(0)

    button(gm, "End encounter").click()
    fill(sheet(gm), xp=900)
    shares = ["Rannos +300 XP", "Lars forfeits 300 XP", "Davion +300 XP"]
    expect(sheet(gm).locator(".preview li")).to_have_text(shares)
    assert party.sheet("Rannos", "xp") == 0
    press(sheet(gm), "End it")
    expect(rannos.locator(".hero")).to_contain_text("300 XP")
    press(gm, "Undo")
    expect(rannos.locator(".entry.undone")).to_contain_text("+300 XP")


def test_davions_plea(sit, party):
    gm, davion, lars = sit(), sit("Davion", motion="no-preference"), sit("Lars")
    button(davion, "Plead").tap()
    expect(sheet(davion)).to_contain_text("20% chance of help from Ilvir")
    fill(sheet(davion), plea="Let us both live", pledge="A mural")
    press(sheet(davion), "Send the plea")
    expect(davion.locator(".pleas")).to_contain_text("Waiting for the GM")

    press(gm, "Judge")
    expect(sheet(gm).locator("[name=piety]:checked")).to_have_value("2")
    sheet(gm).get_by_label("Worthy +2", exact=True).check()
    expect(sheet(gm).locator(".chance")).to_contain_text("30%")
    # Caught as it arrives, so that a slow machine cannot miss it.
    davion.evaluate("""() => addEventListener("animationstart", () => window.delays ??=
        [".first .die", ".second .die", ".outcome"].map((part) =>
            document.querySelector(part)?.getAnimations()[0]?.effect.getTiming().delay))""")
    davion.wait_for_function("() => !document.getAnimations().length && !(window.delays = null)")
    fill(sheet(gm), dice="15, 8")
    press(sheet(gm), "Roll the prayer")
    for page in (sheet(gm), davion, lars):
        expect(page.locator(".ceremony .die")).to_have_text(["15", "8"])
        expect(page.locator(".outcome")).to_contain_text("Conditional")
    first, second, outcome = davion.wait_for_function("() => window.delays").json_value()
    assert first < second < outcome
    assert lars.evaluate("document.getAnimations().length") == 0

    press(sheet(gm), "Write the debt")
    sheet(gm).locator(".idea").first.click()
    idea = sheet(gm).locator("[name=text]").input_value()
    press(sheet(gm), "Save")
    expect(gm.locator(".debts")).to_contain_text(idea)
    assert len(idea) > 20 and idea not in davion.locator("body").inner_text()
    press(gm.locator(".debts"), "Open")
    sheet(gm).get_by_label("Reveal it").check()
    sheet(gm).get_by_label("By when").press("Enter")
    expect(davion.locator("#debts")).to_contain_text(idea)
    press(gm.locator(".debts"), "Open")
    press(sheet(gm), "Fulfilled")
    expect(davion.locator("#debts")).to_have_count(0)


def test_a_host_begins_a_5e_game_uploads_a_party_and_a_death_save_is_rerolled(site, visit, divine):
    gm = visit(site.hall.host_path)
    gm.get_by_label("Its name").fill("Friday night")
    gm.get_by_label("D&D 5e").check()
    press(gm, "Begin")
    press(gm, "Import a party")
    table = "Character;Lvl;Max HP\nBrée;3;12\nTam;3;20\n".encode("cp1252")
    upload = {"name": "party.csv", "mimeType": "text/csv", "buffer": table}
    sheet(gm).locator("[type=file]").set_input_files(upload)
    press(sheet(gm), "Preview")
    expect(sheet(gm)).to_contain_text("nothing has changed")
    assert divine("status")["characters"] == []
    press(sheet(gm), "Import a party")
    press(sheet(gm), "Done")

    press(gm, "Players")
    press(sheet(gm), "Show QR code for Brée")
    expect(sheet(gm).locator("svg.qr")).to_be_visible()
    bree = visit(sheet(gm).locator("[name=link]").input_value().removeprefix(site.url), PHONE)
    gm.keyboard.press("Escape")
    fill(member(gm, "Brée"), expression=12)
    gm.keyboard.press("Enter")
    for offer, face, deed, tally in (
        ("Make Brée’s dying check", 1, "Make the check", "0 saved, 2 failed"),
        ("Reroll Brée’s dying check", 14, "Spend the point", "1 saved, 0 failed"),
    ):
        press(bree, offer)
        fill(sheet(bree), dice=face)
        press(sheet(bree), deed)
        for page in (gm, bree):
            expect(page.get_by_role("img", name=f"Death saves: {tally}")).to_be_visible()

    press(gm, "Files")
    with gm.expect_download() as saved:
        press(sheet(gm), "Export")
    assert saved.value.suggested_filename == "Friday night.jsonl"
    gm.goto(site.url)
    press(gm, "Restore an export")
    sheet(gm).locator("[type=file]").set_input_files(saved.value.path())
    fill(sheet(gm), name="Copy")
    press(sheet(gm), "Restore")
    expect(gm.locator("h1")).to_have_text("Copy")
    expect(gm.locator(".dying .tally")).to_be_visible()


def test_pages_come_back_by_themselves_with_what_was_typed(site, sit, party):
    gm, lars, davion = sit(), sit("Lars"), sit("Davion")
    press(davion, "Plead")
    fill(sheet(davion), plea="Half a plea")
    fill(member(gm, "Lars"), expression="2d")
    site.stop()
    for page in (gm, lars, davion):
        expect(page.locator("#signal")).to_contain_text("Offline")
    party("damage Lars 4", "retire Rannos", "add Mira")
    site.start()
    expect(lars.locator(".hero")).to_contain_text("26/30 hp")
    expect(member(gm, "Mira")).to_be_visible()
    gm.keyboard.type("6")
    expect(member(gm, "Lars").locator("input")).to_have_value("2d6")
    expect(sheet(davion).locator("[name=plea]")).to_have_value("Half a plea")

    lars.context.set_offline(True)
    expect(lars.locator("#signal")).to_contain_text("Offline")
    party("grant Lars")
    lars.context.set_offline(False)
    expect(lars.locator(".hero")).to_contain_text("2 points")
    party("revoke Lars")
    expect(lars.locator("main")).to_contain_text("You have no seat")


def test_a_double_tap_a_stale_button_and_a_lost_answer_spend_once(sit, party):
    party("edit Lars --points 9", ATTACK)
    gm, lars = sit(), sit("Lars")
    # Slow enough for a fresh button to have taken the first one's place.
    button(gm, "Lars rerolls, for").dblclick(delay=120)
    expect(lars.locator(".hero")).to_contain_text("8 points")

    press(lars, "Reroll Ogre’s")
    expect(sheet(lars)).to_be_visible()
    party("reroll Lars")
    press(sheet(lars), "Spend the point")
    expect(sheet(lars)).to_contain_text("Nothing was spent")
    press(sheet(lars), "Not now")

    button(lars, "Reroll a d20 rolled on paper").tap()
    lars.wait_for_timeout(500)
    button(sheet(lars), "Spend the point").dblclick()
    expect(lars.locator(".hero")).to_contain_text("6 points")

    gm.route("**/do/damage*", lambda route: (route.fetch(), route.abort()), times=1)
    fill(member(gm, "Lars"), expression=5)
    press(gm, "Hurt Lars")
    expect(gm.locator("#toast")).to_contain_text("did not answer")
    press(gm, "Hurt Lars")
    expect(gm.locator("#toast")).to_contain_text("Lars takes 5 damage")
    assert party.sheet("Lars", "points", "hp") == (6, 25)


def test_markup_in_names_stays_text(sit, party):
    gm, lars = sit(), sit("Lars")
    press(gm, "Add a character")
    fill(sheet(gm), who=MARKUP, god=MARKUP, hp=9)
    press(sheet(gm), "Add, then another")
    expect(sheet(gm).get_by_label("Name", exact=True)).to_have_value("")
    gm.keyboard.press("Escape")
    expect(lars.locator(".company")).to_contain_text(MARKUP)
    phone = sit("onerror")
    press(phone, "Plead")
    sheet(phone).locator("[name=to]").select_option("Siem")
    fill(sheet(phone), plea=MARKUP)
    press(sheet(phone), "Send the plea")
    press(gm, "Judge")
    fill(sheet(gm), dice="20,20")
    press(sheet(gm), "Roll the prayer")
    press(sheet(gm), "Done")
    fill(member(gm, MARKUP), expression=2)
    press(gm, "Hurt <img")
    expect(phone.locator(".hero")).to_contain_text("7/9 hp")
    for page in (gm, lars, phone):
        expect(page.locator(".log")).to_contain_text(f"{MARKUP} prays to Siem: “{MARKUP}”")
        assert page.locator("img:not(.mark)").count() == 0


def test_every_command_is_in_reach_by_keyboard(sit, party):
    gm = sit()
    for _ in range(12):
        gm.keyboard.press("Tab")
        if gm.evaluate("document.activeElement.textContent") == "All commands":
            break
    gm.keyboard.press("Enter")
    for name, command in catalog.COMMANDS.items():
        if command.about.access != "host":
            sheet(gm).locator(f"[data-command='{name}']").press("Enter")
            expect(sheet(gm).locator("h2")).not_to_have_text("All commands")
            gm.keyboard.press("Escape")
            gm.keyboard.press("Enter")
    sheet(gm).locator("[data-command=grant]").press("Enter")
    expect(sheet(gm).locator("form")).to_be_visible()
    gm.keyboard.press("Tab")
    gm.keyboard.press("Tab")
    gm.keyboard.type("lar\n")
    expect(member(gm, "Lars")).to_contain_text("2 points")


def test_the_gods_page_needs_no_campaign(visit):
    page = visit("/gods")
    ilvir = page.locator(".chart tr", has_text="Ilvir")
    expect(ilvir.locator("td").first).to_have_text("10%")
    page.locator("[name=piety][value='2']").check()
    expect(ilvir.locator("td").first).to_have_text("20%")
    page.locator("[name=to]").select_option("Ilvir")
    fill(page, dice="17,17")
    press(page, "Pray")
    expect(sheet(page).locator(".outcome")).to_contain_text("Granted")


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
    wide = "[document.documentElement, sheet].some((box) => box.scrollWidth > box.clientWidth)"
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
            expect(sheet(page)).to_be_visible()
            expect(sheet(page).locator(".preview:empty")).to_have_count(0)
            audit(page, name)
            page.keyboard.press("Escape")
    party("pray --request 1 --dice 3,3")
    expect(lars.locator(".ceremony")).to_be_visible()
    audit(lars, "a prayer")
    other = visit("/", device)
    for path in ("/", "/table/test", "/gods", site.hall.host_path):
        other.goto(site.url + path)
        audit(other, path)


def test_a_table_that_plays_on_paper(sit, party):
    party("add Mira", "edit Mira --points 2", "damage Lars 9")
    gm, mira, lars = sit(), sit("Mira"), sit("Lars")
    press(lars, "Reroll a d20 rolled on paper")
    sheet(lars).locator("summary").click()
    sheet(lars).get_by_label("It harmed").select_option("Lars")
    press(sheet(lars), "Spend the point")
    press(gm.locator(".prompt"), "A miss")
    expect(lars.locator(".hero")).to_contain_text("30/30 hp")

    press(mira, "I am dying")
    fill(sheet(mira), at=-7)
    press(sheet(mira), "Spend the point")
    expect(member(gm, "Mira")).to_contain_text("stable")

    press(gm, "Settings")
    typed = sheet(gm).get_by_role("switch", name="Players may type real dice")
    typed.press("Space")
    expect(typed).not_to_be_checked()
    press(mira, "Roll dice")
    expect(sheet(mira).locator("[name=expression]")).to_be_visible()
    expect(sheet(mira).locator("[name=dice]")).to_have_count(0)
    press(sheet(mira), "Roll")
    expect(gm.locator(".open")).to_contain_text("Mira’s roll")
