"""Autocomplete. Only whoever types sees it, so it draws on their own seat's view."""

from ..rules import names
from ..rules.refusals import Refusal
from ..storage.home import Home
from ..table import service
from ..table.catalog.fields import Field
from ..table.commands.gods import Gods
from ..table.reporting import menus
from ..table.views.gods import PantheonView
from ..table.views.prayer_list import prayers_made
from .markdown import clip, length
from .messages import MOST, Request
from .session import Session, open_session


def choices(home: Home, request: Request, field: Field, typed: str) -> list[tuple[str, str | int]]:
    try:
        with open_session(home, request) as session:
            found = _candidates(home, session, field, request.command)
    except Refusal:
        return []
    if field.kind == "pairs":
        typed, _, value = typed.partition("=")
        found = [(f"{name}={value}", f"{name}={value}") for name, _ in found]
    fitting = [
        (clip(names.tidy(label), 100), value)
        for label, value in found
        if length(str(value)) <= 100 and (not names.key(typed) or names.starts_a_word(typed, label))
    ]
    return fitting[:MOST]


def _candidates(
    home: Home, session: Session | None, field: Field, command: str
) -> list[tuple[str, str | int]]:
    if field.choices:
        domains: list[tuple[str, str | int]] = [(domain, domain) for domain in field.choices]
        return domains + [(name, name) for name in _gods(home, session)]
    if field.suggests == "god":
        return [(name, name) for name in _gods(home, session)]
    if session is None:
        return []
    if field.name == "prayer":
        with session.table.reading() as (store, state):
            return _numbered(menus.prayers(prayers_made(store, state, session.seat)))
    status = session.status(session.seat)
    if field.suggests == "character":
        return [(character.name, character.name) for character in status.characters]
    return _numbered(menus.in_status(status, command).get(field.name, {}))


def _numbered(menu: menus.Menu) -> list[tuple[str, str | int]]:
    return [(f"{id}: {text}", id) for id, text in menu.items()]


def _gods(home: Home, session: Session | None) -> list[str]:
    """Those whom the party worships come first, even if they have yet to be made."""
    asked = (
        service.run(session.table, Gods, seat=session.seat) if session else service.run(home, Gods)
    )
    assert isinstance(asked.data, PantheonView)
    party = session.status(session.seat).characters if session else []
    worshipped = [character.god for character in party if character.god]
    return list(dict.fromkeys([*worshipped, *(god.name for god in asked.data.gods)]))
