"""Campaigns keep opening. The files beside this one were written by a release: never edit them."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from divine_intervention import Campaign, Refusal
from divine_intervention.rules.events import Event
from divine_intervention.rules.vitals import Step

HERE = Path(__file__).parent
ACTIONS = {"format-1": 51, "format-2": 45, "format-3": 43}


@pytest.fixture(params=["file", "export"])
def opening(request, divine, divine_home):
    def opening(name):
        if request.param == "file":
            shutil.copy(HERE / f"{name}.sqlite", divine_home)
            divine(f"use {name}")
        else:
            divine(f'restore "{HERE / name}.jsonl"')
        return divine

    return opening


def as_pinned(value, pinned):
    """The value without whatever fields later releases have added."""
    if isinstance(value, dict) and isinstance(pinned, dict):
        return {name: as_pinned(value[name], pinned[name]) for name in pinned}
    if isinstance(value, list) and isinstance(pinned, list) and len(value) == len(pinned):
        return list(map(as_pinned, value, pinned))
    return value


def actions_in(export):
    return [json.loads(line) for line in export.read_text("utf-8").splitlines()[1:-1]]


@pytest.mark.parametrize("name", ACTIONS)
def test_each_format_opens_to_the_same_state(opening, name):
    opened = opening(name)
    for line, reply in json.loads((HERE / f"{name}.json").read_text("utf-8")).items():
        assert as_pinned(opened(line), reply) == reply
    assert opened("check")["actions"] == ACTIONS[name]


def test_a_file_of_format_1_keeps_its_seats(divine, divine_home):
    shutil.copy(HERE / "format-1.sqlite", divine_home)
    assert [seat["who"] for seat in divine("seats --campaign format-1")["seats"]] == ["Lars"]


def test_format_1_plays_on_and_undoes_to_its_beginning(opening):
    opened = opening("format-1")
    assert opened("reroll Lars --dice 2")["roll"]["total"] == 7
    assert opened.sheet("Lars", "hp", "points") == (18, 1)
    assert opened("pray --request 3 --dice 17,15")["prayer"]["id"] == 4
    assert opened("award 2 --xp 100")["encounter"]["share"] == 50
    opened(*["undo"] * 51)
    assert opened.refused("undo") == "nothing_to_undo"
    assert opened("status")["characters"] == []


@pytest.mark.parametrize("name", ACTIONS)
def test_each_format_exports_the_actions_that_it_held(opening, name, tmp_path):
    opening(name)(f"export {tmp_path / 'again.jsonl'}")
    old, new = (actions_in(path) for path in (HERE / f"{name}.jsonl", tmp_path / "again.jsonl"))
    assert as_pinned(new, old) == old


def test_the_kept_exports_hold_every_kind_of_event():
    """A new kind needs a new export beside these, so that the next release must read it."""
    kept = "".join(path.read_text("utf-8") for path in HERE.glob("*.jsonl"))
    configs = [kind.__struct_config__ for kind in (*get_args(Event), *get_args(Step))]
    assert [each.tag for each in configs if f'"{each.tag_field}":"{each.tag}"' not in kept] == []


def test_format_2_plays_on_and_undoes_to_its_beginning(opening):
    opened = opening("format-2")
    assert opened("amend Orla double")["character"]["hp"] == 12
    assert opened("reroll Lars --roll 7 --dice 20")["roll"]["total"] == 26
    assert opened.sheet("Lars", "hp") == 27
    assert opened("date +1 tenday")["fallen_due"] == [2]
    opened(*["undo"] * 45)
    assert opened.refused("undo") == "nothing_to_undo"
    assert opened("status")["characters"] == []


def test_format_3_plays_on_and_undoes_to_its_beginning(opening):
    opened = opening("format-3")
    assert opened.refused("end-encounter") == "question_open"
    opened("amend Ann half --roll 5")
    assert opened.sheet("Ann", "hp", "state", "undecided") == (-12, "dead", False)
    opened(*["undo"] * 41)
    assert opened.refused("undo") == "nothing_to_undo"
    assert opened("status")["characters"] == []


def test_a_file_of_format_3_knows_what_each_key_was_used_for(divine_home):
    shutil.copy(HERE / "format-3.sqlite", divine_home)
    with Campaign("format-3") as campaign:
        assert campaign.run("grant", who="Cy", key="once").data["granted"] == ["Cy"]
        with pytest.raises(Refusal) as refusal:
            campaign.run("grant", who="Bob", key="once")
        assert refusal.value.code == "key_reused"
        assert campaign.run("log").data["log"][-1]["action"] == ACTIONS["format-3"]


@pytest.mark.parametrize(("name", "seated"), [("format-2", "Lars"), ("format-3", "Ann")])
def test_a_second_record_gives_back_its_actions_and_seats(divine, divine_home, name, seated):
    folder = divine_home / "backups" / name
    folder.mkdir(parents=True)
    shutil.copy(HERE / f"{name}.record", folder / "actions.record")
    assert divine(f"recover {name} --replace")["actions"] == ACTIONS[name]
    assert [seat["who"] for seat in divine("seats")["seats"]] == [seated]
