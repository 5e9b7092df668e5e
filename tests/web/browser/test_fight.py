"""Fights, played by the route that the page suggests first."""

from playwright.sync_api import expect

from tests.web.browser.hands import ATTACK, LAPTOP, TABLET, button, dialog, fill, member, press
from tests.web.browser.test_access import audit

AVRAE = "**To Hit**: 2d20kh1 (~~4~~, 13) + 7 = `20`\n**DEX Save**: 1d20 (6) + 2 = `8`"


def test_saves_keep_their_dc_until_their_damage_is_dealt(sit, party):
    gm = sit()
    box = gm.locator(".rollbox")
    box.get_by_label("Save").check()
    box.get_by_label("At the same moment").check()
    fill(box, who="Rannos", expression="d20+3", vs=15, dice=4)
    press(box, "Roll")
    fill(box, who="Lars", dice=14)
    press(box, "Roll")
    expect(gm.locator(".open .result")).to_have_text(["7 a failure", "17 a success"])
    press(gm, "Damage them all")
    fill(dialog(gm), damage=18)
    press(dialog(gm), "Deal it")
    expect(box.locator("[name=vs]")).to_have_value("")
    expect(box.get_by_label("At the same moment")).not_to_be_checked()
    party("reroll Lars --roll 1 --dice 19")
    assert [party.sheet(who, "hp") for who in ("Rannos", "Lars")] == [11, 21]


def test_rolled_damage_is_one_key_from_being_dealt_and_one_press_from_being_halved(sit, party):
    party("roll Rannos d20 --kind save --vs 15 --dice 4")
    gm = sit()
    box = gm.locator(".rollbox")
    box.get_by_label("Damage").check()
    fill(box, who="Lars", expression="2d8+7", target="Ogre", dice="1,1")
    press(box, "Roll")
    expect(gm.locator("#toast")).to_contain_text("on Ogre: 9")
    expect(gm.locator("#toast")).not_to_contain_text("No hp")
    fill(box, who="Ogre", target="rannos", dice="4,4")
    press(box, "Roll")
    expect(gm.locator("#toast")).to_contain_text("No hp are lost yet")
    assert party.sheet("Rannos", "hp") == 20
    gm.keyboard.press("Enter")
    expect(member(gm, "Rannos")).to_contain_text("5/20 hp")
    press(gm, "Spend a point: Rannos")
    expect(dialog(gm).locator(".stakes")).to_contain_text("the GM says how much Rannos takes")
    fill(dialog(gm), dice=18)
    press(dialog(gm), "Spend the point")
    press(dialog(gm), "7 damage")
    expect(gm.locator(".prompt")).to_have_count(0)
    assert party.sheet("Rannos", "hp") == 13


def test_a_fireball_is_one_form(sit, party):
    party("add Mira")
    gm = sit(device=TABLET)
    press(gm, "Area damage")
    fill(dialog(gm), damage=11, vs=15)
    for who, modifier, face in (
        ("Rannos", "4 adv", "2, 11"),
        ("Lars", "-1", "15"),
        ("Mira", "d4+9", "5"),
    ):
        dialog(gm).get_by_label(f"Save modifier for {who}").fill(modifier)
        dialog(gm).get_by_label(f"Real die for {who}").fill(face)
    audit(gm, "area damage")
    press(dialog(gm), "Roll and deal it")
    expect(dialog(gm).locator(".on-paper > *")).to_have_text(
        ["Mira", "made", "5", "take it off on paper"]
    )
    assert [party.sheet(who, "hp") for who in ("Rannos", "Lars", "Davion")] == [15, 19, 9]


def test_a_pasted_message_lets_the_player_pick_the_roll_and_the_die(sit, party):
    party("edit Lars --points 2")
    lars = sit("Lars")
    press(lars, "Spend a point")
    expect(dialog(lars).locator(".price")).to_be_in_viewport(ratio=1)
    dialog(lars).get_by_text("Give the old roll").click()
    dialog(lars).locator("[name=was]").focus()
    lars.keyboard.insert_text(AVRAE)
    dialog(lars).get_by_label("To Hit").check()
    dialog(lars).get_by_label("the 4").check()
    fill(dialog(lars), dice=18)
    audit(lars, "a pasted roll")

    # Somebody else gets there first, so what was typed is kept but the spend must be confirmed.
    party("reroll Rannos --paper")
    expect(dialog(lars)).to_contain_text("rerolled by Rannos")
    press(dialog(lars), "Spend the point")
    assert party.sheet("Lars", "points") == 2
    dialog(lars).get_by_label("Spend a point even so").check()
    press(dialog(lars), "Spend the point")
    expect(lars.get_by_role("alertdialog")).to_contain_text("Rannos has just rerolled on paper")
    press(lars, "Go on anyway")
    expect(dialog(lars).locator(".rerolled")).to_contain_text("To Hit")
    expect(dialog(lars).locator(".outcome")).to_have_text("Total 25")


def test_a_second_friend_is_told_why_and_the_gm_can_let_them_help(sit, party):
    party(ATTACK, "damage Rannos 32", "reroll Lars --dice 17")
    gm, davion = sit(device=LAPTOP), sit("Davion")
    expect(davion.locator(".prompt")).to_contain_text("nobody else may counter it")
    expect(button(davion, "Reroll")).to_have_count(0)
    press(gm.locator(".prompt"), "Allow allies")
    press(davion, "Reroll Ogre’s attack")
    expect(dialog(davion)).to_contain_text("Rannos lives: 20/20 hp")
    fill(dialog(davion), dice=2)
    press(dialog(davion), "Spend the point")
    expect(member(gm, "Rannos")).to_contain_text("20/20 hp")


def test_in_a_large_party_what_is_urgent_comes_into_view(sit, party):
    party(*(f"add Mira{n} --hp 9" for n in range(7)))
    names = ["Davion", "Lars", "Rannos", *(f"Mira{n}" for n in range(7))]
    party("area 1 --vs 15 " + " ".join(f"--save {who}=2" for who in names))
    gm, lars = sit(), sit("Lars")
    expect(lars.locator(".open h3").first).to_have_text("Lars’s paper save")
    press(gm, "Spend a point: Mira2")
    expect(dialog(gm).locator("h2")).to_have_text("Reroll Mira2’s paper save")
    press(dialog(gm), "Not now")
    gm.locator(".entry").last.scroll_into_view_if_needed()
    party("damage Mira6 10 --loose")
    expect(gm.locator(".prompt.dying")).to_be_in_viewport(ratio=0.9)
    party("damage Rannos 40 --roll 3")
    expect(gm.locator(".killed")).to_be_in_viewport(ratio=0.9)
    expect(lars.locator("button.spend").first).to_contain_text("Reroll Rannos’s paper save")
    press(gm.locator(".killed"), "Someone else")
    press(dialog(gm), "Mira3")
    expect(dialog(gm).locator(".price")).to_contain_text("It costs Mira3 1 point")
    fill(dialog(gm), dice=19)
    press(dialog(gm), "Spend the point")
    assert party.sheet("Mira3", "points") == 0


def test_a_paper_reroll_asks_whom_it_harmed_and_keeps_the_die_from_its_modifier(sit, party):
    party("damage Rannos 32")
    gm = sit()
    form = dialog(gm)
    press(gm, "Spend a point: Lars")
    expect(form.locator(":checked")).to_have_count(0)
    form.get_by_text("Give the old roll").click()
    fill(form, was=11, vs=16, dice=12)
    for answer in (
        form.get_by_label("It harmed Rannos").check,
        form.get_by_label("An attack").check,
        lambda: form.get_by_label("Its modifier").fill("8"),
    ):
        press(form, "Spend the point")
        assert party.sheet("Lars", "points") == 1
        answer()
    expect(form.locator(".result")).to_have_text("19 a hit")
    expect(form.locator(".stakes")).to_contain_text("Rannos lives")
    press(form, "Spend the point")
    expect(form.locator(".outcome")).to_have_text("Total 20, a hit")
    assert party.sheet("Rannos", "state") == "dead"


def test_a_second_blow_is_asked_about_before_it_joins_a_roll(sit, party):
    party(ATTACK, "damage Rannos 4")
    gm = sit()
    fill(member(gm, "Rannos"), expression=9)
    press(gm, "Hurt Rannos")
    answers = gm.get_by_role("alertdialog").locator(".choices button")
    expect(answers).to_have_count(2)
    assert party.sheet("Rannos", "hp") == 16
    answers.last.press("Enter")
    expect(member(gm, "Rannos")).to_contain_text("7/20 hp")
    party("reroll Lars --dice 2")
    assert party.sheet("Rannos", "hp") == 11


def test_an_undecided_life_is_asked_about_before_the_encounter_ends_and_it_ends_once(sit, party):
    party("roll Rannos d20 --kind save --vs 15 --dice 4", "damage Rannos 64")
    party("reroll Rannos --dice 19", "roll Ogre d20")
    gm, other, rannos = sit(), sit(), sit("Rannos")
    for sheet in (member(gm, "Rannos"), rannos.locator(".hero")):
        expect(sheet).to_contain_text("undecided")
        expect(sheet).not_to_contain_text("hp")
    expect(rannos.locator(".prompt")).to_contain_text("waits for the GM")
    press(gm, "End encounter")
    press(dialog(gm), "32 damage")
    expect(rannos.locator(".hero")).to_contain_text("dead")
    press(other, "End encounter")
    for page in (gm, other):
        fill(dialog(page), xp=900)
    press(dialog(gm), "End it")
    expect(dialog(other).locator(".preview")).to_contain_text("encounter has been ended")
    press(dialog(other), "End it")
    expect(dialog(other).locator(".answer")).to_contain_text("encounter has been ended")
    expect(dialog(other).locator(".refusal")).to_have_count(1)
    expect(dialog(other).locator(".preview")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert [party.sheet(who, "xp") for who in ("Rannos", "Lars")] == [0, 300]
