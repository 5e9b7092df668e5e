"""Programs keep working: no line of surface.txt may ever be removed."""

from scripts import surface


def test_all_that_was_promised_is_still_offered():
    assert sorted(surface.pinned() - surface.offered()) == []


def test_all_that_is_offered_has_been_promised_on_purpose():
    assert sorted(surface.offered() - surface.pinned()) == [], "if it is meant, run: make pin"
