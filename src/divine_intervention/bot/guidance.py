"""`/help`, with only what the table uses."""

from ..table.text.line import Line, head
from ..table.views.status import StatusView
from ..table.views.uses import Feature, Uses

_HELP: dict[str, list[tuple[Feature | None, str]]] = {
    "Players": [
        (None, "/roll rolls dice."),
        ("points", "A d20 gets a Reroll button, which shows the stakes and the cost first."),
        ("points", "For another bot’s roll, long-press it: Apps, then Reroll with a point."),
        ("points", "For a real die, give /reroll the old roll as was, such as 7+4."),
        ("points", "/stabilize stops you dying."),
        ("prayers", "/plead sends a prayer to the GM, and /withdraw takes it back."),
    ],
    "In private": [
        (None, "/status shows what you can do now, and /log what has happened."),
        ("debts", "/standing and /debts show your past with the gods."),
        ("prayers", "/gods and /odds help you choose whom to ask."),
    ],
    "GM": [
        (None, "/add each character, or /import a sheet, then /campaign seat their player."),
        ("hp", "/roll with vs, /damage, /area and /end-encounter run a fight."),
        ("hp", "/level-up gives everyone a level."),
        (None, "Whatever waits for you is in /status, with its answers."),
        ("prayers", "Press Judge under a plea. /artifact records a relic or an amulet."),
        ("prayers", "/god makes or renames a god, and /pantheon reads a table of them."),
        ("debts", "/owe opens a debt."),
        ("date", "/date moves the day."),
        (None, "/note records what happened, /undo takes anything back, and /set changes a rule."),
    ],
}
_COSTS = {"xp": "the encounter’s XP", "debt": "a debt to their god"}


def help(status: StatusView | None) -> list[Line]:
    """With no campaign, all of it."""
    uses, lines = status.uses if status else Uses(), [head("Divine Intervention")]
    if status is None:
        lines.append(Line("No campaign plays here yet. A GM begins one with /campaign start."))
    for label, sentences in _HELP.items():
        lines.append(
            Line(" ".join(text for need, text in sentences if uses.has(need)), label=label)
        )
    cost = _COSTS.get(status.options.cost) if status and uses.points else None
    price = f"A point also costs its payer {cost}. " if cost else ""
    return [*lines, Line(f"{price}Secrets go only to the GM.", "quiet")]
