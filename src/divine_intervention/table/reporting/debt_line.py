"""A debt in one line."""

from ..text.line import Line
from ..views.prayers import DebtView


def debt_line(debt: DebtView) -> Line:
    notes = [f"since {debt.began}"]
    if debt.deadline:
        notes.insert(0, debt.deadline)
    if debt.privacy:
        notes.append(debt.privacy)
    text = f"{debt.sentence} [{', '.join(notes)}]"
    return Line(text, "plain" if debt.status == "open" else "quiet", f"Debt {debt.id}")
