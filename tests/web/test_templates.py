"""mypy cannot read a template, so stories are played until every field that one names is drawn.

Each part has a story in `stories/`, which starts in an empty campaign. A line is one of:

- a command line, after which both screens are drawn, with each dialog that they newly link to;
- `dialog NAME?QUERY`, `post COMMAND?QUERY` or `upload COMMAND FIELD FILE TEXT`, for the GM;
- `press KEY do/COMMAND?QUERY`, as the GM's page sends it, and `press KEY settle/COMMAND`;
- `host` or `player`, then a method and a path. The player is Lars;
- `fragment host PATH` or `fragment player PATH`, as a page's script asks;
- `knock WHO`, by a phone that has scanned the code, with the table on a new address;
- `next-week`, which opens the GM's screen seven days on;
- `spoil NAME`, which writes garbage over that campaign's file.
"""

import html
import re
from functools import cache
from pathlib import Path

import jinja2
import pytest
from jinja2.compiler import CodeGenerator

from divine_intervention.table import registry
from divine_intervention.table.catalog import binding
from divine_intervention.web.pages import dialogs, render, screens
from divine_intervention.web.seats import rates
from tests.web.test_screens import next_week

STORIES = sorted((Path(__file__).parent / "stories").glob("*.txt"))


@pytest.fixture
def undrawn(monkeypatch):
    """Each `thing.field` of every template, until it has been drawn and found to exist."""
    places = set()

    class Watching(CodeGenerator):
        def visit_Getattr(self, node, frame):
            place = f"{self.name}:{node.lineno} .{node.attr}"
            places.add(place)
            self.write(f"environment.drawn({place!r}, ")
            super().visit_Getattr(node, frame)
            self.write(")")

    def drawn(place, value):
        if not isinstance(value, jinja2.Undefined):
            places.discard(place)
        return value

    environment = render.environment.overlay(cache_size=-1, optimized=False)
    environment.code_generator_class, environment.drawn = Watching, drawn
    monkeypatch.setattr(render, "environment", environment)
    monkeypatch.setattr(screens, "_regions", cache(screens._regions.__wrapped__))
    for name in environment.list_templates():
        environment.get_template(name)
    return places


class Story:
    def __init__(self, site):
        self.site, self.host, self.opened = site, site.caller(), set()
        self.host.get(site.host_path)
        self.begin("test")

    def begin(self, campaign):
        self.base, self.player = f"/table/{campaign}", None
        self.gm = self.site.seat(campaign=campaign)

    def play(self, line):
        word, _, rest = line.partition(" ")
        if word == "dialog":
            self.look(self.gm, f"{self.base}/dialog/{rest}")
        elif word == "post":
            self.ask(self.gm, "post", f"{self.base}/do/{rest}", headers={"X-Fragment": "1"})
        elif word == "press":
            key, path = rest.split()
            headers = {"X-Fragment": "1", "Idempotency-Key": key}
            self.ask(self.gm, "post", f"{self.base}/{path}", headers=headers)
        elif word == "upload":
            command, field, name, text = rest.split(maxsplit=3)
            files = {field: (name, text.replace("\\n", "\n"))}
            self.ask(self.gm, "post", f"{self.base}/do/{command}", files=files)
        elif word == "knock":
            self.knock(rest)
        elif word == "next-week":
            with next_week():
                self.look(self.gm, self.base)
        elif word == "spoil":
            self.site.campaigns.home.path(rest).write_bytes(b"garbage" * 999)
        elif word == "fragment":
            who, path = rest.split()
            self.ask(getattr(self, who), "get", path, headers={"X-Fragment": "1"})
        elif word in ("host", "player"):
            self.ask(getattr(self, word), *rest.split())
        else:
            self.command(line)

    def knock(self, who):
        served, phone = self.site.served, self.site.caller()
        served.former_address = "192.168.1.7"
        self.look(self.gm, self.base)
        path = f"/t/{served.knocks.show_code('test').text}"
        self.look(phone, path)
        self.ask(phone, "post", f"{path}?who={who}", headers={"User-Agent": "iPhone"})
        self.look(phone, f"/knock/{served.knocks.waiting('test')[0].ticket}")

    def command(self, line):
        self.site.divine(line)
        if line.startswith("new "):
            self.begin(line.split()[1])
        if line.startswith("add Lars"):
            self.player = self.site.caller()
            self.player.get(self.site.divine("invite Lars")["path"])
        for caller in filter(None, (self.gm, self.player)):
            self.look(caller, self.base)

    def ask(self, caller, method, path, **options):
        answer = caller.request(method, path, **options)
        assert answer.status_code != 500, (path, self.site.errors.buffer[-1].exc_info[1])
        return answer

    def look(self, caller, path):
        page = self.ask(caller, "get", path).raise_for_status().text
        for link in map(html.unescape, re.findall(r'data-dialog="([^"]+)"', page)):
            if (caller, link) not in self.opened:
                self.opened.add((caller, link))
                self.look(caller, link)


def test_every_field_that_a_template_names_is_drawn(site, undrawn, networks, monkeypatch, tmp_path):
    monkeypatch.setattr(rates.Rates, "spend", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    for path in STORIES:
        site.stop()
        monkeypatch.setenv("DIVINE_HOME", str(tmp_path / path.stem))
        site.start()
        site.divine("new test")
        story = Story(site)
        for line in path.read_text("utf-8").splitlines():
            story.play(line)
    assert not undrawn, "Misspelt, or no story reaches it:\n" + "\n".join(sorted(undrawn))


def templates_in(folder):
    paths = map(Path, render.environment.list_templates())
    return {path.stem for path in paths if path.parent.name == folder}


def test_every_dialog_has_its_template_and_every_reply_its_view():
    assert templates_in("dialogs") == set(dialogs.DIALOGS) >= set(dialogs.FOR_COMMAND.values())
    views = (view for command in registry.COMMANDS.values() for view in binding.views(command))
    assert templates_in("replies") <= {kind.__name__ for view in views for kind in view.__mro__}
