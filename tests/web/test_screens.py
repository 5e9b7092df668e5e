"""What the server draws: a page's regions, its dialogs and its answers."""

import html
import re
from datetime import datetime, timedelta
from unittest import mock

import pytest

from divine_intervention.table import registry
from divine_intervention.web.pages import render, table_routes
from divine_intervention.web.pages.dialogs import DIALOGS
from divine_intervention.web.urls import STATIC


def test_every_command_that_only_reads_shows_its_answer(gm, party):
    party("pray Lars --to Ilvir --dice 19,1")
    for asked, shown in {
        "status?as=Lars": "30/30 hp",
        "log": "Lars prays to Ilvir",
        "debts": "not yet written",
        "gods": "Save-K&#39;nor",
        "gods?god=Ilvir": "The Concord",
        "odds-pray?to=Ilvir&for=Davion": "<b>20%</b>",
        "odds-gods": "Klyss",
        "odds-reroll?expression=d20&vs=11": "</span> 50%",
        "odds-dying": "</span> 61.26%",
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
    dialog = "/table/test/dialog/spend?offer=paper_stabilize"
    assert "<b>1 point and this encounter’s XP</b>" in mira.get(dialog).text
    party("reroll Mira --paper")
    assert "<b>1 point</b>" in mira.get(dialog).text


def test_a_players_first_load_is_under_100_kb(lars):
    page = lars.get("/table/test").text
    linked = set(re.findall(f'"{STATIC}/([^"]+)"', page)) | {"die.svg"}
    size, waiting = len(page.encode()), list(linked)
    while waiting:
        file = lars.get(f"{STATIC}/{waiting.pop()}").raise_for_status()
        size += file.num_bytes_downloaded
        imported = set(re.findall(r'(?:from|import) "\./([^"]+)"', file.text)) - linked
        linked |= imported
        waiting += imported
    assert "press.js" in linked and size < 100_000
    assert lars.get(f"{STATIC}/base.css").headers["content-encoding"] == "gzip"


def test_a_browser_keeps_only_this_versions_files(lars):
    def answer(path):
        answer = lars.get(path)
        return answer.status_code, answer.headers["cache-control"]

    assert answer(f"{STATIC}/base.css") == (200, "max-age=31536000, immutable")
    assert answer("/static/earlier/base.css") == answer("/table/test") == (200, "no-store")
    assert answer(f"{STATIC}/nothing.css") == (404, "no-store")


def test_a_table_of_one_rule_has_one_button_for_each_character(gm, party):
    def buttons():
        return re.findall(r'aria-label="([^"]+): Lars"', gm.get("/table/test").text)

    assert buttons() == ["Spend a point", "Pray"]
    party("set prayers off")
    assert buttons() == ["Spend a point"]
    party("set prayers on", "set points off")
    assert buttons() == ["Pray"]


def test_end_encounter_waits_only_while_there_is_something_to_end(gm, party):
    assert "<article" not in gm.get("/table/test").text
    assert "End encounter" in gm.get("/table/test/dialog/menu").text
    party("reroll Lars --paper")
    assert "End encounter" in gm.get("/table/test").text


def test_each_seats_tab_has_its_own_title(gm, lars):
    assert "<title>GM · test" in gm.get("/table/test").text
    assert "<title>Lars · test" in lars.get("/table/test").text


def test_a_campaign_of_ones_own_named_sample_gets_no_welcome(site, divine):
    divine("new Sample", "add Rannos")
    page = site.seat(campaign="Sample").get("/table/Sample").raise_for_status()
    assert "This is a sample" not in page.text


def test_a_retired_character_is_brought_back_by_a_button_that_says_so(gm, party):
    party("retire Lars")
    dialog = gm.get("/table/test/dialog/retire").text
    path = re.search(r'formaction="([^"]+)"[^>]*>Bring back<', dialog)[1]
    gm.post(html.unescape(path)).raise_for_status()
    assert party.sheet("Lars", "hp") == 30


def next_week():
    """While it lasts, a page is opened seven days from now."""
    later = datetime.now() + timedelta(days=7)
    return mock.patch.object(table_routes, "datetime", **{"now.return_value": later})


def test_since_last_time_greets_each_seat_after_a_day_away(gm, lars, party):
    party("reroll Lars --paper", "owe Davion --text 'A secret errand'")
    assert "Since last time" not in gm.get("/table/test").text
    for seat in (gm, lars):
        with next_week():
            page = seat.get("/table/test").text
        recap = page.partition('id="recap"')[2].partition("</section>")[0]
        assert "Lars spent a point" in recap
        assert ("A secret errand" in recap) == (seat is gm)
        with next_week():
            assert recap in seat.get("/table/test/recap").text


@pytest.mark.parametrize(
    "press",
    [
        "level-up?who=Lars",
        "grant?who=Lars",
        "date?when=%2B1+day",
        "damage?who=Lars&expression=3",
        "heal?who=Lars&expression=3",
        "edit?who=Lars&xp=%2B300",
        "owe?who=Lars&text=Alms",
    ],
)
def test_the_same_press_from_a_second_screen_asks_first(gm, party, press):
    party("date 1 Nuzyael 720")
    seen = int(gm.post("/table/test/do/damage?who=Lars&expression=9").headers["X-Action"])
    first = gm.post(f"/table/test/do/{press}&seen={seen}")
    once = party("log")
    second = gm.post(f"/table/test/do/{press}&seen={seen}", headers={"X-Fragment": "1"})
    assert "just been done on another screen" in second.text and party("log") == once
    knowing = gm.post(f"/table/test/do/{press}&seen={first.headers['X-Action']}")
    assert knowing.status_code == 200 and party("log") != once


def test_what_another_screen_did_to_someone_else_or_undid_asks_nothing(gm, lars, party):
    seen = gm.post("/table/test/do/note?text=Dusk").headers["X-Action"]
    party("grant Rannos", "grant Lars", "undo")
    assert gm.post(f"/table/test/do/grant?who=Lars&seen={seen}").status_code == 200
    assert "X-Action" not in lars.post("/table/test/do/roll?who=Lars&expression=d20").headers


def test_a_second_level_for_the_party_at_once_asks_first(gm, party):
    gm.post("/table/test/do/level-up").raise_for_status()
    again = gm.post("/table/test/do/level-up", headers={"X-Fragment": "1"})
    assert "A level has just been given" in again.text
    assert [character["level"] for character in gm.status()["characters"]] == [2, 6, 3]


def test_damage_them_all_is_for_the_saves_that_it_showed(gm, party):
    party("roll Lars d20 --kind save --vs 15 --dice 3")
    form = gm.get("/table/test/dialog/area?saves=open").text
    press = "/table/test/do/area?damage=4&stamp=" + re.search(r'"stamp" value="(\d+)', form)[1]
    party("roll Rannos d20 --kind save --vs 15 --dice 3")
    assert "moved on" in gm.post(press).text
    party("undo")
    gm.post(press).raise_for_status()
    assert [character["hp"] for character in gm.status()["characters"]] == [20, 26, 9]


def test_a_friends_roll_of_another_night_says_whose_it_is_and_when(lars, party):
    party("set allies on", "reroll Rannos --paper --was 4+7")
    today, path = datetime.now(), "/table/test/dialog/spend?who=Lars&offer=reroll&roll=1"
    day = f"{today.day} {today:%b}"
    assert day not in lars.get(path).text and day in lars.get("/table/test").text
    with mock.patch.object(render, "datetime", wraps=datetime) as clock:
        clock.now.return_value = today + timedelta(days=7)
        form = lars.get(path).text
    assert "Reroll the roll at the table again, after Rannos" in form
    assert f"rolled on {day}" in form


def test_no_dialog_speaks_our_own_words_or_the_command_lines(gm, party):
    party("roll Lars d20 --kind save --vs 15", "owe Lars --text Alms")
    ours = re.compile(
        r"open roll|(roll|save|d20) is open|hangs? on|together|no options|--\w|divine \w+ "
    )
    for name in {*DIALOGS, *registry.COMMANDS}:
        form = gm.get(f"/table/test/dialog/{name}?who=Lars&id=1").text
        words = re.sub("<[^>]*>", " ", form) + " ".join(re.findall('title="([^"]*)', form))
        assert not ours.search(words.replace("divine history", "")), name


def test_level_up_says_what_no_tick_means(gm):
    assert "or nobody for the whole party" in gm.get("/table/test/dialog/level-up").text


def test_an_undo_does_not_bring_an_old_prayer_back_to_be_rolled_again(gm, lars, party):
    def showing():
        return ['class="ceremony' in seat.get("/table/test").text for seat in (gm, lars)]

    party("pray Davion --dice 19,1", "debt 1 --text Murals", "undo")
    assert showing() == [True, True]
    party("end-encounter", "undo")
    assert showing() == [False, False]
