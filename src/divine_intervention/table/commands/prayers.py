"""Pleas and prayers."""

from typing import Annotated, get_args

from ...rules import debts, limits
from ...rules.gods import God
from ...rules.names import listed, tidy
from ...rules.prayers import call, ideas, pantheon
from ...rules.prayers.call import Call
from ...rules.records import Prayer, Worth
from ...rules.refusals import Refusal
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import CAREFUL, DICE, ID, WHO, Field
from ..catalog.reply import Reply
from ..seats import ONLOOKER
from ..text.audience import Audience
from ..text.debt_line import debt_line
from ..text.line import head
from ..text.narration.prayers import prayed
from ..text.tips import quoted
from ..views import debt_offers, prayers
from ..views.base import View
from ..views.prayers import Idea, PrayedView
from .debts import idea_lines, numbered, writing_tips

TO = fields.god("The god or servant called on: their own unless told.")
PLEDGE = Field("text", "What they promise in return.")
AGAINST = fields.character("A character that it is aimed at.")
PLEA = Field("text", "What they ask for.")


class WithModifiers(Command, frozen=True, kw_only=True):
    worth: Annotated[
        Worth, Field("choice", "How the god sees the call.", choices=get_args(Worth))
    ] = "neutral"
    piety: Annotated[
        int | None, Field("number", "Piety, in place of the character’s own.", limits.PIETY)
    ] = None
    ceremony: Annotated[int, Field("number", "For a ceremony or a pledge.", limits.CEREMONY)] = 0
    relic: Annotated[bool, fields.flag("They have a Holy Relic.")] = False
    amulet: Annotated[bool, fields.flag("They have an Amulet of Divine Vision.")] = False
    other: Annotated[
        int, Field("number", "Any other factor, such as a holy day.", limits.OTHER)
    ] = 0

    def call_on(self, god: God, state: State, caller: Character | None) -> Call:
        held = call.piety(state, caller, god) if caller else 0
        piety = held if self.piety is None else self.piety
        stack = state.options.stack_relics
        return Call(
            god, piety, self.worth, self.ceremony, self.relic, self.amulet, stack, self.other
        )


class Requested(View, frozen=True):
    request: prayers.PleaView


class Plead(Command, frozen=True):
    """Make a plea, which waits for the GM to judge it."""

    about = About("plead", "Prayers", 'plead Davion --to Ilvir --plea "Save us"', "own")
    who: Annotated[str, WHO]
    plea: Annotated[str, PLEA]
    to: Annotated[str | None, TO] = None
    pledge: Annotated[str, PLEDGE] = ""

    def run(self, context: Context) -> Reply[Requested]:
        state = context.state
        state.require("prayers")
        if not self.plea:
            raise Refusal("invalid", "A plea needs words. Say what they ask for.")
        caller = context.character(self.who)
        god = pantheon.called_on(context.known, self.to, caller)
        plea = call.plead(context.decision, caller, god, self.plea, self.pledge)
        tips = [
            f"For what this god finds worthy: divine gods {quoted(god.name)}",
            f"To judge it: divine pray --request {plea.id} --worth WORTH",
            *_relic_tips(state, caller, god),
        ]
        return Reply(Requested(prayers.plea(context.state, plea)), tips=tips)


class SetAside(View, frozen=True):
    pledge: str


class Dismiss(Command, frozen=True):
    """Set aside a waiting plea, with no dice, or a pledge that was heard, with no debt."""

    about = About("dismiss", "Prayers", "dismiss 1")
    request: Annotated[int | None, Field("number", "The plea’s number.", ID, positional=True)] = (
        None
    )
    prayer: Annotated[int | None, Field("number", "Or the prayer whose pledge it is.", ID)] = None

    def run(self, context: Context) -> Reply[Requested | SetAside]:
        if self.request and not self.prayer:
            plea = call.dismiss(context.decision, self.request)
            return Reply(Requested(prayers.plea(context.state, plea)))
        if self.prayer and not self.request:
            return Reply(SetAside(debts.set_pledge_aside(context.decision, self.prayer).pledge))
        raise Refusal(
            "invalid",
            "Name either a plea, or the prayer of a pledge.",
            "For example: divine dismiss 1, or divine dismiss --prayer 1",
        )


class Withdraw(Command, frozen=True):
    """Take back a plea that the GM has not yet judged."""

    about = About("withdraw", "Prayers", "withdraw 1", "own")
    request: Annotated[int, Field("number", "The plea’s number.", ID, positional=True)]

    def actor(self, state: State) -> int:
        return call.waiting(state, self.request).who.id

    def run(self, context: Context) -> Reply[Requested]:
        plea = call.dismiss(context.decision, self.request, withdrawn=True)
        return Reply(Requested(prayers.plea(context.state, plea)))


class Pray(WithModifiers, frozen=True):
    """Resolve a prayer. With no character and no plea waiting, nothing is stored."""

    about = About("pray", "Prayers", "pray Davion --to Ilvir --worth worthy --dice 17,8")
    who: Annotated[str | None, fields.character("Who prays.", positional=True)] = None
    to: Annotated[str | None, TO] = None
    request: Annotated[int | None, Field("number", "Or the waiting plea to judge.", ID)] = None
    plea: Annotated[str, PLEA] = ""
    pledge: Annotated[str, PLEDGE] = ""
    for_: Annotated[str, Field("text", "For whom the help is asked.")] = ""
    why: Annotated[str, Field("text", "What the other factor is.")] = ""
    against: Annotated[str | None, AGAINST] = None
    secret: Annotated[bool, fields.flag("Players see neither it nor its debt.")] = False
    spare: Annotated[bool, fields.flag("If retribution comes, save them to punish later.")] = False
    dice: Annotated[tuple[int, ...], DICE] = ()
    careful: Annotated[bool, CAREFUL] = False

    @property
    def writes(self) -> bool:
        return bool(self.who or self.request)

    @property
    def needs_campaign(self) -> bool:
        return self.writes

    def run(self, context: Context) -> Reply[PrayedView]:
        state = context.state
        state.require("prayers")
        if (self.to and self.request) or not (self.to or self.request or self.who):
            raise Refusal(
                "invalid", "Name either a god or a waiting plea.", "Give --to GOD or --request ID."
            )
        plea = call.waiting(state, self.request) if self.request else None
        caller, against = context.maybe(self.who), context.maybe(self.against)
        if plea:
            pleader = state.characters[plea.who.id]
            if caller and caller.id != pleader.id:
                raise Refusal("invalid", f"Plea {plea.id} is {pleader.name}’s. Leave out the name.")
            caller = pleader
        god = call.addressed(state, plea) if plea else pantheon.called_on(state, self.to, caller)
        warnings = call.concord_warnings(state, god, against)
        prayer = replace(
            call.resolve(self.call_on(god, state, caller), context.decision.dice),
            plea=self.plea,
            pledge=self.pledge,
            on_behalf=tidy(self.for_),
            why=tidy(self.why),
            against=against.who if against else None,
            secret=self.secret,
        )
        if caller is None:
            reply = _counsel(context, prayer)
            told, public = (
                list(prayed(prayer, Audience(state, seat))) for seat in (context.seat, ONLOOKER)
            )
            return replace(
                reply,
                lines=[*told, *reply.lines],
                public=() if self.secret else public,
                warnings=warnings,
            )
        reply = _counsel(context, call.pray(context.decision, caller, prayer, plea, self.spare))
        earlier = [
            debt_line(each)
            for each in prayers.known_debts(
                state, context.seat, debts.open_to(state, caller.id, god.name)
            )
        ]
        owing = [head(f"Already owed to {god.name}"), *earlier[-10:]] if earlier else []
        hints = [] if self.relic else _relic_tips(state, caller, god)
        return replace(
            reply, lines=[*owing, *reply.lines], warnings=warnings, tips=[*hints, *reply.tips]
        )


def _relic_tips(state: State, caller: Character, god: God) -> list[str]:
    relics = call.relics(state, caller, god)
    return [f"{caller.name} carries {listed(relics)}. To count a relic: --relic"] if relics else []


def _counsel(context: Context, prayer: Prayer) -> Reply[PrayedView]:
    """The prayer, with our ideas for how its aid and its debt might go."""
    state, cause = context.state, debts.CAUSES.get(prayer.outcome)
    debt = state.debts[state.ids.debt] if cause and prayer.id else None
    if prayer.id:
        aid = ideas.for_aid(state, prayer.god, prayer.id)
        owed = ideas.for_debt(state, debt) if debt else []
    else:
        # Nothing is kept of a one-off prayer, so its ideas turn with its die.
        aid = ideas.draw(state, prayer.god, "aid", prayer.second - 1, 2)
        owed = ideas.for_cause(state, prayer.god, cause, prayer.second - 1) if cause else []
    found = [Idea(None, "aid", text) for text in aid if prayer.aided] + numbered(owed)
    shown = prayers.debt(state, debt, context.seat) if debt else None
    pledge = debt_offers.for_pledge(state, prayer)
    hold = []
    if pledge and prayer.who:
        owe = f"divine owe {quoted(prayer.who.name)} --prayer {prayer.id}"
        reveal = "" if prayer.secret else " --reveal"
        hold = [
            f"To make the pledge a debt: {owe}{reveal}",
            f"To set it aside: divine dismiss --prayer {prayer.id}",
        ]
    data = PrayedView(prayers.prayer(state, prayer), shown, found, pledge)
    return Reply(data, idea_lines(found), tips=[*writing_tips(debt, owed), *hold])


class CounteredPrayer(View, frozen=True):
    id: int
    countered_by: str


class CounteredView(View, frozen=True):
    prayer: CounteredPrayer


class Counter(Command, frozen=True):
    """Have an opposed god cancel a prayer's aid, and its condition."""

    about = About("counter", "Prayers", "counter 1 --by Agrik")
    prayer: Annotated[int, Field("number", "The prayer’s number.", ID, positional=True)]
    by: Annotated[str, fields.god("The god who opposes it.")]

    def run(self, context: Context) -> Reply[CounteredView]:
        context.state.require("prayers")
        by = pantheon.of(context.state).find(self.by)
        warnings = call.counter(context.decision, self.prayer, by)
        return Reply(CounteredView(CounteredPrayer(self.prayer, by.name)), warnings=warnings)
