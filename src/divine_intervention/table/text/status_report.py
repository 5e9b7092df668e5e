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
    for each in status.characters:
        told = summary(each, status.uses)
        yield Line(" · ".join(filter(None, told)), "bad" if told.state else "plain", each.name)
    if not status.characters:
        yield Line("Nobody has joined yet.")
    for situation in status.situations:
        if situation.question or situation.kind in ("last_chance", "killed"):
            yield Line(situation.text, "bad")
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
    game = f" ({GAMES[status.game].title})" * status.uses.hp
    return f"The table{game}{seen_by}"


def summary(each: CharacterView, uses: Uses) -> Summary:
    state = each.condition
    if (saves := each.death_saves) and not each.undecided:
        state += f" ({saves.successes} saved, {saves.failures} failed)"
    notes = ("hidden NPC" if each.hidden else "NPC" * each.npc, *each.facts)
    return Summary(
        count(each.points, "point") if uses.points and each.points is not None else "",
        each.hit_points,
        state,
        "forfeits XP" if each.forfeits_xp else "",
        ", ".join(filter(None, notes)),
    )


def sections(status: StatusView) -> dict[str, list[Line]]:
    """All of a status below its characters, by heading. Empty sections are left out."""
    found = {
        "Open roll": [_open_roll(roll, status) for roll in status.open_rolls],
        "Waiting for the GM": [
            Line(f"{each.who} to {each.god}: “{each.plea}”", label=f"Plea {each.id}")
            for each in status.requests
        ],
        OPEN_DEBTS: [debt_line(each) for each in nearest_first(status.debts)[:_OPEN_DEBTS_SHOWN]],
        "Artifacts": [
            Line(f"{artifact.what}, borne by {artifact.bearer}", label=artifact.name)
            for artifact in status.artifacts
            if artifact.of_use
        ],
        "Remember": [
            Line(each.text, label=each.title) for each in status.reminders if each.kind != "due"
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
    able = dict.fromkeys(
        each.who
        for each in status.offers
        if each.kind == "reroll" and each.who and each.roll == roll.id
    )
    barred = [each.reason for each in status.withheld if each.roll == roll.id]
    said = (
        "It waits for the GM’s verdict." * roll.awaits_verdict,
        f"{listed(able, 'or')} could reroll it." if able else "".join(barred[:1]),
    )
    text += f". {' '.join(filter(None, said))}" * any(said)
    return Line(text, label=f"Roll {roll.id}")
