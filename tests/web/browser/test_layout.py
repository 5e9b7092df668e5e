"""What is in sight, at each size."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import ATTACK, LAPTOP, PHONE, TABLET, button, fill, member, press
from tests.web.browser.test_access import audit

CONTROLS = ":is(a, button, input, select, textarea, summary):visible"
# A word that is broken across lines has a box on each.
BROKEN_WORDS = """(names) => names.flatMap((name) => {
    const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode();
    return [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String);
})"""


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def test_a_paper_table_sees_its_party_and_gets_the_fight_tools_when_it_asks(sit, divine):
    divine("new test", *(f"add {name}" for name in "ABCDEF"))
    gm = sit()
    assert gm.locator(CONTROLS).count() <= 30
    expect(gm.locator("input:visible")).to_have_count(0)
    for shown in (True, False):
        press(gm, "Fight tools")
        gm.reload()
        expect(button(gm, "Fight tools")).to_have_attribute("aria-expanded", str(shown).lower())
        expect(gm.locator(".rollbox")).to_be_visible(visible=shown)

    small = sit(device=phone(390, 844))
    divine("reroll A --paper")
    expect(button(small, "End encounter")).to_be_in_viewport(ratio=1)
    expect(button(small, "Pray: C")).to_be_in_viewport(ratio=1)
    divine("edit B --max-hp 9 --hp 9")
    expect(small.locator(".rollbox")).to_be_visible()
    expect(gm.locator(".rollbox")).to_be_hidden()


@pytest.mark.parametrize("size", [(390, 844), (1024, 768)], ids=["phone", "tablet on its side"])
def test_a_small_screen_keeps_three_characters_in_sight_whatever_waits(sit, party, size):
    party("plead Lars --to Peoni --plea Help", "plead Davion --to Ilvir --plea Mercy")
    party("owe Lars --text 'Guard the pilgrims on the long road, and bring them home again'")
    party("pray Rannos --to Larani --dice 20,20", ATTACK, "damage Rannos 32")
    gm = sit(device=phone(*size))
    expect(gm.locator(".killed")).to_be_in_viewport(ratio=0.99)
    for name in ("Spend a point: Davion", "Pray: Davion"):
        expect(button(gm, name)).to_be_in_viewport(ratio=1)
    button(gm, "End encounter").focus()
    expect(button(gm, "End encounter")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    "device", [LAPTOP, TABLET, phone(320, 640)], ids=["laptop", "tablet", "small phone"]
)
def test_in_a_party_of_ten_a_killing_blow_and_its_rescue_are_in_sight(sit, party, device):
    for name in ("Arabella", "Bartholomew", "Clementine", "Eustace", "Fenella", "Gerard", "Hester"):
        party(f"add '{name} Featherstonehaugh' --hp 112 --level 12 --god Larani")
        party(f"edit {name} --xp 66000")
    party(ATTACK)
    gm, lars = sit(device=device), sit("Lars", phone(320, 640))
    box = gm.get_by_label("Damage or healing for Hester")
    box.fill("12d6+3")
    assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    if device is LAPTOP:
        expect(gm.locator(".member").last).to_be_in_viewport(ratio=0.9)
    fill(member(gm, "Rannos"), expression=32)
    button(gm, "Hurt Rannos").click()
    expect(gm.locator("#toast")).to_contain_text("32 damage")
    for shown in (gm.locator(".killed"), button(gm, "Undo"), button(lars, "Reroll Ogre’s")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    blow, toast = (gm.locator(part).bounding_box() for part in (".killed", "#toast"))
    assert toast["y"] >= blow["y"] + blow["height"]
    for page, names in ((gm, ".member h3 button"), (lars, ".company b")):
        assert page.locator(names).evaluate_all(BROKEN_WORDS) == []
    audit(gm, "long names")
    audit(lars, "long names")
