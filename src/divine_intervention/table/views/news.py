"""What has happened since some action, and what could be done now, for a whole table to hear."""

from collections.abc import Iterator
from itertools import islice, takewhile

from ...rules.events import Pleaded, Rerolled, TrailRevised, VitalsChanged
from ...rules.state import State
from ...rules.vitals import Harm
from ...storage.action import Action
from ...storage.store import Store
from ..seats import GM, ONLOOKER, Seat
from ..text.line import Line, put_back, taken_back
from .base import View
from .history import entries
from .offer import Offer, Withheld
from .situations.documented import Prompt
from .status import StatusView, status

MOST_ITEMS = 200
_MOST_PLAYERS = 30


class Item(View, frozen=True):
    """One action. `changed` are the PCs whose health it changed, and `blow` whether by harm."""

    action: int
    lines: list[Line]
    changed: list[str]
    blow: bool
    pleas: list[int]
    by_player: bool
    reroll: bool


class NewsView(View, frozen=True):
    """All of it may be shown to every player, but for `gm_status` and the numbers of actions.

    `items` are the latest, oldest first, and with `more` there were others before them.
    `offers` are the players', and `for_gm` those that the table is waiting for: verdicts, and
    answers to the `amounts` in question. `withheld` says why a life cannot be saved, where the GM
    has a remedy.
    """

    head: int
    items: list[Item]
    more: bool
    status: StatusView
    offers: list[Offer]
    for_gm: list[Offer]
    withheld: list[Withheld]
    amounts: list[Prompt]
    gm_status: StatusView


def news(store: Store, state: State, after: int) -> NewsView:
    recent = takewhile(lambda each: each[0].seq > after, store.newest_first())
    told = (item for action, undone in recent if (item := _item(store, state, action, undone)))
    items = list(islice(told, MOST_ITEMS + 1))
    public, gm = status(state, ONLOOKER), status(state, GM)
    amounts = [each for each in gm.prompts if each.kind == "amount" and _is_open(each, public)]
    due = {("judge", roll.id, None) for roll in public.open_rolls if roll.awaits_verdict}
    asked = {*due, *(("amend", each.roll, each.who) for each in amounts)}
    return NewsView(
        head=store.head(),
        items=items[:MOST_ITEMS][::-1],
        more=len(items) > MOST_ITEMS,
        status=public,
        offers=[offer for seat in _able(public, state) for offer in status(state, seat).offers],
        for_gm=[o for o in (*gm.offers, *gm.forms) if (o.kind, o.roll, o.subject) in asked],
        withheld=[each for each in gm.withheld if each.remedy and _at_stake(each, public)],
        amounts=amounts,
        gm_status=gm,
    )


def _is_open(amount: Prompt, public: StatusView) -> bool:
    """Whether the players have seen both the harm and the roll that put it in question."""
    by_player = any(each.name == amount.who and not each.npc for each in public.characters)
    return by_player and any(r.id == amount.roll and not r.secret for r in public.open_rolls)


def _able(public: StatusView, state: State) -> Iterator[Seat]:
    able = {each.name for each in public.characters if each.points or each.state == "dying"}
    seats = (Seat(character=each.id) for each in state.roster if each.name in able)
    return islice(seats, _MOST_PLAYERS)


def _at_stake(withheld: Withheld, public: StatusView) -> bool:
    by_player = any(each.name == withheld.who and not each.npc for each in public.characters)
    return by_player and any(
        withheld.roll == prompt.roll if prompt.roll else withheld.subject == prompt.who
        for prompt in public.prompts
    )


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
    changes = [
        event
        for event in about.events
        if isinstance(event, VitalsChanged | TrailRevised)
        and event.before != event.after
        and ONLOOKER.sees_sheet(event.who)
    ]
    return Item(
        action.seq,
        lines,
        changed=[each.name for e in changes if (each := state.characters.get(e.who.id))],
        blow=not undone
        and any(isinstance(e, VitalsChanged) and isinstance(e.step, Harm) for e in changes),
        pleas=[e.plea.id for e in action.events if isinstance(e, Pleaded)],
        by_player=action.seat != GM.number and action.redoes is None,
        reroll=any(isinstance(e, Rerolled) for e in action.events),
    )
