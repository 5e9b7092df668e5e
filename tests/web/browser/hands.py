"""What someone at a page has, and does."""

import re

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
ATTACK = "roll Ogre d20+8 --kind attack --vs 18 --target Rannos --dice 15"


def button(place, name):
    return place.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def press(place, name):
    """By keyboard, which is never taken for the second half of a double tap."""
    wanted = button(place, name).last
    # A page shows its buttons before its scripts have run. And news can outrun the answer to the
    # last press, whose dialog would then take this one.
    ready = wanted.page.locator(".loaded > body:not(.waiting) button")
    wanted.and_(ready).press("Enter")
    expect(wanted.page.locator("body.waiting")).to_have_count(0)


def menu(page, name):
    press(page, "Menu")
    press(dialog(page), name)


def dialog(page):
    return page.get_by_role("dialog")


def fill(place, **values):
    for name, value in values.items():
        place.locator(f"[name={name}]").fill(str(value))


def member(gm, name):
    return gm.locator(".member", has_text=name)
