"""Debts in words. A debt is owed and falls due, but a curse is borne, ends and is lifted."""

from functools import lru_cache

from ...rules import names
from ...rules.records import Cause, Debt, DebtKind
from .line import count

_CAUSES: dict[Cause, str] = {
    "condition": "a service",
    "retribution": "retribution",
    "price": "a service in return for help",
    "vow": "a vow",
}
_KINDS: dict[DebtKind, str] = {
    "minor": "a minor service",
    "major": "a major service",
    "curse": "a curse",
    "quest": "a quest",
    "penance": "a penance",
}


def sentence(debt: Debt, told: bool, days: int | None = None) -> str:
    """With its terms only if they may be `told`. A settled debt never reads as owing.

    `days` are those that it has left.
    """
    who, god = debt.who.name, debt.god
    is_open = debt.status == "open"
    kind = debt.kind if told else None
    if kind == "curse" and days is not None and days <= 0:
        ended = f"{_title(debt, told)} has run out"
        return f"{ended}: {debt.text}" if debt.text else ended
    if kind == "curse":
        start = f"{who} is under {god}’s curse" if is_open else _title(debt, told)
    elif kind is None and debt.cause == "retribution":
        start = f"{who} {'faces' if is_open else 'faced'} retribution from {god}"
    else:
        what = _KINDS[kind] if kind else _CAUSES[debt.cause]
        if debt.cause == "vow" and not told:
            # The GM opened it, and it may as well be a geas or a curse.
            what = "a debt"
        start = f"{who} {'owes' if is_open else 'owed'} {god} {what}"
    whole = start + _terms(debt) if told else start
    return whole if is_open else f"{_status(debt, told).title()}: {whole}"


def settled(debt: Debt, told: bool) -> str:
    return f"{_title(debt, told)} is {_status(debt, told)}."


def _title(debt: Debt, told: bool) -> str:
    if told and debt.kind == "curse":
        return f"{debt.god}’s curse on {debt.who.name}"
    return f"{debt.who.name}’s debt to {debt.god}"


def _status(debt: Debt, told: bool) -> str:
    if told and debt.kind == "curse" and debt.status in ("fulfilled", "forgiven"):
        return "lifted"
    return debt.status


def _terms(debt: Debt) -> str:
    text = f": {debt.text}" if debt.text else ""
    pending = []
    if debt.due:
        pending.append(_deadline(debt))
    if debt.spared:
        pending.append("spared for now")
    return f"{text} ({'; '.join(pending)})" if pending and debt.status == "open" else text


def _deadline(debt: Debt) -> str:
    """Such as “due before the new moon, 30 Nolus 720 TR”."""
    words, date = debt.due, debt.due_on
    verb = "ends" if debt.kind == "curse" else "due"
    lasting = words.lower().startswith(("for ", "until ", "till "))
    if not date:
        return words if lasting else f"{verb} {words}"
    if lasting or names.key(words) in names.key(date) or _ends_in_a_span(words):
        return f"{verb} {date}"
    return f"{verb} {words}, {date}"


@lru_cache
def _ends_in_a_span(due: str) -> bool:
    """“In a week” is true only on the day that it is written."""
    from ...rules.calendars.phrases import span, words

    said = words(due)
    return any(span(said[start:]) for start in range(len(said)))


def days_left(debt: Debt, days: int | None) -> str:
    if days is None:
        return ""
    if days > 0:
        return f"{count(days, 'day')} left"
    if debt.kind == "curse":
        return f"ended {count(-days, 'day')} ago" if days else "ends today"
    return f"{count(-days, 'day')} overdue" if days else "due today"


def falls_due(debt: Debt) -> str:
    return f"{_title(debt, True)} {'ends' if debt.kind == 'curse' else 'falls due'}."
