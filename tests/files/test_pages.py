"""The chronicle and the reference page."""

import re
from datetime import datetime
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.open_table import Table


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def written(table, tmp_path):
    def write(command, ending, options=""):
        path = tmp_path / f"page.{ending}"
        table(f"{command} {path} {options}")
        return path.read_text("utf-8")

    return write


def test_it_tells_points_forfeits_prayers_and_debts_and_nothing_undone(table, written):
    table("add Lars --hp 20 --god Peoni", "roll Ogre d20 --dice 4", "damage Lars 3")
    table(
        "reroll Lars --dice 9", "end-encounter Ogre --each 300", "grant Lars --reason Slip", "undo"
    )
    table("pray Lars --to Siem --dice 20,1", "debt 1 --text Dream --settle fulfilled")
    text = written("chronicle", "md", "--secrets")
    for told in ("4 → 9", "forfeits 300 XP", "Lars prays to Siem", "Dream", "is fulfilled"):
        assert told in text
    assert not re.search("Slip|damage", text)


def test_a_night_runs_past_midnight(table, written):
    table("add Lars")
    for moment in ("2040-03-01T20:00+01:00", "2040-03-02T01:30+01:00", "2040-03-08T20:00+01:00"):
        with Table(Home(), "test", clock=lambda at=moment: datetime.fromisoformat(at)) as later:
            service.run(later, registry.find("grant"), {"who": "Lars"})
    nights = re.findall("## (.* 2040)", written("chronicle", "md"))
    assert nights == ["Thursday 1 March 2040", "Thursday 8 March 2040"]


@pytest.mark.parametrize("ending", ["md", "html"])
def test_the_players_version_keeps_the_secrets(table, written, ending):
    table("add Lars --favor 73", "add Priest --npc devout --level 8 --hp 777 --dice 4")
    table("roll Spy d20+400 --secret --dice 4", "reroll Lars --favor-roll 61 --dice 9")
    table("pray Lars --to Siem --dice 20,1", "debt 1 --text Betrayal", "grant Priest --reason Plot")
    secrets = ["73%", "61 (typed)", "777", "Spy", "409", "Betrayal", "Plot"]
    gm, players = written("chronicle", ending, "--secrets"), written("chronicle", ending)
    assert players == written("chronicle", ending, "--as Lars")
    assert [secret for secret in secrets if secret not in gm.replace("\\", "")] == []
    assert [secret for secret in secrets if secret in players.replace("\\", "")] == []
    table("debt 1 --reveal")
    assert "Betrayal" in written("chronicle", ending, "--as Lars")


@pytest.mark.parametrize("ending", ["md", "html"])
@pytest.mark.parametrize(
    "name",
    [
        "<script>x</script>",
        "**a** _b_ `c` ~~d~~",
        "![x](http://a.example)",
        "1. a | b",
        "# &amp; \\",
    ],
)
def test_users_text_stays_text(table, written, ending, name):
    with Table(Home(), "test") as campaign:
        service.run(campaign, registry.find("add"), {"who": name, "god": name})
        service.run(
            campaign,
            registry.find("pray"),
            {"who": name, "to": "Siem", "plea": "a\n\n# b\n- c", "dice": "20,1"},
        )
        service.run(campaign, registry.find("debt"), {"id": 1, "text": name})
    text = written("chronicle", ending, "--secrets")
    page = Page(MarkdownIt("js-default", {"html": True}).render(text) if ending == "md" else text)
    assert not page.tags & {"script", "img", "a", "strong", "em", "code", "s", "ol"}
    assert page.text.count(name) == 11


def test_the_reference_has_the_campaigns_gods_and_needs_nothing_else(table, written, tmp_path):
    (tmp_path / "gods.csv").write_text(
        "God,Target,Conditions,Retribution\n<b>Tide</b>,17,14,Never\n"
    )
    table(f"pantheon {tmp_path / 'gods.csv'} --replace")
    html = written("reference", "html")
    assert "<b>Tide</b>17+1–14never20%" in Page(html).text
    assert not re.search("Ilvir|src=|href=|url\\(", html)
    assert "| 17+ | 1–14 | never |" in written("reference", "md")


def test_another_ending_is_refused(table, tmp_path):
    assert table.refused(f"chronicle {tmp_path / 'story.pdf'}") == "invalid"
    assert not list(tmp_path.iterdir())


def test_the_chronicle_tells_reasons_dates_notes_and_where_each_stands(divine, tmp_path):
    divine("demo", f"chronicle {tmp_path}/story.md --as Lars")
    story = (tmp_path / "story.md").read_text("utf-8")
    for told in (
        "### 12 Nolus 720 TR",
        "Moving silently past the sleepers: 1 → 15",
        "The robbers hang.",
        "\n  - Morgath: no piety; 1 prayer (1 conditional); 2 debts open",
    ):
        assert told in story
    assert "His soul" not in story


def test_the_reference_has_only_the_rules_in_use_and_servants_under_their_master(table, tmp_path):
    def printed():
        table(f"reference {tmp_path}/rules.md")
        return (tmp_path / "rules.md").read_text("utf-8")

    table("god Herald --like war --serves Agrik", "set cost debt")
    gods = re.findall(r"^\| (\w+)", printed(), re.MULTILINE)
    assert gods.index("Agrik") < gods.index("Herald") < gods.index("Halea")
    assert "a debt to your god" in printed()
    table("set prayers off")
    assert ("## Points" in printed(), "Concord" in printed()) == (True, False)
    table("set prayers on", "set points off")
    assert ("## Points" in printed(), "Concord" in printed()) == (False, True)


@pytest.mark.parametrize("line", ["chronicle", "chronicle --secrets"])
def test_the_default_name_fits_the_disk_however_long_the_campaigns(
    divine, tmp_path, monkeypatch, line
):
    monkeypatch.chdir(tmp_path)
    divine(f"new {'龍' * 80}")
    assert (tmp_path / divine(line)["file"]).is_file()
