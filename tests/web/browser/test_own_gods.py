"""The forms that read a table, and the one for a god, store what they showed."""

from playwright.sync_api import expect

from tests.web.browser.hands import button, dialog, fill, menu, press
from tests.web.browser.test_access import audit


def test_a_pasted_table_is_shown_first_and_a_god_is_saved_as_previewed(sit, divine):
    divine("new test --gods none")
    gm = sit()
    form = dialog(gm)
    press(gm, "Load gods")
    box = form.get_by_label("Paste your setting’s table")
    box.fill("Deity\tDomains\nVeyra, goddess of luck\tLuck\n")
    press(form, "Preview")
    expect(form.locator("tbody tr")).to_contain_text("Luck")
    box.fill("Deity\tDomains\nVeyra, goddess of luck\tLuck\nTharn\tWar\n")
    expect(button(form, "Load gods")).to_have_count(0)
    press(form, "Preview")
    expect(form.locator("tbody tr")).to_have_count(2)
    audit(gm, "the gods to be")
    assert divine("gods")["gods"] == []
    press(form, "Load gods")
    press(form, "See the gods")

    press(form, "Veyra")
    expect(form.locator("[name=like]")).not_to_contain_text("Peoni")
    form.locator("[name=like]").select_option("sea")
    fill(form, target=16, retribution=4, new_name="Vayra")
    form.locator("summary").press("Enter")
    form.get_by_role("checkbox", name="Tharn").check()
    expect(form.locator(".preview")).to_contain_text("Opposed to")
    expect(form.locator(".preview")).to_contain_text("Needs 16")
    press(form, "Save")
    god = divine("gods Vayra")["god"]
    assert (god["target"], god["retribution"], god["opponents"]) == (16, 4, ["Tharn"])
    assert god["concerns"].startswith("Tides") and god["worthy"]


def test_rows_that_stop_an_import_are_left_out(sit, party, tmp_path):
    gm, sheet = sit(), tmp_path / "party.csv"
    sheet.write_text("Name,Level,HP\nHorse,CR 1/2,19\nDog,CR 1/3,6\nAsh,2,9\n")
    form = dialog(gm)
    menu(gm, "Files")
    press(form, "Import a party")
    form.locator("[type=file]").set_input_files(sheet)
    expect(form.locator(".refusal")).to_contain_text("CR 1/2")
    form.locator("summary").press("Enter")
    form.get_by_label("Its name in the file").fill("Horse\nDog")
    press(form, "Preview")
    press(form, "Import a party")
    expect(form.locator(".badge")).to_have_text(["left out", "left out", "new"])
    assert party.sheet("Ash", "level") == 2
