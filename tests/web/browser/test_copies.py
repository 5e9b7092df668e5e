"""A new computer, with nothing but the folder of copies."""

from playwright.sync_api import expect

from tests.web.browser.hands import dialog, fill, press


def test_an_empty_home_gets_its_campaign_back(visit, site, divine, monkeypatch, tmp_path):
    with monkeypatch.context() as lost_computer:
        lost_computer.setenv("DIVINE_HOME", str(tmp_path / "lost"))
        divine("new Thursday", "add Rannos", f"copies {tmp_path / 'stick'}")
    host = visit(site.host_path)
    press(host, "Find my copies")
    fill(dialog(host), folder=tmp_path / "stick")
    press(dialog(host), "Bring campaigns back")
    dialog(host).get_by_role("link", name="Open Thursday").press("Enter")
    expect(host.locator("#signal")).to_have_text("Live")
    expect(host.get_by_text("Rannos").first).to_be_visible()
    assert divine("copies")["folder"] == str(tmp_path / "stick")
