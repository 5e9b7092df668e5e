"""The JSON API, as a script meets it."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from divine_intervention.storage import replies
from divine_intervention.table import registry

PARTY = b"Name,Level,Max HP\nMira,3,21\n"


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_status_and_log_are_the_command_lines(gm, lars, party):
    party("roll Ogre d20+8 --kind attack --vs 18 --target Rannos")
    assert gm.status() == party("status")
    assert lars.status() == party("status --as Lars")
    assert lars.get(f"{lars.api}/log?limit=2").json() == party("log --as Lars --limit 2")


def test_a_player_rescues_a_friend(gm, lars, party):
    attack = {"expression": "d20+8", "kind": "attack", "vs": 18, "target": "Rannos", "dice": [15]}
    roll = gm.do("roll", who="Ogre", **attack).json()["roll"]
    gm.do("damage", who="Rannos", expression=32)
    assert refusal(lars.do("reroll", who="Lars")) == (422, "invalid")
    reply = lars.do("reroll", who="Lars", roll=roll["id"], dice="3").json()
    assert (reply["answered"], reply["roll"]["total"]) == (True, 11)
    assert party.sheet("Rannos", "hp", "state") == (20, "well")
    assert refusal(lars.do("reroll", who="Lars", roll=roll["id"])) == (409, "no_points")


def test_odds_have_three_spellings(lars):
    for spelling in ("odds/pray", "odds-pray", "odds_pray"):
        assert lars.do(spelling, to="Ilvir").json()["granted"] == "1/20"


def test_wrong_routes_are_refused_in_json(gm):
    assert refusal(gm.do("smite")) == (404, "unknown_command")
    assert refusal(gm.get(f"{gm.api}/nothing")) == (404, "not_found")
    assert refusal(gm.get(f"{gm.api}/commands/undo")) == (405, "wrong_method")


def test_a_repeated_request_gets_its_first_answer_after_a_restart_too(site, gm, lars, party):
    def answers():
        again = site.caller(gm.token)
        granted, refused = again.do("grant", "a", who="Lars"), again.do("aid", "b", who="Lars")
        return granted.text, refusal(refused), again.do("pray", "c", to="Ilvir").text

    first = answers()
    party("damage Lars 33")
    assert answers() == first
    assert "granted" not in lars.do("status", "a").json()
    site.stop()
    site.start()
    assert answers() == first
    assert party.sheet("Lars", "points", "state") == (2, "dying")


def test_a_key_that_comes_with_another_request_is_refused(site, gm, party):
    gm.do("grant", "a", who="Lars")
    site.stop()
    site.start()
    again = site.caller(gm.token)
    for command, arguments in [("grant", {"who": "Rannos"}), ("undo", {}), ("status", {})]:
        assert refusal(again.do(command, "a", **arguments)) == (422, "key_reused")
    assert (party.sheet("Lars", "points"), party.sheet("Rannos", "points")) == (2, 1)


def test_a_read_uses_its_key_up_and_a_download_does_not(gm, party):
    first = gm.do("status", "a").text
    party("grant Lars")
    assert gm.do("status", "a").text == first
    assert refusal(gm.do("grant", "a", who="Lars")) == (422, "key_reused")
    for _ in range(2):
        assert "attachment" in gm.do("export", "b").headers["Content-Disposition"]


def test_only_a_seats_latest_refusals_are_kept(gm, lars, party, divine_home, monkeypatch):
    monkeypatch.setattr(replies, "FLEETING_BYTES", 1000)
    gm.do("grant", "action", who="Lars")
    lars.do("bleed", "theirs", who="Lars")
    for number in range(20):
        assert gm.do("aid", f"refusal {number}", who="Lars").status_code == 409
    with closing(sqlite3.connect(divine_home / "test.sqlite")) as file:
        kept = {key for (key,) in file.execute("SELECT key FROM replies")}
    assert {"action", "theirs", "refusal 19"} <= kept and len(kept) < 10


def test_a_repeat_of_what_the_gm_has_undone_says_so(gm, lars, party):
    def told():
        again = lars.do("reroll", "k", who="Lars", paper=True)
        page = lars.post("/table/test/settle/reroll", headers={"Idempotency-Key": "k"}).text
        assert again.text == first.text
        return "X-Undone" in again.headers, "since undone" in page, "calls on" in page

    first = lars.do("reroll", "k", who="Lars", paper=True)
    for step, undone in [("undo", True), ("redo", False), ("undo", True)]:
        party(step)
        assert told() == (undone, undone, not undone)
    assert party.sheet("Lars", "points") == 1


def test_one_key_sent_many_times_at_once_acts_once(gm, party):
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda _: gm.do("grant", "k", who="Lars").text, range(16)))
    assert (len(answers), party.sheet("Lars", "points")) == (1, 2)


def test_a_locked_file_is_a_503_and_the_same_key_can_try_again(
    site, party, divine_home, monkeypatch
):
    monkeypatch.setattr("divine_intervention.storage.disk.PATIENCE", 0.05)
    gm = site.seat()
    with closing(sqlite3.connect(divine_home / "test.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert refusal(gm.do("grant", "k", who="Lars")) == (503, "locked")
    assert gm.do("grant", "k", who="Lars").status_code == 200


def test_a_burst_of_honest_requests_all_land(gm, party):
    with ThreadPoolExecutor(8) as pool:
        codes = set(pool.map(lambda _: gm.do("grant", who="Lars").status_code, range(200)))
    assert (codes, party.sheet("Lars", "points")) == ({200}, 201)


def test_files_go_up_as_forms(gm, party):
    url, files = f"{gm.api}/commands/import", {"files": ("../../party.csv", PARTY)}
    assert gm.post(url, files=files, data={"dry_run": "true"}).json()["added"] == ["Mira"]
    assert len(party("status")["characters"]) == 3
    assert gm.post(url, files=files).json()["added"] == ["Mira"]
    assert party.sheet("Mira", "max_hp") == 21
    assert refusal(gm.post(url, files={"files": ("x.json", b"{")})) == (409, "bad_file")


def test_files_come_down_named_or_not(gm, party, tmp_path):
    export = gm.post(f"{gm.api}/commands/export")
    assert 'filename="test with secrets.jsonl"' in export.headers["content-disposition"]
    (tmp_path / "copy.jsonl").write_bytes(export.content)
    before = party("status")
    assert party(f"restore '{tmp_path}/copy.jsonl' --name copy", "status") == before
    named = gm.do("chronicle", file='Hârn "2".html')
    assert named.headers["content-type"].startswith("text/html")
    assert named.headers["content-disposition"].endswith("UTF-8''H%C3%A2rn%20%222%22.html")


def test_a_path_is_never_read_or_written(gm, party, tmp_path):
    source, target = tmp_path / "party.csv", tmp_path / "out.md"
    source.write_bytes(PARTY)
    for command, arguments in [
        ("import", {"files": [str(source)]}),
        ("import", {"files": str(source)}),
        ("pantheon", {"file": str(source)}),
        ("export", {"file": str(target)}),
        ("export", {"file": "..\\out.jsonl"}),
        ("chronicle", {"file": str(target)}),
        ("gods", {"toml": str(target)}),
    ]:
        assert refusal(gm.do(command, **arguments)) == (422, "invalid"), command
    assert not target.exists()
    assert len(party("status")["characters"]) == 3


def test_the_schema_lists_every_command_that_a_seat_can_run(site):
    paths = site.caller().get("/openapi.json").json()["paths"]
    listed = {registry.find(path.split("/commands/")[1]) for path in paths if "/commands/" in path}
    assert listed == {each for each in registry.COMMANDS.values() if each.about.access != "host"}
    roll = paths["/api/campaigns/{name}/commands/roll"]["post"]["requestBody"]["content"]
    assert roll["application/json"]["schema"]["required"] == ["who", "expression"]


def test_a_stream_follows_every_front_end(gm, lars, party):
    stream = lars.follow()
    assert stream.next() == lars.status()
    gm.do("grant", who="Lars")
    assert stream.next()["characters"][1]["points"] == 2
    party("damage Lars 5")
    assert stream.next()["characters"][1]["hp"] == 25
    party("undo")
    assert stream.next()["characters"][1]["hp"] == 30


def test_a_campaign_made_again_under_its_name_is_a_new_one(site, gm, party, divine_home):
    stream = gm.follow()
    stream.next()
    (divine_home / "test.sqlite").unlink()
    assert stream.next() is None
    party("new test --game 5e")
    assert gm.get(f"{gm.api}/status").status_code == 401
    assert site.seat().status()["game"] == "5e"
