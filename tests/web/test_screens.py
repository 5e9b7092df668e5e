"""What the server draws: a page's regions, its dialogs and its answers."""

import re

from divine_intervention.table import registry
from divine_intervention.web.pages.parts import DIALOGS


def test_every_command_that_only_reads_shows_its_answer(gm, party):
    party("pray Lars --to Ilvir --dice 19,1")
    for asked, shown in {
        "status?as=Lars": "30/30 hp",
        "log": "Lars prays to Ilvir",
        "debts": "not revealed",
        "gods": "Save-K&#39;nor",
        "gods?god=Ilvir": "The Concord",
        "odds-pray?to=Ilvir&for=Davion": "<b>20%</b>",
        "odds-gods": "Klyss",
        "odds-reroll?expression=d20&vs=11": "<b>50%</b>",
        "odds-dying": "<b>61.26%</b>",
        "seats": "the GM, since",
        "end-encounter?xp=30&dry_run=true": "+10 XP",
    }.items():
        answer = gm.post(f"/table/test/do/{asked}").text
        assert 'data-show="form"' in answer and shown in answer, asked


def test_no_dialog_writes_or_breaks_whatever_it_is_asked(gm, party):
    party("pray Lars --to Ilvir --dice 19,1")
    before = party("seats"), party("log")
    for name in (*DIALOGS, *registry.COMMANDS):
        for query in ("", "id=1&settle=refused&xp=9&dry_run=false&who=Lars", "id=x&to=%00&get=1"):
            assert gm.get(f"/table/test/dialog/{name}?{query}").status_code < 500, (name, query)
    assert (party("seats"), party("log")) == before


def test_a_page_gives_a_refusals_reason_and_no_command_line(gm, party):
    party("set prayers off")
    answer = gm.post("/table/test/do/pray?to=Ilvir", headers={"X-Fragment": "1"})
    assert (answer.status_code, "switched off" in answer.text) == (409, True)
    assert "divine" not in answer.text


def test_rolls_and_pleas_are_picked_by_name(gm, party):
    party("roll Ogre d20 --kind attack --target Lars", "plead Lars --to Peoni --plea Help")
    assert '"1">Ogre’s attack on Lars</option>' in gm.get("/table/test/dialog/judge").text
    assert '"1">Lars to Peoni: Help</option>' in gm.get("/table/test/dialog/dismiss").text


def dialog_of(caller, button):
    """The dialog that a button of the seat's page opens."""
    page = caller.get("/table/test").text
    return caller.get(re.search(f'data-dialog="([^"]+)"[^>]*>(<b>)?{button}', page)[1]).text


def test_a_reply_repeated_from_the_file_is_told_in_sentences(site, gm):
    path, key = "/table/test/do/pray?who=Lars&to=Ilvir&dice=19,19", {"Idempotency-Key": "k"}
    assert 'class="ceremony' in gm.post(path, headers=key).text
    site.stop()
    site.start()
    again = site.caller(gm.token).post(path, headers=key).text
    assert 'data-show="toast"' in again and "Lars prays to Ilvir" in again


def test_a_characters_dialog_offers_only_what_the_rules_allow(gm, party):
    party("slay Lars")
    dead, alive = (
        gm.get(f"/table/test/dialog/character?who={who}").text for who in ("Lars", "Rannos")
    )
    assert (">Revive<" in dead, ">Damage<" in dead) == (True, False)
    assert (">Revive<" in alive, ">Damage<" in alive) == (False, True)


def test_stabilising_on_paper_names_no_xp_that_is_already_forfeit(site, party):
    party("add Mira", "grant Mira")
    mira = site.seat("Mira")
    assert "<b>1 point and this encounter’s XP</b>" in dialog_of(mira, "I am dying")
    party("reroll Mira --paper")
    assert "<b>1 point</b>" in dialog_of(mira, "I am dying")


def test_a_players_first_load_is_under_100_kb(lars):
    page = lars.get("/table/test").text
    linked = set(re.findall(r'"/static/([^"]+)"', page)) | {"die.svg"}
    size, waiting = len(page.encode()), list(linked)
    while waiting:
        file = lars.get(f"/static/{waiting.pop()}").raise_for_status()
        size += file.num_bytes_downloaded
        imported = set(re.findall(r'from "\./([^"]+)"', file.text)) - linked
        linked |= imported
        waiting += imported
    assert "press.js" in linked and size < 100_000
    assert lars.get("/static/base.css").headers["content-encoding"] == "gzip"
