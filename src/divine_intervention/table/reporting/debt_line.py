"""A debt in one line, and our ideas for it."""

from ..text.line import Line, head
from ..views.prayers import DebtView, Idea


def debt_line(debt: DebtView) -> Line:
    notes = [f"since {debt.began}"]
    if debt.deadline:
        notes.insert(0, debt.deadline)
    if debt.privacy:
        notes.append(debt.privacy)
    text = f"{debt.sentence} [{', '.join(notes)}]"
    return Line(text, "plain" if debt.status == "open" else "quiet", f"Debt {debt.id}")


def idea_lines(found: list[Idea]) -> list[Line]:
    lines = [Line(idea.text, "quiet", f"{idea.number or ''} {idea.kind}".strip()) for idea in found]
    return [head("Ideas of ours, to take, edit or ignore"), *lines] if lines else []
