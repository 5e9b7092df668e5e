"""Characters, what they carry, and their encounters."""

from collections.abc import Iterator

from ...rules import questions
from ...rules.artifacts import bearer_of
from ...rules.events import XpAwarded
from ...rules.points import balance
from ...rules.records import Artifact, Encounter
from ...rules.state import Character, State
from ...rules.structs import replace
from ...rules.vitals import Health, Vitals
from ..seats import Seat
from ..text import phrases
from .base import View


class DeathSaves(View, frozen=True):
    successes: int
    failures: int


class CharacterView(View, frozen=True):
    """`hit_points` and `condition` are their hp and state in words, empty with nothing to say.

    `facts` are those of their level, gods, Favor and XP that the table uses. `points` include
    artifacts', and `own_points` do not.

    Someone is `undecided` while the GM owes a verdict or an amount about their harm. Their `hp` and
    `state` are then only working values, to be shown to nobody.
    """

    name: str
    npc: bool
    level: int | None
    god: str | None
    piety: dict[str, int]
    xp: int
    forfeits_xp: bool
    favor: int | None
    hidden: bool
    facts: list[str]
    points: int | None = None
    own_points: int | None = None
    temp_hp: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    state: Health | None = None
    death_saves: DeathSaves | None = None
    # How many of each the host game counts up to.
    death_save_steps: DeathSaves | None = None
    hit_points: str = ""
    condition: str = ""
    undecided: bool | None = None


def character(state: State, sheet: Character, seat: Seat) -> CharacterView:
    known = CharacterView(
        name=sheet.name,
        npc=sheet.npc,
        level=sheet.level if state.game.hosts else None,
        god=sheet.god,
        piety=dict(sheet.piety),
        xp=sheet.xp,
        forfeits_xp=sheet.id in state.forfeits and state.options.earns_xp and not sheet.npc,
        favor=sheet.favor if seat.gm else None,
        hidden=sheet.hidden,
        facts=list(_facts(state, sheet, seat)),
    )
    if not seat.sees_sheet(sheet):
        return known
    vitals = sheet.vitals if state.game.hosts else Vitals(state=sheet.vitals.state)
    tally = state.game.tally if vitals.sinking else None
    undecided = questions.is_undecided(state, sheet)
    return replace(
        known,
        undecided=undecided,
        points=balance.points(state, sheet),
        own_points=sheet.points,
        temp_hp=vitals.temp_hp,
        hp=vitals.hp,
        max_hp=vitals.max_hp,
        con=vitals.con,
        state=vitals.state,
        death_saves=DeathSaves(vitals.successes, vitals.failures) if tally else None,
        death_save_steps=DeathSaves(*tally) if tally else None,
        hit_points="" if undecided else phrases.hit_points(vitals),
        condition="undecided" if undecided else phrases.condition(vitals),
    )


def _facts(state: State, sheet: Character, seat: Seat) -> Iterator[str]:
    options = state.options
    if sheet.level and state.game.hosts:
        yield f"level {sheet.level}"
    piety = {god: held for god, held in sheet.piety.items() if held and options.prayers}
    gods = [sheet.god, *piety] if sheet.god else piety
    for god in dict.fromkeys(gods):
        yield f"{god} +{piety[god]}" if god in piety else god
    if sheet.favor is not None and seat.gm and options.points:
        yield f"Favor {sheet.favor}%"
    if sheet.xp and options.xp:
        yield f"{sheet.xp:,} XP"


def characters(state: State, seat: Seat) -> list[CharacterView]:
    return [character(state, sheet, seat) for sheet in state.roster if seat.gm or not sheet.hidden]


class ArtifactView(View, frozen=True):
    """One that is lost has no `bearer`. `what` is its kind and its god, in words.

    It is `of_use` while someone bears it, and it has a point to lend or counts in prayers.
    """

    name: str
    god: str | None
    bearer: str | None
    spent: bool
    lends_point: bool
    relic: bool
    amulet: bool
    what: str
    of_use: bool


def artifact(state: State, thing: Artifact) -> ArtifactView:
    bearer = bearer_of(state, thing)
    lends = state.options.points and thing.lends_point and not thing.spent
    counts = state.options.prayers and (thing.relic or thing.amulet)
    return ArtifactView(
        name=thing.name,
        god=thing.god,
        bearer=bearer.name if bearer else None,
        spent=thing.spent,
        lends_point=thing.lends_point,
        relic=thing.relic,
        amulet=thing.amulet,
        what=phrases.artifact_noun(thing),
        of_use=bearer is not None and (lends or counts),
    )


def artifacts(state: State, seat: Seat) -> list[ArtifactView]:
    """Players see only those that a PC bears."""
    seen = []
    for thing in state.artifacts.values():
        bearer = bearer_of(state, thing)
        if seat.gm or (bearer and seat.sees_sheet(bearer)):
            seen.append(artifact(state, thing))
    return seen


class Share(View, frozen=True):
    who: str
    xp: int
    forfeited: bool


class EncounterView(View, frozen=True):
    """`share` is None until it is paid. `shares` then has each character's, forfeited or not."""

    id: int
    name: str
    present: list[str]
    forfeits: list[str]
    share: int | None = None
    shares: list[Share] | None = None


def encounter(state: State, ended: Encounter, paid: XpAwarded | None = None) -> EncounterView:
    present = [state.characters[id].name for id in ended.present]
    forfeits = [state.characters[id].name for id in ended.forfeits]
    if paid is None:
        return EncounterView(ended.id, ended.name, present, forfeits)
    earners = sorted((*paid.paid, *paid.withheld), key=lambda who: who.id)
    shares = [Share(who.name, paid.share_of(who), who in paid.withheld) for who in earners]
    return EncounterView(ended.id, ended.name, present, forfeits, paid.share, shares)
