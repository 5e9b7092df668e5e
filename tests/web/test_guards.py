"""Tokens, other sites, and requests that are too large, too fast or malformed."""

import pytest

from divine_intervention.rules.refusals import Refusal
from divine_intervention.web import bodies
from divine_intervention.web.live import streams
from divine_intervention.web.seats import rates
from divine_intervention.web.urls import STATIC


def test_no_token_a_wrong_one_and_an_unknown_campaign_look_alike(site, gm, party):
    party("new other")
    callers = [site.caller(), site.caller("wrong")]
    callers += [site.caller(gm.token, name) for name in ("other", "nowhere", "%2E%2E", "%00")]
    answers = [each.get(f"{each.api}/{route}") for each in callers for route in ("log", "stream")]
    answers += [each.do("undo") for each in callers]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    assert answers[0].status_code == 401


def test_a_link_trades_its_token_for_a_cookie(site, party):
    phone = site.caller()
    joined = phone.get(party("invite Lars")["path"])
    assert (joined.status_code, joined.headers["location"]) == (303, "/table/test")
    cookie = joined.headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie
    assert "<h2>Lars</h2>" in phone.get("/table/test").text
    assert "/table/test" in phone.get("/").text
    assert "/table/test" not in site.caller().get("/").text
    assert site.caller().get("/join/test/wrong").status_code == 401


def test_any_campaign_name_makes_a_working_link(site, divine):
    divine("new 'Hârn #1 & 100% +b'")
    page = site.caller().get(divine("invite --gm")["path"], follow_redirects=True)
    assert "<h1>Hârn #1 &amp; 100% +b</h1>" in page.text


def test_tokens_are_never_stored(gm, party, divine_home, capfd):
    tokens = [gm.token, gm.do("invite", "key", who="Lars").json()["token"]]
    gm.do("grant", who="Lars")
    assert gm.get(f"/join/test/{tokens[1]}").status_code == 303
    kept = b"".join(path.read_bytes() for path in divine_home.rglob("*") if path.is_file())
    shown = gm.do("export").text + gm.do("log").text + gm.do("seats").text
    for token in tokens:
        assert len(token) >= 32
        assert token.encode() not in kept
        assert token not in shown + "".join(capfd.readouterr())


def test_revoking_ends_that_seat_and_its_streams_only(site, gm, lars, party):
    second = site.seat("Lars")
    streams = [lars.follow(), lars.follow("/table/test/live"), second.follow()]
    for stream in streams:
        stream.next()
    assert [seat["who"] for seat in party("seats")["seats"]] == [None, "Lars", "Lars"]
    party("revoke --seat 2", "grant Lars")
    assert [stream.next() is None for stream in streams] == [True, True, False]
    assert (lars.do("status").status_code, second.do("status").status_code) == (401, 200)
    assert gm.do("revoke", who="Lars").status_code == 200
    assert streams[2].next() is None


def test_wrong_calls_about_seats(party):
    party("add Priest --npc undevoted --no-hidden")
    for line in ("invite", "invite Lars --gm", "invite Priest", "revoke", "revoke Lars --gm"):
        assert party.refused(line) == "invalid"
    assert party.refused("revoke Lars") == "unknown_seat"


def test_a_seat_follows_its_character_and_never_passes_to_another(site, party):
    party("add Mira")
    mira = site.seat("Mira")
    party("edit Mira --name Myra")
    assert mira.status()["seat"]["who"] == "Myra"
    party("undo", "undo", "add Tam")
    assert mira.do("roll", who="Tam", expression="d20").status_code == 403
    assert "Looking on" in mira.get("/table/test").text


def test_the_hosts_pages_need_the_hosts_link(site, gm):
    for caller in (site.caller(), gm):
        assert caller.get("/host/wrong").status_code == 401
        assert caller.get("/host/open/test").status_code == 401
        assert caller.post("/host/do/new", json={"name": "x"}).status_code == 401
    host = site.caller()
    assert "/host/open/test" in host.get(site.host_path, follow_redirects=True).text
    assert host.post("/host/do/undo").status_code == 403
    for _ in range(2):
        assert "The party" in host.get("/host/open/test", follow_redirects=True).text
    assert len(gm.do("seats").json()["seats"]) == 2


def test_the_gods_page_reaches_no_campaign(site, party):
    before = party("log")
    assert site.caller().post("/gods/pray", json={"who": "Lars", "to": "Peoni"}).status_code == 409
    assert site.caller().post("/gods/pray", json={"to": "Peoni"}).status_code == 200
    assert party("log") == before


def test_other_sites_are_refused(site, gm, party):
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": f"{site.url}.other.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ):
        for path in (f"{gm.api}/commands/grant", "/table/test/do/grant"):
            answer = gm.post(path, json={"who": "Lars"}, headers=headers)
            assert answer.status_code == 403, headers
            assert "access-control-allow-origin" not in answer.headers
    assert party.sheet("Lars", "points") == 1
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert gm.get("/table/test", headers=link).status_code == 200


def test_it_works_behind_a_proxy(site, gm, party):
    proxied = {"Host": "table.example", "Origin": "https://table.example"}
    proxied["X-Forwarded-Proto"] = "https"
    invited = gm.post("/table/test/do/invite?who=Lars", headers=proxied).text
    assert 'value="https://table.example/join/test/' in invited and "cannot join" not in invited
    joined = site.caller().get(party("invite Lars")["path"], headers=proxied)
    assert "Secure" in joined.headers["set-cookie"]
    assert site.caller().get("/table/test", headers=proxied).status_code == 401


def test_every_answer_carries_a_strict_policy(gm):
    for path in ("/", "/gods", "/table/test", f"{STATIC}/table.js", "/nothing", f"{gm.api}/log"):
        policy = gm.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_malformed_bodies_are_wrong_calls(gm):
    deep = b'{"who":' + b"[" * 40_000 + b"]" * 40_000 + b"}"
    for body in (b"{", b"[]", b"null", b"\xff\xfe", b'{"who":"\\ud800"}', b'{"who":1e999}', deep):
        assert gm.post(f"{gm.api}/commands/add", content=body).status_code == 422, body[:20]
    for kind in ("multipart/form-data", "multipart/form-data; boundary=x; charset=nonsense"):
        answer = gm.post(f"{gm.api}/commands/import", content=b"x", headers={"Content-Type": kind})
        assert answer.status_code == 422


def test_huge_bodies_are_refused_however_they_come(site, gm):
    url = f"{gm.api}/commands/add"
    assert gm.post(url, json={"who": "x" * 5_000_000}).status_code == 413
    assert gm.post(url, content=(b" " * 10_000 for _ in range(20))).status_code == 413
    files = {"files": ("big.csv", b"x" * bodies.UPLOAD_BYTES)}
    assert gm.post(f"{gm.api}/commands/import", files=files).status_code == 413
    promised = f"POST {url} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gm.token}\r\n"
    assert site.raw(f"{promised}Content-Length: 9999999999\r\n\r\n".encode()) == 413


def test_a_seat_that_asks_too_fast_slows_nobody_else(site, gm, lars, monkeypatch):
    monkeypatch.setattr(rates, "PLAYER", rates.Rate(3, 0))
    monkeypatch.setattr(rates, "ANONYMOUS", rates.Rate(1, 0))
    stranger = site.caller("wrong")
    assert [lars.do("status").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [stranger.do("status").status_code for _ in range(2)] == [401, 429]
    assert lars.do("status").headers["retry-after"] == "1"
    assert gm.do("status").status_code == 200


def test_a_rate_recovers_with_time():
    now = [0.0]
    limit, rate = rates.Rates(lambda: now[0]), rates.Rate(1, 2)
    limit.spend("a", rate)
    with pytest.raises(Refusal):
        limit.spend("a", rate)
    now[0] = 0.5
    limit.spend("a", rate)


def test_a_seat_has_only_so_many_streams(lars, monkeypatch):
    monkeypatch.setattr(streams, "STREAMS_A_SEAT", 1)
    lars.follow().next()
    assert lars.get(f"{lars.api}/stream").status_code == 429
