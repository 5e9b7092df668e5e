"""A status in words, for the terminal, Discord and scripts."""

from collections.abc import Iterator

from ...rules.games import GAMES
from ...rules.names import figure, listed
from ..text.line import Line, count, head
from ..views.party import CharacterView
from ..views.prayers import nearest_first
from ..views.rolls import RollView
from ..views.status import StatusView
from ..views.uses import Uses
from .debt_line import debt_line

_OPEN_DEBTS_SHOWN = 10


def lines(status: StatusView) -> Iterator[Line]:
    yield head(_title(status))
    if status.today:
        yield Line(status.today, label="Today")
    # Pleas are listed below, with their numbers, and for every seat.
    waiting = [situation for situation in status.waiting if situation.kind != "plea"]
    for situation in waiting:
        grave = situation.question or situation.kind in ("last_chance", "killed", "due")
        yield Line(situation.text, "bad" if grave else "plain", situation.title)
    if status.today or waiting:
        yield head("The party")
    yield from (_character(character, status.uses) for character in status.characters)
    if not status.characters:
        yield Line("Nobody has joined yet.")
    for heading, section in _sections(status).items():
        if section:
            yield head(heading)
            yield from section


def _title(status: StatusView) -> str:
    seat = status.seat
    seen_by = "" if seat.gm else f", as {seat.who or 'an onlooker'} sees it"
    game = f" ({GAMES[status.game].title})" if status.uses.hp else ""
    return f"The table{game}{seen_by}"


def _character(character: CharacterView, uses: Uses) -> Line:
    state = character.condition
    if (saves := character.death_saves) and not character.undecided:
        state += f" ({saves.successes} saved, {saves.failures} failed)"
    parts = [character.hit_points, state]
    if uses.points and character.points is not None:
        parts.insert(0, count(character.points, "point"))
    if character.forfeits_xp:
        parts.append("forfeits XP")
    if character.npc:
        parts.append("hidden NPC" if character.hidden else "NPC")
    text = " · ".join(part for part in (*parts, *character.facts) if part)
    return Line(text, "bad" if state else "plain", character.name)


def _sections(status: StatusView) -> dict[str, list[Line]]:
    """All of a status below its characters, by heading."""
    owed = nearest_first(status.debts)
    debts = [debt_line(debt) for debt in owed[:_OPEN_DEBTS_SHOWN]]
    if more := len(owed[_OPEN_DEBTS_SHOWN:]):
        debts.append(Line(f"And {more} more.", "quiet"))
    return {
        "Open roll": [_open_roll(roll, status) for roll in status.open_rolls],
        "Waiting for the GM": [
            Line(f"{plea.who} to {plea.god}: “{plea.plea}”", label=f"Plea {plea.id}")
            for plea in status.pleas
        ],
        "Open debts": debts,
        "Artifacts": [
            Line(f"{artifact.what}, borne by {artifact.bearer}", label=artifact.name)
            for artifact in status.artifacts
            if artifact.of_use
        ],
    }


def _open_roll(roll: RollView, status: StatusView) -> Line:
    text = f"{roll.title}: {roll.result}" if roll.result else roll.title
    if roll.vs is not None:
        text += f" (against {figure(roll.vs)})"
    about = [situation for situation in status.situations if situation.roll == roll.id]
    able = [spend.who for situation in about for spend in situation.spends if spend.who]
    barred = [why.reason for situation in about for why in situation.withheld if why.roll]
    if able:
        text += f". {listed(dict.fromkeys(able), 'or')} could reroll it."
    elif barred:
        text += f". {barred[0]}"
    return Line(text, label=f"Roll {roll.id}")
