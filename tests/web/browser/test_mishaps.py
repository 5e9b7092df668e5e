"""Lost connections, clumsy fingers and awkward names."""

from playwright.sync_api import expect

from tests.web.browser.hands import ATTACK, button, dialog, fill, member, menu, press

MARKUP = """<img src=x onerror=alert(1)>"'&amp;{{7*7}}</b>"""


def test_pages_come_back_by_themselves_with_what_was_typed(site, sit, party):
    gm, lars, davion = sit(), sit("Lars"), sit("Davion")
    press(davion, "Pray")
    fill(dialog(davion), plea="Half a plea")
    fill(member(gm, "Lars"), expression="2d")
    site.stop()
    for page in (gm, lars, davion):
        expect(page.locator("#signal")).to_contain_text("Offline")
        banner, title = (page.locator(part).bounding_box() for part in ("#signal", ".top h1"))
        assert banner["y"] + banner["height"] <= title["y"]
    party("damage Lars 4", "retire Rannos", "add Mira")
    site.start()
    expect(lars.locator(".hero")).to_contain_text("26/30 hp")
    expect(member(gm, "Mira")).to_be_visible()
    gm.keyboard.type("6")
    expect(member(gm, "Lars").locator("input")).to_have_value("2d6")
    expect(dialog(davion).locator("[name=plea]")).to_have_value("Half a plea")

    lars.context.set_offline(True)
    expect(lars.locator("#signal")).to_contain_text("Offline")
    party("grant Lars")
    lars.context.set_offline(False)
    expect(lars.locator(".hero")).to_contain_text("2 points")
    party("revoke Lars")
    expect(lars.locator("main")).to_contain_text("seat has ended")


def test_a_double_tap_a_stale_button_and_a_lost_answer_spend_once(sit, party):
    party("edit Lars --points 9", "edit Rannos --points 0", ATTACK, "slay Rannos")
    gm, lars = sit(), sit("Lars")
    fill(gm.locator(".prompt"), dice=19)
    # Slow enough for a fresh button to have taken the first one's place.
    button(gm, "Lars rerolls, for").dblclick(delay=600)
    expect(lars.locator(".hero")).to_contain_text("8 points")
    press(dialog(gm), "Done")

    press(lars, "Reroll Ogre’s")
    expect(dialog(lars)).to_be_visible()
    party("reroll Lars --dice 2")
    expect(dialog(lars)).to_contain_text("The table has moved on")
    press(dialog(lars), "Spend the point")
    press(dialog(lars), "Not now")

    expect(lars.locator(".hero")).to_contain_text("7 points")
    press(lars, "Spend a point")
    press(dialog(lars), "Reroll a d20 rolled on paper")
    button(dialog(lars), "Spend the point").dblclick()
    expect(lars.locator(".hero")).to_contain_text("6 points")

    gm.route("**/do/damage*", lambda route: (route.fetch(), route.abort()), times=1)
    fill(member(gm, "Lars"), expression=5)
    press(gm, "Hurt Lars")
    expect(gm.locator("#toast")).to_contain_text("that went through")
    expect(gm.locator("#toast")).to_contain_text("Lars takes 5 damage")
    assert party.sheet("Lars", "points", "hp") == (6, 25)


def test_markup_in_names_stays_text(sit, party):
    gm, lars = sit(), sit("Lars")
    press(gm, "Add a character")
    fill(dialog(gm), who=MARKUP, god=MARKUP, hp=9)
    press(dialog(gm), "Add, then another")
    expect(dialog(gm).get_by_label("Name", exact=True)).to_have_value("")
    gm.keyboard.press("Escape")
    expect(lars.locator(".company")).to_contain_text(MARKUP)
    phone = sit("onerror")
    press(phone, "Pray")
    dialog(phone).locator("[name=to]").select_option("Siem")
    fill(dialog(phone), plea=MARKUP)
    press(dialog(phone), "Send the plea")
    press(gm, "Judge")
    fill(dialog(gm), dice="20,20")
    press(dialog(gm), "Roll the prayer")
    press(dialog(gm), "Done")
    fill(member(gm, MARKUP), expression=2)
    press(gm, "Hurt <img")
    expect(phone.locator(".hero")).to_contain_text("7/9 hp")
    for page in (gm, lars, phone):
        expect(page.locator(".log")).to_contain_text(f"{MARKUP} prays to Siem: “{MARKUP}”")
        assert page.locator("img:not(.mark)").count() == 0


def test_an_open_preview_follows_the_table(sit, party):
    gm = sit()
    menu(gm, "End encounter")
    fill(dialog(gm), xp=900)
    expect(dialog(gm).locator(".preview")).to_contain_text("Lars +300 XP")
    party("reroll Lars --paper")
    expect(dialog(gm).locator(".preview")).to_contain_text("Lars forfeits 300 XP")
    expect(dialog(gm).locator("[name=xp]")).to_have_value("900")


def test_typing_outlives_news_that_redraws_its_own_row(sit, party):
    gm = sit()
    fill(member(gm, "Rannos"), expression="3d6")
    fill(member(gm, "Lars"), expression="d8")
    party("damage Rannos 21", "damage Lars 1")
    expect(member(gm, "Lars")).to_contain_text("29/30 hp")
    expect(member(gm, "Rannos").locator("input")).to_have_value("3d6")
    expect(member(gm, "Lars").locator("input")).to_have_value("d8")
    expect(member(gm, "Lars").locator("input")).to_be_focused()
