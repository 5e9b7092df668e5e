"""The table's own game: its options, and its host game."""

from typing import Literal

from msgspec import Struct

from . import questions
from .decision import Decision
from .events import Begun, Event, GameSet, OptionSet, PantheonSet
from .games import GAMES
from .names import listed
from .refusals import Refusal
from .state import Xp

Rules = Literal["both", "points", "prayers"]


class Choices(Struct, frozen=True):
    """What a table says at the start."""

    rules: Rules | None = None
    xp: Xp | None = None
    allies: bool = False
    harn: bool = True


def beginning(game: str, choices: Choices) -> tuple[Event, ...]:
    """With no host game, points and XP start off."""
    hosts, rules = GAMES[game].hosts, choices.rules
    events: list[Event] = [Begun(game)]
    if rules == "prayers" or (rules is None and not hosts):
        events.append(OptionSet("points", False))
    if rules == "points":
        events.append(OptionSet("prayers", False))
    if choices.xp == "sheets":
        events.append(OptionSet("xp", False))
    elif choices.xp == "off" or not hosts:
        events += OptionSet("xp", False), OptionSet("cost", "debt")
    if choices.allies:
        events.append(OptionSet("allies", True))
    if not choices.harn:
        events.append(PantheonSet(()))
    return tuple(events)


def change_xp(decision: Decision, xp: Xp) -> None:
    """On the players' sheets a point forfeits XP. With none to forfeit, it costs a debt."""
    cost = decision.state.options.cost
    decision.record(OptionSet("xp", xp == "on"))
    if xp == "sheets" and cost != "xp":
        decision.record(OptionSet("cost", "xp"))
    if xp == "off" and cost == "xp":
        decision.record(OptionSet("cost", "debt"))


def change_game(decision: Decision, game: str) -> None:
    """Games disagree on what hp at or below 0 mean, and on how a roll is decided."""
    state = decision.state
    questions.require_answered(state)
    present = (character for character in state.roster if not character.long_dead)
    down = [character.name for character in present if character.vitals.state != "well"]
    if down or state.open_rolls:
        verb = "is" if len(down) == 1 else "are"
        why = f"{listed(down)} {verb} down" if down else "the last d20 can be rerolled"
        raise Refusal(
            "in_a_fight",
            f"The game cannot change while {why}. Heal the fallen and end the encounter first.",
        )
    decision.record(GameSet(game))
