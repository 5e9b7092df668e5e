"""A status in words, for the terminal, Discord and scripts."""

from collections.abc import Iterator
from typing import NamedTuple

from ...rules.games import GAMES
from ...rules.names import listed
from ..views.party import CharacterView
from ..views.prayers import nearest_first
from ..views.rolls import RollView
from ..views.status import StatusView
from ..views.uses import Uses
from .debt_line import debt_line
from .line import Line, count, figure, head

PARTY = "The party"
OPEN_DEBTS = "Open debts"
_OPEN_DEBTS_SHOWN = 10


def lines(status: StatusView) -> Iterator[Line]:
    yield head(title(status))
    yield from status.briefing
    if status.briefing:
        yield head(PARTY)
    for character in status.characters:
        told = summary(character, status.uses)
        text = " · ".join(part for part in told if part)
        yield Line(text, "bad" if told.state else "plain", character.name)
    if not status.characters:
        yield Line("Nobody has joined yet.")
    yield from (Line(text, "bad") for text in urgent(status))
    for heading, section in sections(status).items():
        yield head(heading)
        yield from section
        if heading == OPEN_DEBTS and (more := more_debts(status)):
            yield Line(f"And {more} more.", "quiet")


class Summary(NamedTuple):
    """How a character is doing. A part with nothing to say is empty."""

    points: str
    hp: str
    state: str
    forfeit: str
    notes: str


def title(status: StatusView) -> str:
    seat = status.seat
    seen_by = "" if seat.gm else f", as {seat.who or 'an onlooker'} sees it"
    game = f" ({GAMES[status.game].title})" if status.uses.hp else ""
    return f"The table{game}{seen_by}"


def summary(character: CharacterView, uses: Uses) -> Summary:
    state, points = character.condition, character.points
    if (saves := character.death_saves) and not character.undecided:
        state += f" ({saves.successes} saved, {saves.failures} failed)"
    notes = [fact for fact in character.facts if fact]
    if character.npc:
        notes.insert(0, "hidden NPC" if character.hidden else "NPC")
    return Summary(
        count(points, "point") if uses.points and points is not None else "",
        character.hit_points,
        state,
        "forfeits XP" if character.forfeits_xp else "",
        ", ".join(notes),
    )


def urgent(status: StatusView) -> list[str]:
    """The lives at stake, and the questions that the GM has yet to answer."""
    return [
        situation.text
        for situation in status.waiting
        if situation.question or situation.kind in ("last_chance", "killed")
    ]


def sections(status: StatusView) -> dict[str, list[Line]]:
    """All of a status below its characters, by heading. Empty sections are left out."""
    found = {
        "Open roll": [_open_roll(roll, status) for roll in status.open_rolls],
        "Waiting for the GM": [
            Line(f"{plea.who} to {plea.god}: “{plea.plea}”", label=f"Plea {plea.id}")
            for plea in status.pleas
        ],
        OPEN_DEBTS: [debt_line(debt) for debt in nearest_first(status.debts)[:_OPEN_DEBTS_SHOWN]],
        "Artifacts": [
            Line(f"{artifact.what}, borne by {artifact.bearer}", label=artifact.name)
            for artifact in status.artifacts
            if artifact.of_use
        ],
        "Remember": [
            Line(situation.text, label=situation.title)
            for situation in status.waiting
            if situation.kind in ("pledge", "death")
        ],
    }
    return {heading: section for heading, section in found.items() if section}


def more_debts(status: StatusView) -> int:
    """How many open debts `sections` leaves out."""
    return max(0, len(nearest_first(status.debts)) - _OPEN_DEBTS_SHOWN)


def _open_roll(roll: RollView, status: StatusView) -> Line:
    text = f"{roll.title}: {roll.result}" if roll.result else roll.title
    if roll.vs is not None:
        text += f" (against {figure(roll.vs)})"
    said = ["It waits for the GM’s verdict."] if roll.awaits_verdict else []
    about = [situation for situation in status.situations if situation.roll == roll.id]
    able = {spend.who: None for situation in about for spend in situation.spends if spend.who}
    barred = [why.reason for situation in about for why in situation.withheld if why.roll]
    said += [f"{listed(able, 'or')} could reroll it."] if able else barred[:1]
    return Line(f"{text}. {' '.join(said)}" if said else text, label=f"Roll {roll.id}")
