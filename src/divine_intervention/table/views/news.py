"""What has happened since some action, and what could be done now, for a whole table to hear."""

from itertools import islice, takewhile

from ...rules.events import Rerolled, TrailRevised, VitalsChanged
from ...rules.state import Character, State
from ...rules.structs import replace
from ...storage.action import Action
from ...storage.store import Store
from ..seats import GM, ONLOOKER, Seat
from ..text.audience import Audience
from ..text.line import Line, put_back, taken_back
from .base import View
from .history import entries
from .situations import Situation, situations

MOST_ITEMS = 200
# What the whole table waits for the GM to answer.
RULINGS = ("verdict", "amount", "plea")


class Item(View, frozen=True):
    """One action. `changed` are the PCs whose health it changed."""

    action: int
    lines: list[Line]
    changed: list[str]
    undoes: int | None
    by_player: bool
    reroll: bool


class NewsView(View, frozen=True):
    """`items` are the latest, oldest first, and with `more` there were others before them.

    `shared` is what the players could do between them, with the GM's answers to what they wait
    for. `for_gm` is whatever else waits, and no player may see it.
    """

    head: int
    items: list[Item]
    more: bool
    shared: list[Situation]
    for_gm: list[Situation]


class _AllPlayers(Seat, frozen=True):
    def acts_for(self, character: Character) -> bool:
        return not character.npc


def news(store: Store, state: State, after: int) -> NewsView:
    recent = takewhile(lambda stored: stored[0].seq > after, store.newest_first())
    told = (item for action, undone in recent if (item := _item(store, state, action, undone)))
    items = list(islice(told, MOST_ITEMS + 1))
    gms = {situation.key: situation for situation in situations(Audience(state, GM))}
    shared = [
        _with_gms_part(situation, gms.pop(situation.key, situation), state)
        for situation in situations(Audience(state, _AllPlayers()))
    ]
    return NewsView(
        head=store.head(),
        items=items[:MOST_ITEMS][::-1],
        more=len(items) > MOST_ITEMS,
        shared=shared,
        for_gm=[situation for situation in gms.values() if situation.waits],
    )


def _with_gms_part(situation: Situation, gms: Situation, state: State) -> Situation:
    """The GM's answers to a ruling, and the remedies for what bars a player."""
    if situation.kind == "amount":
        # It is a PC's, after a roll in plain view, and the GM's words say what was dealt.
        return gms
    if situation.kind in RULINGS:
        return replace(situation, offers=gms.offers)
    players = {character.name for character in state.roster if not character.npc}
    barred = [withheld for withheld in gms.withheld if withheld.remedy and withheld.who in players]
    return replace(situation, withheld=barred if situation.waits else [])


def _item(store: Store, state: State, action: Action, undone: bool) -> Item | None:
    """None for an action that is all secret, and for the undoing of one."""
    about = action
    if action.retracts:
        about, undone = next(store.oldest_first(after=action.retracts - 1))
    entry = next(entries([(about, undone)], state, ONLOOKER), None)
    if entry is None:
        return None
    lines = entry.lines
    if action.retracts:
        lines = taken_back(lines)
    elif action.redoes:
        lines = put_back(lines)
    changed = [
        state.characters[event.who.id].name
        for event in about.events
        if isinstance(event, VitalsChanged | TrailRevised)
        and event.before != event.after
        and ONLOOKER.sees_sheet(event.who)
        and event.who.id in state.characters
    ]
    return Item(
        action.seq,
        lines,
        changed,
        undoes=action.retracts,
        by_player=action.seat != GM.number and action.redoes is None,
        reroll=any(isinstance(event, Rerolled) for event in action.events),
    )
