"""Exact odds."""

from fractions import Fraction
from typing import Annotated

from ...rules import limits, notation, odds, questions
from ...rules.games import GAMES
from ...rules.gods import God
from ...rules.points import balance
from ...rules.prayers import modifiers, pantheon
from ...rules.prayers.call import Call, concord_warnings
from ...rules.records import RollKind
from ...rules.refusals import Refusal
from ...rules.state import Character
from ...rules.structs import replace
from ...rules.vitals import Vitals
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..seats import forbidden
from ..text import phrases
from ..text.line import count, head
from ..views.odds import DyingOdds, PrayerOdds, RankedGods, RerollOdds, prayer
from .modifiers import WithModifiers
from .prayers import AGAINST, TO

FOR = fields.character("Fill in the rest from this character.")
HOST_GAMES = tuple(name for name, game in GAMES.items() if game.hosts)
GAME = Field("choice", "The host game, if not the campaign’s.", choices=HOST_GAMES)
FAVOR = Field("number", "The percent chance that each request is answered.", limits.FAVOR)


def counsels(name: str, example: str) -> About:
    return About(name, "Counsel", example, "anyone", writes=False, needs_campaign=False)


def _chances(
    asked: WithModifiers, context: Context, god: God, caller: Character | None
) -> PrayerOdds:
    state = context.state
    if caller and not context.seat.sees_sheet(caller):
        # What an NPC bears is the GM's secret.
        state = replace(state, artifacts={})
    call = Call(god, asked.worth, modifiers.bonuses(state, caller, god, asked.modifiers))
    borne = modifiers.relics(state, caller, god) if caller else []
    masters = pantheon.of(state).lineage(god)[1:]
    return replace(
        prayer(call),
        relics=[relic.name for relic in borne],
        masters=[master.name for master in masters],
    )


class OddsPray(WithModifiers, frozen=True, kw_only=True):
    """The exact chance of each outcome of a prayer."""

    about = counsels("odds pray", "odds pray --to Ilvir --piety 2")
    to: Annotated[str | None, TO] = None
    for_: Annotated[str | None, FOR] = None
    against: Annotated[str | None, AGAINST] = None

    def run(self, context: Context) -> Reply[PrayerOdds]:
        state, caller = context.state, context.maybe(self.for_)
        god = pantheon.called_on(context.known, self.to, caller)
        data = _chances(self, context, god, caller)
        bonuses = phrases.modifiers(tuple(data.modifiers.items()))
        told = f"A prayer to {god.name}, needing {god.target}. Modifiers: {bonuses}."
        hopeless = ["This prayer cannot succeed at all."] if data.aid == "0" else []
        return Reply(
            data, [head(told)], concord_warnings(state, god, context.maybe(self.against)) + hopeless
        )


class OddsGods(WithModifiers, frozen=True):
    """Every god, ranked by the chance of aid, then of free aid, then of escaping retribution."""

    about = counsels("odds gods", "odds gods --for Davion --worth worthy")
    for_: Annotated[str | None, FOR] = None

    def run(self, context: Context) -> Reply[RankedGods]:
        caller = context.maybe(self.for_)
        gods = pantheon.of(context.state).gods
        found = [_chances(self, context, god, caller) for god in gods]
        found.sort(
            key=lambda god: [Fraction(god.aid), Fraction(god.granted), Fraction(god.unanswered)],
            reverse=True,
        )
        return Reply(RankedGods(found))


def _subject(
    context: Context, typed: str | None, favor: int | None
) -> tuple[Character | None, int | None]:
    """The character to fill in from, and the Favor to reckon with. Only the GM's odds know it."""
    character = context.maybe(typed)
    if character and not context.seat.sees_sheet(character):
        raise forbidden("An NPC’s points and hp are the GM’s secret. Give the numbers yourself.")
    if favor is None and character and context.seat.gm:
        return character, character.favor
    return character, favor


def _favor_note(favor: int | None) -> str:
    return "if every request is answered" if favor is None else f"at Favor {favor}%"


class OddsReroll(Command, frozen=True):
    """The chance that a failed roll ends in success, spending points until it does.

    Spending stops when the points run out or a request goes unanswered. Any other dice in the roll
    count as not yet seen, and stay the same through every reroll.
    """

    about = counsels("odds reroll", "odds reroll d20+3 --vs 15 --points 2")
    expression: Annotated[str, Field("expression", "A roll with one d20.", positional=True)]
    vs: Annotated[int, Field("number", "The AC or DC to reach.")]
    kind: Annotated[
        RollKind, Field("choice", "What it is for.", choices=("attack", "save", "check"))
    ] = "check"
    points: Annotated[int | None, Field("number", "Points to spend: 1 unless told.", (0, 100))] = (
        None
    )
    favor: Annotated[int | None, FAVOR] = None
    game: Annotated[str | None, GAME] = None
    for_: Annotated[str | None, FOR] = None

    def run(self, context: Context) -> Reply[RerollOdds]:
        character, favor = _subject(context, self.for_, self.favor)
        game = GAMES[self.game] if self.game else context.state.game
        held = min(balance.points(context.state, character), 100) if character else 1
        points = held if self.points is None else self.points
        expression = notation.parse_d20(self.expression)
        most_work = odds.GM_WORK if context.seat.gm else odds.PLAYER_WORK
        chance = odds.reroll(game, expression, self.kind, self.vs, points, favor, most_work)
        told = (
            f"Rerolling {expression.text} against {self.vs} "
            f"with {count(points, 'point')}, {_favor_note(favor)}."
        )
        return Reply(RerollOdds(str(chance)), [head(told)])


class OddsDying(Command, frozen=True):
    """The chance of surviving: unaided, asking after the last check, and asking every round."""

    about = counsels("odds dying", "odds dying --hp -3 --favor 60")
    hp: Annotated[int | None, Field("number", "Their hp: just fallen unless told.", limits.HP)] = (
        None
    )
    game: Annotated[str | None, GAME] = None
    con: Annotated[int | None, Field("number", "Their Constitution.", limits.CON)] = None
    favor: Annotated[int | None, FAVOR] = None
    for_: Annotated[str | None, FOR] = None

    def run(self, context: Context) -> Reply[DyingOdds]:
        character, favor = _subject(context, self.for_, self.favor)
        game = GAMES[self.game] if self.game else context.state.game
        if character and self.hp is None:
            questions.require_decided(context.state, character)
        vitals = odds.dying_at(game, character.vitals if character else Vitals(), self.hp, self.con)
        if not vitals.sinking:
            raise Refusal(
                "invalid", f"In {game.title}, {phrases.health(vitals)} is not dying. Check the hp."
            )
        has_point = character is None or bool(balance.points(context.state, character))
        told = f"{game.title}, reckoned as {phrases.health(vitals)}, {_favor_note(favor)}."
        penniless = (
            [f"{character.name} has no point to spend."] if character and not has_point else []
        )
        asked = bool(character and character.vitals == vitals and character.id in character.unheard)
        chances = odds.dying(game, vitals, favor, has_point, asked)
        return Reply(
            DyingOdds(**{way: str(chance) for way, chance in chances.items()}),
            [head(told)],
            penniless,
        )
