"""Whole scenes, with a GM and two phones at once."""

from playwright.sync_api import expect

from tests.web.browser.hands import PHONE, button, dialog, fill, member, menu, press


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
    for page in (dialog(lars), gm, rannos):
        expect(page.locator(".rerolled .die")).to_have_text("3")
        expect(page.locator(".rerolled .outcome")).to_have_text("Total 11, a miss")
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
    button(davion, "Pray").tap()
    expect(dialog(davion)).to_contain_text("20% chance of help from Ilvir")
    fill(dialog(davion), plea="Let us both live", pledge="A mural")
    press(dialog(davion), "Send the plea")
    expect(davion.locator(".plea")).to_contain_text("Let us both live")

    press(gm, "Judge")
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
    expect(member(gm, "Davion")).to_contain_text(idea)
    assert len(idea) > 20 and idea not in davion.locator("body").inner_text()
    press(member(gm, "Davion"), "Davion owes")
    dialog(gm).get_by_label("Reveal it").check()
    dialog(gm).get_by_label("By when").press("Enter")
    expect(davion.locator("#debts")).to_contain_text(idea)
    press(member(gm, "Davion"), "Davion owes")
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

    menu(gm, "Players")
    press(dialog(gm), "Personal link for Brée")
    expect(dialog(gm).locator("[name=link]")).to_be_visible()
    bree = visit(dialog(gm).locator("[name=link]").input_value().removeprefix(site.url), PHONE)
    gm.keyboard.press("Escape")
    fill(member(gm, "Brée"), expression=12)
    gm.keyboard.press("Enter")
    fill(bree.locator(".dying"), dice=1)
    press(bree, "Death save")
    for page in (gm, bree):
        expect(page.get_by_role("img", name="Death saves: 0 saved, 2 failed")).to_be_visible()
    press(bree, "Spend a point")
    expect(dialog(bree).locator("h2")).to_have_text("Stabilise Brée")
    press(dialog(bree), "Reroll Brée’s death save")
    fill(dialog(bree), dice=14)
    press(dialog(bree), "Spend the point")
    expect(gm.get_by_role("img", name="Death saves: 1 saved, 0 failed")).to_be_visible()

    menu(gm, "Files")
    with gm.expect_download() as saved:
        press(dialog(gm), "Export")
    assert saved.value.suggested_filename == "Friday night with secrets.jsonl"
    gm.goto(site.url)
    press(gm, "Restore an export")
    dialog(gm).locator("[type=file]").set_input_files(saved.value.path())
    fill(dialog(gm), name="Copy")
    press(dialog(gm), "Restore")
    expect(gm.locator("h1")).to_have_text("Copy")
    expect(gm.locator(".member .tally")).to_be_visible()


def test_a_table_that_plays_on_paper(sit, divine):
    divine("new test --allies", "add Ann", "add Bob", "add Mira")
    gm, bob, mira = sit(), sit("Bob"), sit("Mira")
    press(gm, "Spend a point: Ann")
    press(dialog(gm), "Spend the point")
    (roll,) = divine("status")["open_rolls"]
    expect(dialog(gm).locator(".die")).to_have_text(str(roll["total"]))
    press(dialog(gm), "Done")

    press(bob, "Spend a point")
    expect(dialog(bob).locator("h2")).to_have_text("Reroll a d20 rolled on paper")
    press(dialog(bob), "Stabilise a friend")
    expect(dialog(bob).locator(":checked")).to_have_count(0)
    dialog(bob).get_by_label("Mira").check()
    dialog(bob).get_by_label("How far below 0 hp?").fill("7")
    press(dialog(bob), "Spend the point")
    expect(member(gm, "Mira")).to_contain_text("stable")
    expect(dialog(bob)).to_contain_text("−7 hp")
    expect(gm.locator(".rollbox")).to_be_hidden()
    assert [divine.sheet(who, "points") for who in ("Ann", "Bob", "Mira")] == [0, 0, 1]

    menu(gm, "Settings")
    typed = dialog(gm).get_by_role("switch", name="Players may type real dice")
    typed.press("Space")
    expect(typed).not_to_be_checked()
    press(mira, "Roll dice")
    expect(dialog(mira).locator("[name=expression]")).to_be_visible()
    expect(dialog(mira).locator("[name=dice]")).to_have_count(0)
    press(dialog(mira), "Roll")
    expect(gm.locator(".log")).to_contain_text("Mira")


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
