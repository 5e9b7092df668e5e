"""What every press has, whichever part draws its button."""

from playwright.sync_api import expect

from tests.web.browser.hands import ATTACK, button, dialog, fill, menu, press
from tests.web.test_screens import next_week


def command(gm, name):
    menu(gm, "All commands")
    dialog(gm).locator(f"[data-command='{name}']").press("Enter")
    expect(dialog(gm).locator("h2")).not_to_have_text("All commands")
    return dialog(gm)


def draw(page, html):
    """Markup such as a part might draw."""
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", html)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_press_that_would_close_a_killing_blow_asks_first(sit, party):
    party(ATTACK, "damage Rannos 32")
    gm = sit()
    form, question = command(gm, "roll"), gm.get_by_role("alertdialog")
    fill(form, who="Lars", expression="d20")
    press(form, "Roll")
    expect(question).to_contain_text("killed Rannos")
    gm.keyboard.press("Enter")
    expect(question).to_be_hidden()
    expect(form.locator("[name=who]")).to_have_value("Lars")
    assert party("status")["prompts"]
    press(form, "Roll")
    button(question, "Go on anyway").click()
    expect(form).to_be_hidden()
    assert [each["who"] for each in party("status")["open_rolls"]] == ["Lars"]


def test_going_on_anyway_asks_again_if_another_life_has_come_to_hang_on_it(sit, party):
    saves = [
        f"roll {who} d20 --kind save --vs 15 --dice 2 --together" for who in ("Rannos", "Lars")
    ]
    party(*saves, "slay Rannos")
    gm = sit()
    form, question = command(gm, "roll"), gm.get_by_role("alertdialog")
    fill(form, who="Ogre", expression="d20")
    press(form, "Roll")
    expect(question).to_contain_text("Rannos")
    party("slay Lars")
    button(question, "Go on anyway").click()
    expect(question).to_contain_text("Lars")
    assert len(party("status")["open_rolls"]) == 2
    button(question, "Go on anyway").click()
    expect(form).to_be_hidden()
    assert [each["who"] for each in party("status")["open_rolls"]] == ["Ogre"]


def test_a_form_of_changes_overwrites_nothing_else(sit, party):
    gm = sit()
    draw(
        gm,
        """<form id=stale method=post data-changes action="/table/test/do/edit">
        <input type=hidden name=who value=Lars><input name=hp value=30><input name=xp value=0>
        <select name=god><option>Peoni</select><button>Keep</button></form>""",
    )
    party("damage Lars 4", "edit Lars --god Siem")
    fill(gm.locator("#stale"), xp=50)
    press(gm, "Keep")
    assert party.sheet("Lars", "hp", "god", "xp") == (26, "Siem", 50)


def test_forms_offer_lists_and_only_what_the_table_uses(sit, party):
    party("end-encounter Ogres", "pray Lars --to Ilvir --plea Rain --dice 1,20")
    gm = sit()
    form = command(gm, "counter")
    expect(form.locator("select[name=prayer]")).to_contain_text("Lars to Ilvir, unanswered: Rain")
    gm.keyboard.press("Escape")
    party("set prayers off")
    menu(gm, "All commands")
    expect(dialog(gm).locator("[data-command=grant]")).to_be_visible()
    expect(dialog(gm).locator("[data-command=pray]")).to_have_count(0)


SPEND = """<button id=gold class=spend form=press formaction="/table/test/do/grant?who=Lars"
>Gold</button>"""


def test_a_click_on_the_toast_presses_nothing(sit, party):
    gm = sit()
    draw(gm, SPEND)
    fill(command(gm, "grant"), who="Davion")
    gm.keyboard.press("Enter")
    expect(gm.locator("#toast")).to_contain_text("Davion")
    x, y = centre(gm.locator("#toast"))
    gm.evaluate(
        "([x, y]) => gold.style.cssText = `position: fixed; left: ${x - 20}px; top: ${y - 15}px`",
        [x, y],
    )
    gm.mouse.dblclick(x, y)
    expect(gm.locator("#toast")).to_be_empty()
    gm.wait_for_timeout(600)
    assert party.sheet("Lars", "points") == 1
    gm.mouse.click(x, y)
    expect(gm.locator("#toast")).to_contain_text("Lars")


def test_a_button_that_has_just_come_under_a_finger_does_not_spend(sit, party):
    gm = sit()
    # The click must follow the news at once, however slow the machine.
    gm.evaluate("""document.addEventListener("news", () => document
        .querySelector("button.spend:not([type=button])")
        ?.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1})))""")
    party("edit Rannos --hp 1", ATTACK, "damage Rannos 32")
    expect(gm.locator("#toast")).to_contain_text("only just")
    assert [party.sheet(each, "points") for each in ("Rannos", "Lars", "Davion")] == [1, 1, 1]


def test_what_is_urgent_comes_into_view_after_typing(sit, party):
    gm = sit(device={"viewport": {"width": 700, "height": 400}})
    gm.locator("input[name=expression]:visible").first.fill("3")
    gm.evaluate("scrollTo(0, 9999)")
    party(ATTACK, "damage Rannos 32")
    expect(gm.locator(".prompt, [data-urgent]").first).to_be_in_viewport()


def test_a_corrected_file_can_be_sent_after_a_refusal(sit, party, tmp_path):
    gm, sheet = sit(), tmp_path / "party.csv"
    draw(
        gm,
        """<form id=upload method=post action="/table/test/do/import"><input type=file name=files>
        <div class=answer></div><button>Send it</button></form>""",
    )
    sheet.write_text("Name,Level\nMira,high\n")
    gm.locator("#upload input").set_input_files(sheet)
    press(gm, "Send it")
    expect(gm.locator("#upload .refusal")).to_contain_text("high")
    sheet.write_text("Name,Level\nMira,3\n")
    with gm.expect_file_chooser() as chooser:
        press(gm, "Send it")
    expect(gm.locator("#upload")).to_contain_text("party.csv has changed")
    chooser.value.set_files(sheet)
    press(gm, "Send it")
    assert party.sheet("Mira", "level") == 3


def test_a_press_before_the_scripts_have_loaded_is_not_lost_in_silence(sit, party):
    gm, held = sit(), []
    gm.route("**/press.js", lambda route: held.append(route))
    gm.reload(wait_until="commit")
    button(gm, "Undo").click()
    expect(gm.get_by_role("alert")).to_contain_text("did nothing")
    held[0].continue_()
    press(gm, "Spend a point: Lars")
    expect(dialog(gm)).to_be_visible()
    expect(gm.locator("#loading")).to_be_hidden()
    assert party.sheet("Davion", "hp") == 9


def test_an_open_log_follows_the_table_and_a_reply_is_shown_whole(sit, party):
    party("add Mira")
    gm = sit()
    press(gm, "Older")
    party("grant Lars")
    expect(dialog(gm).locator(".entry").first).to_contain_text("Lars")
    gm.keyboard.press("Escape")
    press(gm, "Spend a point: Mira")
    press(dialog(gm), "Stabilise Mira")
    dialog(gm).get_by_label("How far below 0 hp?").fill("-9")
    press(dialog(gm), "Spend the point")
    expect(dialog(gm)).to_contain_text("stable at −9 hp", use_inner_text=True)
    expect(dialog(gm).locator(".ceremony")).to_contain_text("Mira calls on")


def test_a_form_asks_if_another_screen_has_done_the_same_but_not_for_its_own(sit, party):
    party("date 1 Nuzyael 720")
    gm = sit()
    press(gm, "Grant a point")
    fill(dialog(gm), who="Lars")
    party("grant Lars")
    expect(gm.locator("#undo-takes")).to_contain_text("Lars")
    press(dialog(gm), "Grant")
    expect(gm.get_by_role("alertdialog")).to_contain_text("on another screen: Lars")
    gm.route("**/test/live*", lambda route: route.abort())
    gm.reload()
    press(gm, "+1 day")
    press(gm, "+1 day")
    assert party("date")["date"]["text"].startswith("3 Nuzyael")


def test_a_phone_that_comes_back_a_week_later_is_told_of_last_time(sit, party):
    party("reroll Lars --paper")
    phone = sit("Lars")
    with next_week():
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(phone.locator("#recap")).to_contain_text("Lars spent a point")


def test_a_phone_left_open_all_week_is_told_of_last_time_too(sit, party):
    party("reroll Lars --paper")
    phone = sit("Lars")
    with next_week():
        phone.evaluate("() => { const later = Date.now() + 7 * 864e5; Date.now = () => later; }")
        party("grant Lars")
        expect(phone.locator("#recap")).to_contain_text("Lars spent a point")
