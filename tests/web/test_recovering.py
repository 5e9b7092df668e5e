"""The host's buttons for going back, recovering and keeping copies do what they showed."""

import html
import re

import pytest

from divine_intervention.storage.home import Home


@pytest.fixture
def host(site, party):
    return site.host()


def press(host, page, text):
    """The answer to the first button of that text."""
    action = re.search(f'formaction="([^"]+)"[^>]*>{text}<', page.text)[1]
    return host.post(html.unescape(action), headers={"X-Fragment": "1"})


def test_the_backup_that_was_shown_is_the_one_put_in_place(host, party):
    shown = party("end-encounter", "check")["actions"]
    page = host.get("/host/keep/test")
    assert "Later actions go to" in page.text
    party("add Mira", "end-encounter")
    assert "test (replaced 1)" in press(host, page, "Put in its place").text
    assert party("check")["actions"] == shown
    assert "test (replaced 1)" in host.get("/").text


def test_a_backup_that_has_gone_meanwhile_is_refused(host, party, divine_home):
    before = party("end-encounter", "add Mira", "check")["actions"]
    page = host.get("/host/keep/test")
    max(divine_home.glob("backups/test/*.backup")).unlink()
    assert "no longer kept" in press(host, page, "Put in its place").text
    assert party("check")["actions"] == before


@pytest.mark.parametrize(
    ("path", "text"), [("/", "Recover a copy"), ("/host/keep/test", "Open a copy")]
)
def test_a_copy_of_a_missing_file_leaves_its_name_and_links_alone(host, lars, path, text):
    Home().path("test").unlink()
    assert "test recovered is ready" in press(host, host.get(path), text).text
    assert "links for Lars still work" in press(host, host.get("/"), "Recover it in.*?").text
    assert lars.do("status").status_code == 200


def test_the_front_page_offers_copies_and_then_says_when_each_was_made(host, party, tmp_path):
    assert "so are your campaigns" not in host.get("/").text
    party(*["grant Lars"] * 20)
    front = host.get("/")
    assert "so are your campaigns" in front.text
    assert 'name="folder"' in press(host, front, "Keep copies").text
    assert "secrets" in host.post("/host/do/copies", json={"folder": str(tmp_path)}).text
    front = host.get("/")
    assert "Copied <time" in front.text and "so are your campaigns" not in front.text
    press(host, press(host, front, "Copies"), "Stop copying").raise_for_status()
    assert party("copies")["folder"] is None


def test_only_the_host_chooses_where_copies_go(site, gm, party, tmp_path):
    folder = {"folder": str(tmp_path)}
    assert gm.post("/host/do/copies", json=folder).status_code == 401
    assert gm.do("copies", **folder).status_code == 403
    assert not list(tmp_path.glob("*.jsonl"))
