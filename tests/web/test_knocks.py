"""The table's code: what it shows, whom it seats, and a flood of knocks."""

import re

import httpx
import pytest

from divine_intervention.rules.refusals import Refusal
from divine_intervention.web.seats.knocks import (
    KNOCK_LASTS,
    KNOCKS_AT_ONCE,
    MOST_WAITING,
    SENT_FOR,
    SHOWN_FOR,
    Knocks,
    Visitor,
)

ONLINE = {"Host": "table.example", "X-Forwarded-Proto": "https"}


def players(gm, campaign="test"):
    return gm.get(f"/table/{campaign}/dialog/players", headers=ONLINE).raise_for_status().text


def code(gm):
    return re.search(r"https://table.example<wbr><span>(/t/\w+)<", players(gm))[1]


def knock(phone, path, who):
    """The page where the phone waits."""
    answer = phone.post(path, params={"who": who}).raise_for_status()
    return re.search(r'data-go="([^"]+)"', answer.text)[1]


def word(page):
    return re.search(r'class="check-word">(\w+)<', page.text)[1]


def answer(gm, said, way):
    """The address of the GM's button for the knock with that word."""
    return re.search(rf'formaction="([^"]+/{way})" aria-label="[^"]*word {said}"', players(gm))[1]


def test_a_knock_seats_nobody_until_the_gm_lets_it_in(site, gm, lars, party):
    real, impostor, path = site.caller(), site.caller(), code(gm)
    pages = {phone: knock(phone, path, "Davion") for phone in (real, impostor)}
    words = {phone: word(phone.get(page)) for phone, page in pages.items()}
    assert words[real] != words[impostor]
    assert real.get("/table/test").status_code == 401 and not real.cookies

    let_in = answer(gm, words[real], "in")
    assert (real.post(let_in).status_code, lars.post(let_in).status_code) == (401, 403)
    assert [gm.post(let_in).status_code for _ in range(2)] == [200, 409]
    gm.post(answer(gm, words[impostor], "out")).raise_for_status()
    assert real.get(pages[real]).headers["location"] == "/table/test"
    assert real.get(f"{real.api}/status").json()["seat"]["who"] == "Davion"
    assert "Back to your seat" in real.get(path).text
    for page in pages.values():
        assert "has ended" in impostor.get(page).text
    assert not impostor.cookies
    assert [seat["who"] for seat in party("seats")["seats"]] == [None, "Lars", "Davion"]


def test_a_knock_reaches_the_gms_screen_and_no_players(site, gm, lars):
    phone, screen = site.caller(), gm.follow("/table/test/live")
    assert screen.next()["regions"]["knocks"] == ""
    before = lars.get("/table/test").text
    said = word(phone.get(knock(phone, code(gm), "Davion")))
    assert f"Let in Davion, with the word {said}" in screen.next()["regions"]["knocks"]
    assert lars.get("/table/test").text == before


def test_another_campaigns_gm_cannot_answer(site, gm, party):
    phone = site.caller()
    let_in = answer(gm, word(phone.get(knock(phone, code(gm), "Lars"))), "in")
    party("new other", "add Lars")
    other = site.seat(campaign="other")
    assert "check-word" not in players(other, "other")
    assert other.post(let_in.replace("/test/", "/other/")).status_code == 409


def test_a_visitor_learns_only_the_campaigns_name_and_its_pcs(site, gm, party):
    phone, path = site.caller(), code(gm)
    before = phone.get(path).text
    assert all(name in before for name in ("test", "Rannos", "Lars", "Davion"))
    party("add Priest --npc undevoted --no-hidden", "add Mira", "retire Mira", "damage Lars 50")
    assert phone.get(path.replace(path[3:], path[3:].upper())).status_code == 200
    assert phone.get(path).text == before
    refused = [phone.post(path, params={"who": who}) for who in ("Priest", "Mira", "Lar", "", "GM")]
    assert {(refusal.status_code, refusal.text) for refusal in refused} == {(422, refused[0].text)}
    assert "check-word" not in players(gm)


def test_one_who_retires_while_knocking_is_not_seated(site, gm, party):
    phone = site.caller()
    page = knock(phone, code(gm), "Lars")
    let_in = answer(gm, word(phone.get(page)), "in")
    party("retire Lars")
    assert "no longer in the party" in gm.post(let_in).text
    assert "has ended" in phone.get(page).text


def test_only_the_gm_shows_sends_or_ends_the_code(site, gm, lars):
    assert lars.get("/table/test/dialog/players").status_code == 403
    for verb in ("send", "end"):
        assert lars.post(f"/table/test/code/{verb}").status_code == 403
        assert site.caller().post(f"/table/test/code/{verb}").status_code == 401


def test_only_a_code_that_was_sent_outlasts_a_restart_until_it_is_ended(site, gm):
    phone, shown = site.caller(), code(gm)
    site.restart()
    assert phone.get(shown).status_code == 404
    sent = code(gm)
    gm.post("/table/test/code/send").raise_for_status()
    site.restart()
    page = knock(phone, sent, "Lars")
    gm.post("/table/test/code/end").raise_for_status()
    assert "has ended" in phone.get(page).text
    site.restart()
    assert phone.get(sent).text == phone.get("/t/nonsense").text
    assert code(gm) != sent


def test_visitors_behind_a_proxy_are_counted_apart(site, gm):
    path = code(gm)

    def knocks(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        return phone.post(path, params={"who": "Lars"}, headers=headers).status_code

    phone = site.caller()
    # What a visitor claims comes first, and the proxy adds what it saw. This is one household.
    flood = [knocks(f"192.0.2.{n}, 2001:db8::{n}") for n in range(KNOCKS_AT_ONCE + 1)]
    assert flood == [200] * KNOCKS_AT_ONCE + [429]
    assert knocks("2001:db8:1::1") == knocks("198.51.100.7") == 200


def test_only_a_proxy_on_this_computer_says_whom_a_knock_is_from(site, gm, networks):
    path, elsewhere = code(gm), httpx.HTTPTransport(local_address="127.0.0.2")
    claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(KNOCKS_AT_ONCE + 1)]
    with httpx.Client(base_url=site.url, transport=elsewhere, trust_env=False) as phone:
        answers = [phone.post(f"{path}?who=Lars", headers=claim) for claim in claims]
    assert answers[0].is_success and answers[-1].status_code == 429


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_code_works_only_while_it_is_shown_or_was_sent():
    clock = Clock()
    table = Knocks({}, clock)
    first = table.show_code("test").text
    for _ in range(5):
        clock.now += SHOWN_FOR - 1
        assert table.show_code("test").text == first
    clock.now += SHOWN_FOR
    with pytest.raises(Refusal):
        table.campaign_of(first)
    second = table.show_code("test").text
    table.send_code("test")
    clock.now += SENT_FOR - 1
    assert second != first and table.campaign_of(second) == "test"
    clock.now += 1
    with pytest.raises(Refusal):
        table.campaign_of(second)


def test_a_knock_expires():
    clock = Clock()
    table = Knocks({}, clock)
    made = table.knock(table.show_code("test").text, 1, "Lars", Visitor("home", None))
    assert not table.expire()
    clock.now += KNOCK_LASTS
    assert table.expire() and table.find(made.ticket) is None and not table.waiting("test")


def test_a_flood_pushes_out_only_itself():
    clock = Clock()
    table = Knocks({}, clock)
    real = table.knock(table.show_code("test").text, 1, "Lars", Visitor("home", None))
    for n in range(100):
        clock.now += 5
        table.knock(table.show_code("test").text, 1, "Lars", Visitor(f"flood {n % 3}", None))
    waiting = table.waiting("test")
    assert real in waiting
    assert len({knock.word for knock in waiting}) == len(waiting) == MOST_WAITING


def test_a_new_code_ends_a_flood_even_from_the_players_own_address():
    table, visitor = Knocks({}, Clock()), Visitor("home", None)
    leaked = table.show_code("test").text
    with pytest.raises(Refusal, match="too many knocks"):
        for _ in range(KNOCKS_AT_ONCE + 1):
            table.knock(leaked, 1, "Lars", visitor)
    table.end_code("test")
    with pytest.raises(Refusal, match="not in use"):
        table.knock(leaked, 1, "Lars", Visitor("elsewhere", None))
    assert [table.knock(table.show_code("test").text, 1, "Lars", visitor)] == table.waiting("test")
