"""A status, as the terminal draws it."""

from ..rules.vitals import Health
from ..table.text import status_report
from ..table.views.party import CharacterView
from ..table.views.status import StatusView
from ..table.views.uses import Uses
from .terminal import Cell, Style, columns, row_of, say, section, tell

_STATES: dict[Health | None, Style] = {"well": "plain", "stable": "warn", "disabled": "warn"}


def draw(data: StatusView) -> None:
    say(status_report.title(data), "head")
    tell(data.briefing)
    if data.briefing:
        say(status_report.PARTY, "head")
    if data.characters:
        columns(_character(character, data.uses) for character in data.characters)
    else:
        say("Nobody has joined yet. To add someone: divine add WHO", "accent", 2)
    for text in status_report.urgent(data):
        say(text, "bad")
    for title, lines in status_report.sections(data).items():
        section(title, [row_of(line) for line in lines])
        if title == status_report.OPEN_DEBTS and (more := status_report.more_debts(data)):
            say(f"And {more} more: divine debts", "accent", 2)


def _character(character: CharacterView, uses: Uses) -> list[Cell | str]:
    told = status_report.summary(character, uses)
    return [
        character.name,
        Cell(told.points, "good" if character.points else "quiet"),
        told.hp,
        Cell(told.state, _tone(character)),
        Cell(told.forfeit, "warn"),
        Cell(told.notes, "quiet"),
    ]


def _tone(character: CharacterView) -> Style:
    """Not even its colour says how an undecided character is."""
    return "warn" if character.undecided else _STATES.get(character.state, "bad")
