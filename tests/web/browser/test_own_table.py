"""A GM brings their own game, gods and spreadsheet, with the manual shut."""

from playwright.sync_api import expect

from tests.web.browser.hands import PHONE, button, dialog, fill, member, menu, press
from tests.web.browser.test_access import audit


def test_a_milestone_table_makes_its_own_gods_and_levels_up(sit, divine):
    divine("new test --game 5e --milestones --gods none")
    divine("add Bree --level 2 --hp 12 --god Tymora")
    gm = sit(device=PHONE)
    form = dialog(gm)
    menu(gm, "Gods")
    expect(button(form, "Add the first god")).to_be_visible()
    press(form, "Make Tymora")
    form.locator("[name=like]").select_option("luck")
    expect(form.locator(".chance")).to_contain_text("25%")
    fill(form, target=11)
    expect(form.locator(".chance")).to_contain_text("50%")
    audit(gm, "a god")
    press(form, "Add the god")
    expect(form.locator("tbody tr")).to_contain_text("50%")
    audit(gm, "the gods")
    tymora = divine("gods Tymora")["god"]
    assert (tymora["target"], tymora["conditions"]) == (11, 14) and tymora["worthy"]

    press(form, "Chart their odds")
    help = gm.locator(".chart tr", has_text="Tymora").locator("td").first
    gm.locator("[name=ceremony][value='1']").check()
    expect(help).to_have_text("55%")
    audit(gm, "the chart")
    press(form, "Close")

    press(gm, "Level up")
    expect(member(gm, "Bree")).to_contain_text("level 3")
    menu(gm, "Gods")
    press(form, "Tymora")
    press(form, "Remove Tymora")
    expect(button(form, "Add the first god")).to_be_visible()


def test_xp_by_level_and_a_characters_numbers(sit, party):
    party("edit Lars --xp 15000 --favor 60")
    gm = sit()
    form = dialog(gm)
    press(gm, "Add a character")
    fill(form, who="Squire")
    form.locator("[name=npc]").select_option("undevoted")
    press(form, "Add, then another")
    fill(form, who="Tam")
    press(form, "Add")
    assert (party.sheet("Squire", "hidden"), party.sheet("Tam", "hidden")) == (True, False)

    for who, answer, points in (("Tam", "Corrected", 1), ("Rannos", "Gained", 5)):
        press(member(gm, who), who)
        fill(form, level=9)
        press(form, "Save")
        assert party.sheet(who, "level") == 1
        form.get_by_label(answer).check()
        press(form, "Save")
        assert party.sheet(who, "points") == points
    press(member(gm, "Lars"), "Lars")
    fill(form, xp="+300", favor="+5", temp_hp=7, reason="Rebuilt the shrine")
    press(form, "Save")
    for shown in ("15,300 XP", "Favor 65%", "+7 temp"):
        expect(member(gm, "Lars")).to_contain_text(shown)

    menu(gm, "End encounter")
    fill(form, each=300)
    form.get_by_label("Absent: Tam").check()
    form.get_by_label("Own XP for Davion").fill("1,050")
    form.locator("summary").press("Enter")
    form.get_by_label("Own XP for Squire").fill("150")
    shares = ["Rannos +300 XP", "Lars +300 XP", "Davion +1,050 XP", "Squire +150 XP"]
    expect(form.locator(".preview li")).to_have_text(shares)
    press(form, "End it")
    assert [party.sheet(who, "xp") for who in ("Davion", "Squire", "Tam")] == [1050, 150, 0]


def test_an_import_is_checked_first_and_a_corrected_file_goes_in(sit, party, tmp_path):
    gm, sheet = sit(), tmp_path / "party.csv"
    form = dialog(gm)

    def choose(text):
        sheet.write_text(text)
        with gm.expect_file_chooser() as picker:
            form.locator("[type=file]").press("Space")
        picker.value.set_files(sheet)

    menu(gm, "Files")
    press(form, "Import a party")
    choose("Name,Level\nLars,six\n")
    expect(form.locator(".refusal")).to_contain_text("six")
    choose("Name,Level,Hair\nLars,6,grey\nMule,1,brown\nAsh,2,red\n")
    expect(form.locator(".read li").first).to_contain_text("Level 5 → 6")
    expect(form).to_contain_text("ignored Hair")
    audit(gm, "what was read")
    form.get_by_label("Mule").uncheck()
    press(form, "Preview")
    expect(form.get_by_label("Mule")).not_to_be_checked()
    assert party.sheet("Lars", "level") == 5
    press(form, "Import a party")
    expect(form).to_contain_text("The party is in")
    levels = {each["name"]: each["level"] for each in party("status")["characters"]}
    assert levels == {"Rannos": 1, "Lars": 6, "Davion": 2, "Ash": 2}


def test_a_gods_form_left_open_keeps_what_another_device_changed(sit, party):
    gm = sit()
    menu(gm, "Gods")
    press(dialog(gm), "Peoni")
    party("god Peoni --target 12")
    fill(dialog(gm), concerns="Bees")
    press(dialog(gm), "Save")
    peoni = party("gods Peoni")["god"]
    assert (peoni["target"], peoni["concerns"]) == (12, "Bees")
