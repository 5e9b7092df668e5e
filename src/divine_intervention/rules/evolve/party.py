"""What the campaign's settings and the GM's changes to a character do to the state."""

from typing import assert_never

from msgspec import convert
from msgspec.structs import asdict

from .. import events as e
from ..games import GAMES
from ..names import key
from ..records import Debt, Ids, Roll, Who
from ..state import Character, LastLevel, Options, State
from ..structs import replace
from .changes import require_known, with_character, with_ids, with_rolls

_FORMER_NAMES_KEPT = 5


def evolve(state: State, event: e.PartyEvent) -> State:
    match event:
        case e.Begun(game) | e.GameSet(game):
            # No step of one game may be played again by the rules of another.
            characters = {
                id: replace(member, trail=(), questioned=())
                for id, member in state.characters.items()
            }
            return replace(state, game_name=GAMES[game].name, characters=characters)
        case e.OptionSet(option, value):
            return replace(state, options=convert(asdict(state.options) | {option: value}, Options))
        case e.DateSet(day, _, _, calendar, shift):
            debts = (
                {id: _shifted(debt, shift) for id, debt in state.debts.items()}
                if shift
                else state.debts
            )
            return replace(state, day=day, calendar=calendar or state.calendar, debts=debts)
        case e.Joined(who, level, points, vitals, god):
            joined = Character(
                who.id,
                who.name,
                who.npc,
                level,
                level,
                level,
                god,
                points=points,
                vitals=vitals,
                hidden=who.hidden,
                long_dead=vitals.state == "dead",
            )
            return with_character(with_ids(state, Ids(character=who.id)), joined)
        case e.Renamed(who, name):
            state = with_rolls(state, lambda roll: _renamed(roll, replace(who, name=name)))
            former = (*state.of(who).former_names, who.name)[-_FORMER_NAMES_KEPT:]
            renamed = replace(state.of(who), name=name, former_names=former)
            return with_character(state, renamed)
        case e.Retired(who, back):
            pleas = {id: plea for id, plea in state.pleas.items() if plea.who.id != who.id}
            return with_character(
                replace(state, pleas=pleas), replace(state.of(who), retired=not back)
            )
        case e.LevelSet(who, level, earned):
            before = state.of(who)
            last = LastLevel(before.joining_level, before.highest_level)
            return with_character(state, _levelled(before, last, level, earned))
        case e.LevelCorrected(who, level, points):
            return with_character(
                state, _levelled(state.of(who), state.of(who).last_level, level, points)
            )
        case e.HiddenSet(who, hidden):
            return with_character(state, replace(state.of(who), hidden=hidden))
        case e.SheetRead(who, sheet):
            return with_character(state, replace(state.of(who), imported=sheet))
        case e.GodSet(who, god):
            return with_character(state, replace(state.of(who), god=god))
        case e.PietySet(who, god, piety):
            held = state.of(who).piety
            others = {name: value for name, value in held.items() if key(name) != key(god)}
            return with_character(state, replace(state.of(who), piety={**others, god: piety}))
        case e.FavorSet(who, favor):
            return with_character(state, replace(state.of(who), favor=favor))
        case e.PointsSet(who, points):
            return with_character(state, replace(state.of(who), points=points))
        case e.XpSet(who, xp):
            return with_character(state, replace(state.of(who), xp=xp))
        case e.PointGranted(who):
            return with_character(state, replace(state.of(who), points=state.of(who).points + 1))
        case e.ArtifactGiven(_, artifact):
            if artifact.bearer is not None:
                require_known(state, artifact.bearer)
            return replace(state, artifacts={**state.artifacts, key(artifact.name): artifact})
        case _:
            assert_never(event)


def _levelled(character: Character, last: LastLevel, level: int, points: int) -> Character:
    return replace(
        character,
        level=level,
        joining_level=last.joining or level,
        highest_level=max(last.highest or level, level),
        points=character.points + points,
        last_level=replace(last, paid=last.paid + points),
    )


def _shifted(debt: Debt, days: int) -> Debt:
    return debt if debt.due_day is None else replace(debt, due_day=debt.due_day + days)


def _renamed(roll: Roll, who: Who) -> Roll:
    def now(then: Who) -> Who:
        return replace(then, name=who.name) if then.id == who.id else then

    return replace(
        roll,
        roller=now(roll.roller) if roll.roller else None,
        target=now(roll.target) if roll.target else None,
        callers=tuple(map(now, roll.callers)),
    )
