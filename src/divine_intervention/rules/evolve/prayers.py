"""What pleas, prayers and debts do to the state."""

from typing import TypeVar, assert_never

from .. import events as e
from ..names import same
from ..records import Artifact, Debt, Ids, Plea, Prayer
from ..state import AnsweredPrayer, Character, State
from ..structs import replace
from .changes import require_known, rolls_closed, with_character, with_ids, without

OfAGod = TypeVar("OfAGod", AnsweredPrayer, Artifact, Character, Debt, Plea, Prayer)


def evolve(state: State, event: e.PrayerEvent) -> State:
    match event:
        case e.Pleaded(plea):
            state = with_character(state, replace(state.of(plea.who), last_prayer=None))
            return replace(with_ids(state, Ids(plea=plea.id)), pleas={**state.pleas, plea.id: plea})
        case e.PleaDismissed(plea):
            return replace(state, pleas=without(state.pleas, plea.id))
        case e.Prayed(prayer, answers):
            return replace(_prayed(state, prayer), pleas=without(state.pleas, answers))
        case e.PledgeSetAside(prayer):
            return replace(state, pledges=without(state.pledges, prayer.id))
        case e.DebtOpened(debt):
            return _debt_opened(state, debt)
        case e.DebtWritten(debt) | e.DebtSettled(debt):
            return _with_debt(state, replace(debt, began=state.debts[debt.id].began))
        case e.Countered(answered, _, _, by):
            aids = {**state.aids, answered: replace(state.aids[answered], countered_by=by)}
            return replace(state, aids=aids, pledges=without(state.pledges, answered))
        case e.PantheonSet(gods):
            return replace(state, gods=gods)
        case e.GodRenamed(old, new, gods):
            return replace(_god_renamed(state, old, new), gods=gods)
        case e.Noted():
            return state
        case _:
            assert_never(event)


def _prayed(state: State, prayer: Prayer) -> State:
    if prayer.id is None or prayer.who is None:
        raise KeyError("a prayer in the log has an id and a caller")
    state, caller = with_ids(state, Ids(prayer=prayer.id)), state.of(prayer.who)
    if prayer.aided:
        answered = AnsweredPrayer(prayer.god, caller.id, secret=prayer.secret)
        state = replace(state, aids={**state.aids, prayer.id: answered})
    state = _with_pledge(state, prayer.id, prayer)
    if prayer.secret:
        return state
    state = with_character(rolls_closed(state), replace(caller, last_prayer=prayer))
    return replace(state, prayer_was_last=True)


def _with_pledge(state: State, id: int, prayer: Prayer) -> State:
    pledges = dict(state.pledges)
    if not prayer.secret:
        pledges = {number: made for number, made in pledges.items() if made.pledge_waits}
    if prayer.aided and prayer.pledge and (prayer.pledge_waits or not prayer.secret):
        pledges[id] = prayer
    return replace(state, pledges=pledges)


def _debt_opened(state: State, debt: Debt) -> State:
    if debt.cause == "vow":
        state = replace(state, pledges=without(state.pledges, debt.prayer))
    if debt.cause == "price":
        state = replace(state, indebted=(*state.indebted, debt.who.id))
    return _with_debt(state, replace(debt, began=state.date.text if state.date else ""))


def _with_debt(state: State, debt: Debt) -> State:
    require_known(state, debt.who.id)
    return replace(with_ids(state, Ids(debt=debt.id)), debts={**state.debts, debt.id: debt})


def _god_renamed(state: State, old: str, new: str) -> State:
    def followed(record: OfAGod) -> OfAGod:
        return replace(record, god=new) if same(record.god, old) else record

    def worshipper(character: Character) -> Character:
        # A sheet may have had the new name all along.
        theirs = [god for god in character.piety if same(god, old) or same(god, new)]
        piety = {god: held for god, held in character.piety.items() if god not in theirs}
        if theirs:
            piety[new] = max(character.piety[god] for god in theirs)
        last = followed(character.last_prayer) if character.last_prayer else None
        return replace(followed(character), piety=piety, last_prayer=last)

    def aid(answered: AnsweredPrayer) -> AnsweredPrayer:
        by = new if same(answered.countered_by, old) else answered.countered_by
        return replace(followed(answered), countered_by=by)

    return replace(
        state,
        characters={id: worshipper(character) for id, character in state.characters.items()},
        artifacts={name: followed(artifact) for name, artifact in state.artifacts.items()},
        pleas={id: followed(plea) for id, plea in state.pleas.items()},
        aids={id: aid(answered) for id, answered in state.aids.items()},
        pledges={id: followed(prayer) for id, prayer in state.pledges.items()},
        debts={id: followed(debt) for id, debt in state.debts.items()},
    )
