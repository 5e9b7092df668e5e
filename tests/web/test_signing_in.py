"""What a browser's cookies open, for how long, and leaving."""

import stat
import sys

import pytest

from divine_intervention.storage.home import Home
from divine_intervention.web.seats import host_link, sign_ins
from divine_intervention.web.serving import settings
from tests.web.conftest import Site


def is_host(browser):
    return "Begin a campaign" in browser.get("/").text


def seated(browser, query=""):
    return browser.get(f"{browser.api}/status{query}").status_code == 200


def copy_of(site, browser):
    """A browser with the same cookies, which it keeps whatever the first is told."""
    copy = site.caller()
    copy.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    return copy


def opening(site, path):
    browser = site.caller()
    browser.get(path)
    return browser


def test_the_hosts_link_and_sign_in_outlast_a_restart(site, party):
    host, first = site.host(), site.host_path
    site.restart()
    assert site.host_path == first and is_host(host)
    assert first.removeprefix("/host/") not in "".join(host.cookies.values())
    assert site.caller().get(f"/host/{next(iter(host.cookies.values()))}").status_code == 401


@pytest.mark.skipif(sys.platform == "win32", reason="A profile's folder is private there.")
def test_the_hosts_secret_is_readable_by_its_owner_alone(site, party, divine_home):
    site.host().get("/host/open/test")
    secret = site.host_path.removeprefix("/host/").encode()
    files = [path for path in divine_home.rglob("*") if path.is_file()]
    holding = [path for path in files if secret in path.read_bytes()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in holding] == [0o600]


@pytest.mark.parametrize("spoilt", [b"", b"\xff{", b'{"host_token": 7}', b'{"host_token": ""}'])
def test_a_spoilt_file_lets_nobody_in_and_is_made_again(site, divine_home, spoilt):
    host, first = site.host(), site.host_path
    (divine_home / settings.FILE).write_bytes(spoilt)
    assert not is_host(host) and site.caller().get(first).status_code == 401
    site.restart()
    assert is_host(site.host())


def test_two_homes_do_not_sign_each_others_host_out(site, party, divine, monkeypatch, tmp_path):
    browser = site.host()
    browser.get("/host/open/test")
    monkeypatch.setenv("DIVINE_HOME", str(tmp_path / "second"))
    divine("new test")
    other = Site(divine)
    try:
        assert "Begin a campaign" not in browser.get(other.url).text
        browser.get(f"{other.url}{other.host_path}?campaign=test")
        assert browser.get(f"{other.url}/table/test").status_code == 200
        assert is_host(browser) and seated(browser)
        browser.post(f"{other.url}/host/sign-out").raise_for_status()
        assert is_host(browser) and seated(browser)
    finally:
        other.stop()


def test_a_new_host_link_ends_all_that_the_old_one_gave(site, gm, party):
    host = site.host()
    host.get("/host/open/test")
    stream = host.follow()
    stream.next()
    assert host_link.replace(Home()) == []
    assert not is_host(host) and not seated(host) and stream.next() is None
    assert site.caller().get(site.host_path).status_code == 401
    assert is_host(opening(site, host_link.path(Home()))) and seated(gm)


@pytest.mark.parametrize("who", ["Lars", "--gm"])
def test_one_browser_leaves_a_link_and_the_others_keep_it(site, party, who):
    path = party(f"invite {who}")["path"]
    borrowed, own = opening(site, path), opening(site, path)
    copy, other_tab = copy_of(site, borrowed), borrowed.follow()
    other_tab.next()
    borrowed.post("/table/test/leave").raise_for_status()
    assert not borrowed.cookies and not seated(copy) and other_tab.next() is None
    assert seated(own) and seated(opening(site, path))


def test_leaving_one_seat_keeps_the_browsers_others(site, party):
    browser = opening(site, party("invite Lars")["path"])
    browser.get(party("invite --gm")["path"])
    browser.post("/table/test/leave", headers={"X-Seat": "0"}).raise_for_status()
    assert browser.status()["seat"]["who"] == "Lars"
    assert browser.get("/table/test?as-seat=0").status_code == 401


def test_the_host_leaves_every_gms_seat_too(site, party):
    party("new other")
    host, elsewhere = site.host(), site.host()
    for name in ("other", "test"):
        host.get(f"/host/open/{name}")
    copy = copy_of(site, host)
    assert 'action="/host/sign-out"' in host.get("/table/test/leave").text
    host.post("/host/sign-out").raise_for_status()
    assert not host.cookies and not is_host(copy) and is_host(elsewhere)
    for name in ("other", "test"):
        assert copy.get(f"/table/{name}").status_code == 401
        assert party(f"seats --campaign {name}")["seats"] == []


def test_a_link_signs_in_only_so_many_browsers(site, party, monkeypatch):
    monkeypatch.setattr(sign_ins, "BROWSERS_A_LINK", 2)
    host, path = site.host(), party("invite Lars")["path"]
    browsers = [opening(site, path) for _ in range(3)]
    browsers[2].get(path)
    assert list(map(seated, browsers)) == [False, True, True] and is_host(host)


def test_a_revoked_player_is_not_told_to_open_their_link(site, party):
    phone = opening(site, party("invite Lars")["path"])
    party("revoke Lars")
    told = phone.get("/table/test?as-seat=2").text
    assert "revoked" in told and "open that link" not in told
    assert "open that link" in site.caller().get("/table/test?as-seat=2").text


def test_the_home_screens_icon_opens_in_its_own_seat(site, party):
    invited = party("invite Lars")
    phone = opening(site, invited["path"])
    phone.get(party("invite Davion")["path"])
    answer = phone.get("/table/test/manifest?as-seat=2")
    manifest = answer.json()
    assert (manifest["short_name"], manifest["start_url"]) == ("Lars", "/table/test?as-seat=2")
    assert all(secret not in answer.text for secret in (invited["token"], *phone.cookies.values()))
    for icon in manifest["icons"]:
        assert site.caller().get(icon["src"]).content.startswith(b"\x89PNG")
