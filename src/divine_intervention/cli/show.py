"""Replies for people. Most are sentences; these commands have tables or charts instead."""

from collections.abc import Callable, Sequence

from ..rules.games import GAMES
from ..rules.names import listed
from ..table.command import Json, Reply
from ..table.lines import Line, count, figure
from ..table.narrate_prayers import d20_range
from . import charts
from .terminal import Cell, columns, say, tell

_STATES = {"well": "plain", "stable": "warn", "disabled": "warn"}
_OPEN_DEBTS_SHOWN = 10


def reply(command: str, shown: Reply) -> None:
    tell(shown.lines)
    if draw := _DRAWINGS.get(command):
        draw(shown.data)
    for warning in shown.warnings:
        say(warning, "warn")
    for tip in shown.tips:
        say(tip, "accent")


def _status(data: Json) -> None:
    seen_by = "" if data["seat"]["gm"] else f", as {data['seat']['who'] or 'an onlooker'} sees it"
    off = "".join(f", {name} off" for name in ("points", "prayers") if not data["options"][name])
    say(f"The table ({GAMES[data['game']].title}{off}){seen_by}", "head")
    if data["characters"]:
        columns(_character(each, data["options"]["points"]) for each in data["characters"])
    else:
        say("Nobody has joined yet. To add someone: divine add WHO", "accent", 2)
    for prompt in data["prompts"]:
        say(prompt["text"], "bad")
    _section("Open roll", [_open_roll(roll, data["offers"]) for roll in data["open_rolls"]])
    pleas = [
        [f"Plea {each['id']}", f"{each['who']} to {each['god']}: “{each['plea']}”"]
        for each in data["requests"]
    ]
    _section("Waiting for the GM", pleas)
    owed = [debt for debt in data["debts"] if debt["status"] == "open"]
    _section("Open debts", [_debt(debt) for debt in owed[-_OPEN_DEBTS_SHOWN:]])
    if len(owed) > _OPEN_DEBTS_SHOWN:
        say(f"And {len(owed) - _OPEN_DEBTS_SHOWN} older: divine debts", "accent", 2)
    relics = [
        [each["name"], f"of {each['god']}, borne by {each['bearer']}"]
        for each in data["artifacts"]
        if not each["spent"]
    ]
    _section("Artifacts", relics)
    unpaid = [[f"Encounter {e['id']}", e["name"]] for e in data["unpaid_encounters"][-3:]]
    _section("XP not yet paid", unpaid)


def _section(title: str, rows: Sequence[Sequence[Cell | str]]) -> None:
    if rows:
        say(title, "head")
        columns(rows)


def _character(each: Json, points_on: bool) -> list[Cell | str]:
    points = each["points"] if points_on else None
    hp = "" if each["hp"] is None else figure(each["hp"])
    hp += f"/{each['max_hp']} hp" if each["max_hp"] else " hp" * bool(hp)
    state = "" if each["state"] in (None, "well") else each["state"].replace("_", " ")
    if saves := each["death_saves"]:
        state += f" ({saves['successes']} saved, {saves['failures']} failed)"
    piety = each["piety"].get(each["god"])
    notes = (
        each["npc"] and "NPC",
        each["level"] and f"level {each['level']}",
        each["god"] and f"{each['god']}{f' +{piety}' if piety else ''}",
        None if each["favor"] is None else f"Favor {each['favor']}%",
        each["xp"] and f"{each['xp']:,} XP",
    )
    return [
        each["name"],
        Cell("" if points is None else count(points, "point"), "good" if points else "quiet"),
        hp,
        Cell(state, _STATES.get(each["state"], "bad")),
        Cell("forfeits XP" * each["forfeits_xp"], "warn"),
        Cell(", ".join(filter(None, notes)), "quiet"),
    ]


def _open_roll(roll: Json, offers: list[Json]) -> list[Cell | str]:
    text = f"{roll['title']}: {roll['result']}" if roll["result"] else roll["title"]
    if roll["vs"] is not None:
        text += f" (against {figure(roll['vs'])})"
    arguments = (offer["arguments"] for offer in offers)
    able = dict.fromkeys(each["who"] for each in arguments if each.get("roll") == roll["id"])
    return [f"Roll {roll['id']}", text + (f". {listed(able, 'or')} could reroll it." * bool(able))]


def _debt(debt: Json) -> list[Cell | str]:
    notes = [f"since {debt['since']}"]
    if debt["status"] != "open":
        notes.append(debt["status"])
    if not debt["revealed"]:
        notes.append("not revealed")
    text = f"{debt['who']} owes {debt['god']} {debt['owed']} [{', '.join(notes)}]"
    return [f"Debt {debt['id']}", Cell(text, "plain" if debt["status"] == "open" else "quiet")]


def _debts(data: Json) -> None:
    say("Debts to the gods" if data["debts"] else "Nothing is owed to the gods.", "head")
    columns(map(_debt, data["debts"]))


def _log(data: Json) -> None:
    day = None
    for entry in data["log"]:
        if day != (day := entry["time"][:10]):
            say(day, "accent")
        first, *details = (Line(**line) for line in entry["lines"])
        by = "" if entry["by"] == "GM" else f" [by {entry['by']}]"
        if entry["undone"]:
            first = Line(f"(undone) {first}", "struck")
            details = [Line(line.text, "struck", line.label) for line in details]
        columns([[Cell(entry["time"][11:16], "quiet"), Cell(first.text + by, first.tone)]], 0)
        tell(details, 8)


def _gods(data: Json) -> None:
    if "god" in data:
        _god(data["god"], data["concord"])
    elif "gods" in data:
        titles = ("God", "Needs", "Conditions", "Retribution", "Concerns")
        rows: list[list[Cell | str]] = [
            [
                f"{'  ' if god['master'] else ''}{god['name']}",
                f"{god['target']}+",
                d20_range(god["conditions"]),
                d20_range(god["retribution"]),
                Cell(god["concerns"], "quiet"),
            ]
            for god in data["gods"]
        ]
        columns([[Cell(title, "head") for title in titles], *rows], 0)


def _god(god: Json, concord: list[str]) -> None:
    numbers = (
        f"needs {god['target']}+; Conditions {d20_range(god['conditions'])}; "
        f"Retribution {d20_range(god['retribution'])}"
    )
    facts = {
        "A call": numbers,
        "Serves": god["master"],
        "Concerns": god["concerns"],
        "Morals": god["morals"],
        "Opposed to": listed(god["opponents"]),
    }
    for worth, label in (
        ("worthy", "Worthy +2"),
        ("unworthy", "Unworthy −2"),
        ("forbidden", "Forbidden"),
    ):
        facts[label] = "\n".join(f"“{plea}”" for plea in god[worth] or ())
    _section(god["name"], [[label, text] for label, text in facts.items() if text])
    _section("The Concord", [[rule] for rule in concord])


_DRAWINGS: dict[str, Callable[[Json], None]] = {
    "status": _status,
    "log": _log,
    "debts": _debts,
    "gods": _gods,
    "odds pray": charts.prayer,
    "odds gods": charts.gods,
    "odds reroll": charts.chances(success="Ends in success"),
    "odds dying": charts.chances(
        unaided="Survives unaided",
        last_moment="Asking at the last moment",
        every_round="Asking every round",
    ),
}
