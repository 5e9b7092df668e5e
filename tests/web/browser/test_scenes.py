"""Whole scenes, with a GM and two phones at once."""

from playwright.sync_api import expect

from tests.web.browser.hands import PHONE, button, dialog, fill, member, press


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
    fill(dialog(lars), dice=3)
    press(dialog(lars), "Spend the point")
    expect(rannos.locator(".hero")).to_contain_text("20/20 hp")
    expect(lars.locator(".hero")).to_contain_text("0 points")
    expect(member(gm, "Lars")).to_contain_text("forfeits XP")
    expect(gm.locator(".prompt")).to_have_count(0)

    button(gm, "End encounter").click()
    fill(dialog(gm), xp=900)
    shares = ["Rannos +300 XP", "Lars forfeits 300 XP", "Davion +300 XP"]
    expect(dialog(gm).locator(".preview li")).to_have_text(shares)
    assert party.sheet("Rannos", "xp") == 0
    press(dialog(gm), "End it")
    expect(rannos.locator(".hero")).to_contain_text("300 XP")
    expect(member(gm, "Rannos")).to_contain_text("300 XP")
    press(gm, "Undo")
    expect(rannos.locator(".entry.undone")).to_contain_text("+300 XP")


def test_davions_plea(sit, party):
    gm, davion, lars = sit(), sit("Davion", motion="no-preference"), sit("Lars")
    button(davion, "Plead").tap()
    expect(dialog(davion)).to_contain_text("20% chance of help from Ilvir")
    fill(dialog(davion), plea="Let us both live", pledge="A mural")
    press(dialog(davion), "Send the plea")
    expect(davion.locator(".pleas")).to_contain_text("Waiting for the GM")

    press(gm, "Judge")
    expect(dialog(gm).locator("[name=piety]:checked")).to_have_value("2")
    dialog(gm).get_by_label("Worthy +2", exact=True).check()
    expect(dialog(gm).locator(".chance")).to_contain_text("30%")
    # Caught as it arrives, so that a slow machine cannot miss it.
    davion.evaluate("""() => addEventListener("animationstart", () => window.delays ??=
        [".first .die", ".second .die", ".outcome"].map((part) =>
            document.querySelector(part)?.getAnimations()[0]?.effect.getTiming().delay))""")
    davion.wait_for_function("() => !document.getAnimations().length && !(window.delays = null)")
    fill(dialog(gm), dice="15, 8")
    press(dialog(gm), "Roll the prayer")
    for page in (dialog(gm), davion, lars):
        expect(page.locator(".ceremony .die")).to_have_text(["15", "8"])
        expect(page.locator(".outcome")).to_contain_text("Conditional")
    first, second, outcome = davion.wait_for_function("() => window.delays").json_value()
    assert first < second < outcome
    assert lars.evaluate("document.getAnimations().length") == 0

    press(dialog(gm), "Write the debt")
    dialog(gm).locator(".idea").first.click()
    idea = dialog(gm).locator("[name=text]").input_value()
    press(dialog(gm), "Save")
    expect(gm.locator(".debts")).to_contain_text(idea)
    assert len(idea) > 20 and idea not in davion.locator("body").inner_text()
    press(gm.locator(".debts"), "Open")
    dialog(gm).get_by_label("Reveal it").check()
    dialog(gm).get_by_label("By when").press("Enter")
    expect(davion.locator("#debts")).to_contain_text(idea)
    press(gm.locator(".debts"), "Open")
    press(dialog(gm), "Fulfilled")
    expect(davion.locator("#debts")).to_have_count(0)


def test_a_host_begins_a_5e_game_uploads_a_party_and_a_death_save_is_rerolled(site, visit, divine):
    gm = visit(site.host_path)
    gm.get_by_label("Its name").fill("Friday night")
    gm.get_by_label("D&D 5e").check()
    press(gm, "Begin")
    press(gm, "Import a party")
    table = "Character;Lvl;Max HP\nBrée;3;12\nTam;3;20\n".encode("cp1252")
    upload = {"name": "party.csv", "mimeType": "text/csv", "buffer": table}
    dialog(gm).locator("[type=file]").set_input_files(upload)
    press(dialog(gm), "Preview")
    expect(dialog(gm)).to_contain_text("nothing has changed")
    assert divine("status")["characters"] == []
    press(dialog(gm), "Import a party")
    press(dialog(gm), "Done")

    press(gm, "Players")
    press(dialog(gm), "Show QR code for Brée")
    expect(dialog(gm).locator("svg.qr")).to_be_visible()
    bree = visit(dialog(gm).locator("[name=link]").input_value().removeprefix(site.url), PHONE)
    gm.keyboard.press("Escape")
    fill(member(gm, "Brée"), expression=12)
    gm.keyboard.press("Enter")
    for offer, face, deed, tally in (
        ("Make Brée’s death save", 1, "Make the check", "0 saved, 2 failed"),
        ("Reroll Brée’s death save", 14, "Spend the point", "1 saved, 0 failed"),
    ):
        press(bree, offer)
        fill(dialog(bree), dice=face)
        press(dialog(bree), deed)
        for page in (gm, bree):
            expect(page.get_by_role("img", name=f"Death saves: {tally}")).to_be_visible()

    press(gm, "Files")
    with gm.expect_download() as saved:
        press(dialog(gm), "Export")
    assert saved.value.suggested_filename == "Friday night with secrets.jsonl"
    gm.goto(site.url)
    press(gm, "Restore an export")
    dialog(gm).locator("[type=file]").set_input_files(saved.value.path())
    fill(dialog(gm), name="Copy")
    press(dialog(gm), "Restore")
    expect(gm.locator("h1")).to_have_text("Copy")
    expect(gm.locator(".dying .tally")).to_be_visible()


def test_a_table_that_plays_on_paper(sit, party):
    party("add Mira", "edit Mira --points 2", "damage Lars 9")
    gm, mira, lars = sit(), sit("Mira"), sit("Lars")
    press(lars, "Reroll the paper roll that harmed Lars")
    dialog(lars).get_by_label("An attack that hit").check()
    press(dialog(lars), "Spend the point")
    press(gm.locator(".prompt"), "A miss")
    expect(lars.locator(".hero")).to_contain_text("30/30 hp")

    expect(button(mira, "I am dying")).to_contain_text("Costs 1 point and this encounter’s XP")
    press(mira, "I am dying")
    fill(dialog(mira), at=-7)
    press(dialog(mira), "Spend the point")
    expect(member(gm, "Mira")).to_contain_text("stable")

    press(gm, "Settings")
    typed = dialog(gm).get_by_role("switch", name="Players may type real dice")
    typed.press("Space")
    expect(typed).not_to_be_checked()
    press(mira, "Roll dice")
    expect(dialog(mira).locator("[name=expression]")).to_be_visible()
    expect(dialog(mira).locator("[name=dice]")).to_have_count(0)
    press(dialog(mira), "Roll")
    expect(gm.locator(".open")).to_contain_text("Mira’s roll")


def test_the_gods_page_needs_no_campaign(visit):
    page = visit("/gods")
    ilvir = page.locator(".chart tr", has_text="Ilvir")
    expect(ilvir.locator("td").first).to_have_text("10%")
    page.locator("[name=piety][value='2']").check()
    expect(ilvir.locator("td").first).to_have_text("20%")
    page.locator("[name=to]").select_option("Ilvir")
    fill(page, dice="17,17")
    press(page, "Pray")
    expect(dialog(page).locator(".outcome")).to_contain_text("Granted")
