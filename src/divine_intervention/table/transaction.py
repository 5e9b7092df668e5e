"""The one transaction: lock, check the link and the key, catch up, decide, append, commit."""

from typing import Any

from msgspec import Struct

from ..rules.events import EncounterEnded
from ..rules.refusals import Refusal
from ..rules.state import State
from ..rules.structs import replace
from ..storage import backups, codec, history, seats
from ..storage.action import Action
from ..storage.seats import SeatToken
from ..storage.store import Store
from . import access, keys
from .catalog.command import Command, Context
from .catalog.reply import Repeated, Reply
from .execution import context_for, decide
from .keys import KeyedRequest
from .open_table import Table
from .seats import Seat
from .views.base import View


class Request(Struct, frozen=True):
    """A seat's command, with any request key, and the link by which a browser holds the seat."""

    command: Command
    seat: Seat
    keyed: KeyedRequest | None
    link: SeatToken | None


def write(table: Table, request: Request) -> Reply[Any]:
    """The caller holds the table's lock."""
    store, keyed, link = table.store, request.keyed, request.link
    if store.format < codec.FORMAT:
        # A damaged file is refused before its upgrade changes anything.
        table.state()
    with store.writing():
        _require_link(table, link)
        if keyed and (first := keys.first_reply(table, keyed)):
            return first
        present = table.catch_up()
        context = _permitted(table, request, present.state, store)
        reply = decide(request.command, context)
        action = _action(present.head + 1, request.command, context)
        if action:
            store.append(action)
            reply = replace(reply, action=action.seq)
            # After an undo or a redo the present is left behind the head, and so is folded afresh.
            if action.retracts is None and action.redoes is None:
                present = present.after(context.state)
        if keyed:
            keys.keep(table, keyed, reply, action)
        if link:
            seats.note_use(store, link, context.time)
        history.save(store, present.due)
    table.present = replace(present, due=())
    warnings = store.warnings
    if action:
        milestone = any(isinstance(event, EncounterEnded) for event in action.events)
        not_backed_up = backups.after(table.home, store, table.clock(), milestone)
        warnings = warnings or not_backed_up
    return _warned(reply, warnings if request.seat.gm else [])


def read(table: Table, request: Request) -> Reply[Any]:
    """It is worked out with the table unlocked, so however long it takes, nobody waits."""
    command, keyed = request.command, request.keyed
    with table.glancing() as state:
        warnings = _if_an_older_copy(table, request.link)
        _require_link(table, request.link)
        if keyed and (first := keys.first_reply(table, keyed)):
            return first
    if command.about.reads_log:
        with table.reading() as (store, state):
            reply = decide(command, _permitted(table, request, state, store))
    else:
        reply = decide(command, _permitted(table, request, state, None))
    if keyed:
        keys.keep_afterwards(table, keyed, reply)
    return _warned(reply, warnings)


def settle(
    table: Table, seat: Seat, key: str, link: SeatToken | None = None
) -> Reply[Repeated] | None:
    """The reply to a request that was carried out. With None it was not, and now never can be."""
    with table.lock, table.store.writing():
        _require_link(table, link)
        return keys.give_up(table, seat, key)


def _permitted(table: Table, request: Request, state: State, store: Store | None) -> Context:
    command, seat = request.command, request.seat
    access.require_own(command, state, seat)
    return context_for(command, state, seat, table.home, store, table.roller, table.clock())


def _action(seq: int, command: Command, context: Context) -> Action | None:
    if context.redoes:
        undo, taken = context.redoes
        return replace(taken, seq=seq, time=context.time, redoes=undo)
    if events := tuple(context.decision.events):
        name = command.about.name
        return Action(seq, context.time, context.seat.number, name, events, context.retracts)
    return None


def _require_link(table: Table, link: SeatToken | None) -> None:
    if link and not seats.stands(table.store, link):
        raise Refusal("unauthorized", "That link has been revoked. Ask the GM for a new one.")


def _if_an_older_copy(table: Table, link: SeatToken | None) -> list[str]:
    """It can still be looked at, with a warning, but not through its links: they may be revoked."""
    try:
        table.store.recorded()
    except Refusal as refusal:
        if link or refusal.code != "file_changed":
            raise
        return [refusal.message]
    return []


def _warned(reply: Reply[View], warnings: list[str]) -> Reply[View]:
    return replace(reply, warnings=[*reply.warnings, *warnings]) if warnings else reply
