"""What the pages draw of game time, debts and standing, and what they keep from a phone."""

import html
import re

import pytest

from divine_intervention import Campaign

BASE = "/table/test"


def text(answer):
    words = re.sub(r"<[^>]+>", " ", answer.raise_for_status().text)
    return " ".join(html.unescape(words).split())


def test_a_table_with_no_date_sees_only_the_way_to_start(gm, lars, party):
    party("owe Lars --text Bread --due 'in 3 days' --reveal")
    assert "/dialog/date" in gm.get(f"{BASE}/dialog/menu").text
    for caller in (gm, lars):
        assert not re.search('id="today"|days left|/do/date', caller.get(BASE).text)


def test_debts_are_nearest_first_by_what_each_seat_may_see(gm, lars, party):
    party("date '1 Nolus 720'", "owe Lars --text Far --due 'in 9 days' --reveal")
    party("owe Lars --text Near --due tomorrow", "owe Lars --text Never --reveal")
    for caller, order in ((gm, "21"), (lars, "132")):
        assert re.findall(r'id="debt-(\d)"', caller.get(BASE).text) == list(order)
    phone = text(lars.get(BASE))
    assert "9 days left" in phone and "1 day left" not in phone and "Near" not in phone


@pytest.mark.parametrize(
    ("due", "reads"),
    [
        ("within 3 days", "(due 4 Nolus 720 TR)"),
        ("by tomorrow", "(due 2 Nolus 720 TR)"),
        ("before the new moon", "(due before the new moon, 30 Nolus 720 TR)"),
        ("when he has mourned a year", "(due when he has mourned a year)"),
    ],
)
def test_a_span_reads_as_the_day_that_it_came_to(party, due, reads):
    debt = party("date '1 Nolus 720'", f"owe Lars --text Bread --due '{due}'")["debt"]
    assert debt["sentence"].endswith(reads) and debt["due"] == due


def test_a_dead_debtors_overdue_debt_is_brought_up_once(gm, party):
    party("date '1 Nolus 720'", "owe Lars --text Bread --due tomorrow", "date '+2 days'")
    (reminder,) = party("slay Lars", "status")["reminders"]
    assert (reminder["kind"], reminder["offers"][-1]["kind"]) == ("death", "more_time")
    assert "Lars died owing Lars owes Peoni a vow: Bread" in text(gm.get(BASE))


def test_a_table_of_points_alone_has_its_debts(gm, lars, party):
    party("set prayers off")
    assert "Debts to the gods" not in text(gm.get(BASE))
    party("set xp off", "reroll Lars --paper")
    for caller in (gm, lars):
        assert 'id="debt-1"' in caller.get(BASE).text
    assert "The price of an encounter’s points. Opened on" in text(
        gm.get(f"{BASE}/dialog/debt?id=1")
    )


def test_a_settled_debt_never_reads_as_owing(gm, party):
    party("owe Lars --text Bread", "debt 1 --settle forgiven")
    assert "debt to Peoni was forgiven" in text(gm.get(f"{BASE}/dialog/debt?id=1"))
    for dialog in ("ledger", "standing?who=Lars"):
        assert "Forgiven: Lars owed Peoni a vow" in text(gm.get(f"{BASE}/dialog/{dialog}"))


def test_a_servant_is_judged_with_the_past_and_relics_of_its_master(gm, party):
    party("owe Lars --to Morgath --text Bones", "owe Lars --to Peoni --text Bread")
    party("artifact Skull --god Morgath --bearer Lars")
    shown = text(gm.get(f"{BASE}/dialog/prayer-odds?who=Lars&to=Klyss"))
    assert "Bones" in shown and "Carries Skull" in shown and "Bread" not in shown
    party("artifact Skull --relic")
    for god, counted in (("Morgath", True), ("Peoni", False)):
        odds = text(gm.get(f"{BASE}/dialog/prayer-odds?who=Lars&to={god}"))
        assert ("relic +2. They bear Skull" in odds) == counted


def test_no_secret_reaches_a_phone(gm, lars, party):
    party("add Xerxes --npc devout --hidden --god Naveh", "plead Xerxes --plea xyzzy")
    party("pray Lars --to Morgath --plea xyzzy --for xyzzy --pledge xyzzy --secret --dice 19,1")
    party("note xyzzy --prayer 1", "owe Lars --prayer 1", "pray Xerxes --plea xyzzy --dice 19,1")
    party("edit Lars --favor 40 --reason xyzzy", "owe Lars --text xyzzy")
    assert text(gm.get(f"{BASE}/dialog/standing?who=Lars")).count("xyzzy") == 6
    for path in ("", "/dialog/standing", "/dialog/prayer-odds?who=Lars&to=Peoni", "/dialog/date"):
        page = lars.get(BASE + path).raise_for_status().text
        assert not re.search('xyzzy|Xerxes|Morgath|class="ceremony', page), path
    for dialog in ("standing?who=Xerxes", "due", "more-time?id=1", "owe", "prayer"):
        assert lars.get(f"{BASE}/dialog/{dialog}").is_client_error, dialog


def test_a_god_who_is_not_made_yet_is_offered(site, gm, party):
    party("add Tam --god Tymora")
    assert "/dialog/god?name=Tymora" in gm.get(f"{BASE}/dialog/prayer-odds?who=Tam").text
    party("new bare --gods none", "add Tam --god Tymora")
    form = site.seat(campaign="bare").get("/table/bare/dialog/prayer").text
    assert "No god to pray to yet" in form and "/dialog/god?name=Tymora" in form
    plea = site.seat("Tam", "bare").get("/table/bare/dialog/plea")
    assert "Ask the GM to make Tymora" in text(plea)


def test_a_prayer_can_be_picked_to_counter_however_long_ago_it_was(gm, party):
    party("pray Davion --plea 'Save us' --dice 20,20")
    with Campaign("test") as campaign:
        for _ in range(501):
            campaign.run("note", text="Rain")
    assert "Davion to Ilvir, granted: Save us" in text(gm.get(f"{BASE}/dialog/counter"))
