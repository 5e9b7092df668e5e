"""The parsers that we wrote, each with seeds. Every input must give a result or a refusal."""

import hashlib
import io
import os
import tempfile
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import msgspec

from divine_intervention import Campaign, Refusal
from divine_intervention.cli.play import play_line
from divine_intervention.cli.session import Session
from divine_intervention.files.pantheon import read_gods, write_pantheon
from divine_intervention.files.party import read_party
from divine_intervention.files.upload import Upload
from divine_intervention.rules import importing, notation, pasted
from divine_intervention.rules.calendars import known, reading
from divine_intervention.rules.decision import Decision
from divine_intervention.rules.dice import Dice
from divine_intervention.rules.expression import combined_span, span
from divine_intervention.rules.prayers import own_gods, pantheon
from divine_intervention.rules.state import State
from divine_intervention.rules.structs import replace
from divine_intervention.storage import archive
from divine_intervention.storage.home import Home
from divine_intervention.table import registry

EXPORT = Path(__file__).parents[1] / "tests" / "promises" / "format-1.jsonl"


def dice(data: bytes) -> None:
    parse = notation.parse_d20 if len(data) % 2 else notation.parse
    with suppress(Refusal):
        expression = parse(data.decode(errors="replace"))
        total, _ = expression.roll(Dice(lambda sides: len(data) % sides + 1))
        lowest, highest = expression.fold(span, combined_span)
        assert lowest <= total <= highest
        # A reroll reads the stored text again, and must find the same roll.
        assert _reread(expression.text) == expression.terms


def _reread(text: str) -> object:
    try:
        return notation.stored(text).terms
    except Refusal as refusal:
        return refusal


def paste(data: bytes) -> None:
    try:
        rolls = pasted.find(data.decode(errors="replace"))
    except Refusal:
        return
    for roll in rolls:
        assert any(die.sides == 20 for die in roll.dice)
        assert all(1 <= die.face <= die.sides for die in roll.dice)
        assert _reread(roll.expression.text) == roll.expression.terms
        again = pasted.read(roll.text)
        assert replace(again, label=roll.label) == roll


def dates(data: bytes) -> None:
    text = data.decode(errors="replace")
    with suppress(Refusal):
        known.implied(text)
    with suppress(Refusal):
        known.own(text)
    for name in known.NAMES:
        calendar = known.named(name)
        for read in (reading.when, reading.due):
            try:
                day = read(calendar, text, 263_000 + len(data) * 37)
            except Refusal:
                continue
            assert day is None or reading.when(calendar, calendar.date(day).text, None) == day


def _upload(data: bytes, *names: str) -> Upload:
    return Upload(names[len(data) % len(names)], io.BytesIO(data))


def gods(data: bytes) -> None:
    decision = Decision(State(), Dice(lambda sides: 1))
    with suppress(Refusal):
        read, _ = read_gods(_upload(data, "gods.toml", "gods.csv", "gods.txt"))
        own_gods.install(decision, read, replacing=True)
        write_pantheon(pantheon.of(decision.state).gods)


def party(data: bytes) -> None:
    decision = Decision(State(), Dice(lambda sides: 1))
    with suppress(Refusal):
        for sheet in read_party(_upload(data, "party.csv", "actor.json"), "3.5").sheets:
            importing.bring_in(decision, sheet)


def restore(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder, suppress(Refusal):
        archive.restore(Home(folder), "saved.jsonl", io.BytesIO(sealed(data)), "copy")
        with Campaign("copy", home=folder) as campaign:
            for command in ("status", "log", "undo"):
                campaign.run(command)


def sealed(data: bytes) -> bytes:
    """With a true seal where it has none, or no change would ever get past the digest."""
    try:
        lines = [msgspec.json.decode(line) for line in data.splitlines()[1:]]
    except (ValueError, RecursionError):
        return data
    digest = hashlib.sha256(b"".join(msgspec.json.encode(each, order="sorted") for each in lines))
    seal = msgspec.json.encode(archive.Seal(len(lines), digest.hexdigest()))
    return data if b"sha256" in data else data + b"\n" + seal


def play(data: bytes) -> None:
    # Without a separator, a tilde or two dots, no line can reach outside the scratch folder.
    text = data.decode(errors="replace").translate(str.maketrans("/~", "__")).replace("..", "__")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"DIVINE_HOME": folder, "DIVINE_DEBUG": "1"}
        session = Session(as_json=len(data) % 2 == 0)
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            for line in ["new test", "add Rannos --hp 9", "add Davion", *text.split("\n")[:10]]:
                play_line(line, session)
        assert "\x1b" not in printed.getvalue()


_ACTOR = (
    '{"name":"Ash","type":"character","_stats":{"systemId":"%s"},"system":{"details":{"level":'
    '{"value":2},"deity":"Siem"},"abilities":{"con":{"value":12,"total":12}},"attributes":{"hp":'
    '{"value":7,"max":null,"offset":-1}}},"items":[{"type":"class","system":{"level":2,"levels":2,'
    '"hitDice":"d8","advancement":[{"type":"HitPoints","value":{"1":"max","2":"avg"}}]}},'
    '{"type":"skill","name":"Siem","system":{"type":"Ritual","ritual":{"piety":9}}}]}'
)


def _export_seeds() -> list[str]:
    lines = EXPORT.read_text("utf-8").splitlines()
    return ["\n".join(lines[:end]) for end in (3, 12, 24, 40, -1)]


TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], list[str]]]] = {
    "dice": (
        dice,
        lambda: [
            "d20+5 adv hide",
            "(4d6dl1mi2[str] −2)×3/d4 # note",
            "2d%kh ph0",
            "+5 [advantage] ! hide",
            "(2d6ro<3min2 fire + 4d6d1-H)x2 (cold)",
        ],
    ),
    "pasted": (
        paste,
        lambda: [
            "7 + 4 = 11",
            "**To Hit**: 2d20ro1kh1 (~~1, 4~~, 13) + -1 [x] = `12`\n**Damage**: 1d6 (2) = `2`",
            "Mira makes a Dex Save!\n**Result**: (1d20mi9 (3 -> 9) + 1d4e4 (4!, 1)) * 2\nTotal: 28",
            "rolling 2d20k1+5[dex] to hide\n(\n4\n+\n17\n)+5\n= 22",
            "2d20d1+d4min2: [15, 2d]+[2^] = 17",
            "'dex save dc 9', ` 22 ` ⟵ [16, ~~15~~] 2d20kh1 + [**4**, 1]1d4! \\* 1 + 1",
            "🎲 **Ann** Request: `+d20 + 1d4` Roll: `[16, 3]` + `[2]` ~~[3]~~ = **18** Reason: `x`",
            "Request: `2 attack +5`\n**Set 1**: Roll: `[7]` = **12**",
            "To Hit (AC 15): 1d20+5 = 12",
            "*I attack* (1d20 (7) + 5 = `12`)",
            "12 (7 plus 5)",
        ],
    ),
    "dates": (
        dates,
        lambda: [
            "by the end of Halane 720 TR",
            "for the next three months and a day",
            "until Yaelah in Savor",
            "3rd of Needfest, 591 CY",
            "29 Calistril 4720",
            "Monday, 2024-03-04",
            "the start of next year",
            "next Shieldmeet",
            "Frost:30, Thaw (28 days)",
        ],
    ),
    "pantheon": (
        gods,
        lambda: [
            "God;Roll;Conditional;Retribution;Master\nSea;17+;1 - 14;Never;\nEel;14;Always;7;Sea",
            "Gods\n|Deity|AL|Domains|\n|-|-|-|\n|Veyra, goddess of luck|CE|Law, Luck and War|",
            '[[god]]\nname="Sea"\ntarget=17\nconditions="1–4"\nretribution=2\nopponents=["Sea"]\n'
            '[god.ideas]\naid=["A wave"]',
        ],
    ),
    "party": (
        party,
        lambda: [
            'Party\n\nName,Lvl,HP,Con,Deity,Piety,Favour\n"Éowan",4,12/20,9,Siem,+2,75%',
            *(_ACTOR % system for system in ("D35E", "pf1", "dnd5e", "hm3")),
        ],
    ),
    "restore": (restore, _export_seeds),
    "play": (
        play,
        lambda: [
            f"roll Ogre d20 --kind attack --target Rannos\ndamage Rannos 12\n{each.about.example}"
            for each in registry.COMMANDS.values()
        ],
    ),
}
