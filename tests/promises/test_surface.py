"""Programs keep working: no line of surface.txt may ever be removed."""

from scripts import surface


def test_all_that_was_promised_is_still_offered():
    now = surface.offered()
    assert sorted(line for line in surface.pinned() if not surface.still_true(line, now)) == []


def test_every_field_that_the_manual_names_is_in_its_reply():
    named = list(surface.documented_fields())
    assert ("import", "rows.changes.old") in named
    assert [field for field in named if not surface.replies_with(*field)] == []
    assert not surface.replies_with("roll", "roll.luck")


def test_an_option_may_only_widen():
    assert surface.still_true("command x needs ['a', 'b']", {"command x needs ['a']"})
    assert not surface.still_true("command x needs ['a']", {"command x needs ['a', 'b']"})
    assert not surface.still_true("command x needs []", {"command xy needs []"})
    assert surface.still_true("command x --n is number", {"command x --n is change"})
    assert not surface.still_true("command x --n is change", {"command x --n is number"})


def test_all_that_is_offered_has_been_promised_on_purpose():
    assert sorted(surface.offered() - surface.pinned()) == [], "if it is meant, run: make pin"
