"""The end of the log, kept up to date by telling only what is new."""

from itertools import chain, islice

from msgspec import Struct

from ...rules.state import Character, State
from ...storage.store import Store
from ..seats import GM, ONLOOKER
from .history import Entry, entries

_FOR_GM = 15
_FOR_PLAYERS = 6


class Recent(Struct, frozen=True):
    """Newest first. The entries were told from `basis`, and hold for as long as it does."""

    head: int = 0
    basis: State | None = None
    gm: list[Entry] = []
    players: list[Entry] = []


def recent(store: Store, state: State, before: Recent) -> Recent:
    head, basis = store.head(), _basis(state)
    if basis == before.basis and head - before.head <= _FOR_GM:
        news = list(store.between(before.head, head))
        if not any(action.retracts for action in news):
            actions = [(action, False) for action in reversed(news)]
            gm = chain(entries(actions, basis, GM), before.gm)
            players = chain(entries(actions, basis, ONLOOKER), before.players)
            return Recent(head, basis, [*islice(gm, _FOR_GM)], [*islice(players, _FOR_PLAYERS)])
    return Recent(
        head,
        basis,
        [*islice(entries(store.newest_first(head), basis, GM), _FOR_GM)],
        [*islice(entries(store.newest_first(head), basis, ONLOOKER), _FOR_PLAYERS)],
    )


def _basis(state: State) -> State:
    """All of the present that bears on how the past is told. Most actions change none of it."""
    characters = {
        id: Character(id, each.name, hidden=each.hidden) for id, each in state.characters.items()
    }
    return State(state.game_name, state.options, characters=characters, debts=state.debts)
