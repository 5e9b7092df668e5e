"""Pleas and prayers."""

from typing import Annotated

from msgspec import field

from ...rules import debts
from ...rules.names import tidy
from ...rules.prayers import call, pantheon, pleas
from ...rules.prayers.call import Answer, Petition
from ...rules.records import Who
from ...rules.refusals import Refusal
from ...rules.state import State
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DICE, ID, WHO, Field
from ..catalog.reply import Reply
from ..reporting.debt_line import debt_line, idea_lines
from ..seats import ONLOOKER
from ..text.advice import quoted
from ..text.audience import Audience
from ..text.line import Line, head
from ..text.narration import prayers as narration
from ..views import prayers
from ..views.base import View
from ..views.prayers import PrayedView
from .modifiers import WithModifiers

TO = fields.god("The god or servant called on: their own unless told.")
PLEDGE = Field("text", "What they promise in return.")
AGAINST = fields.character("A character that it is aimed at.")
PLEA = Field("text", "What they ask for.")


class OnePlea(View, frozen=True):
    plea: prayers.PleaView = field(name="request")


class Plead(Command, frozen=True):
    """Make a plea, which waits for the GM to judge it."""

    about = About("plead", "Prayers", 'plead Davion --to Ilvir --plea "Save us"', "own")
    who: Annotated[str, WHO]
    plea: Annotated[str, PLEA]
    to: Annotated[str | None, TO] = None
    pledge: Annotated[str, PLEDGE] = ""

    def run(self, context: Context) -> Reply[OnePlea]:
        state = context.state
        state.require("prayers")
        caller = context.character(self.who)
        god = pantheon.called_on(context.known, self.to, caller)
        plea = pleas.plead(context.decision, caller, god, self.plea, self.pledge)
        tips = [
            f"For what this god finds worthy: divine gods {quoted(god.name)}",
            f"To judge it: divine pray --request {plea.id} --worth WORTH",
        ]
        return Reply(OnePlea(prayers.plea(context.state, plea)), tips=tips)


class SetAside(View, frozen=True):
    pledge: str


class Dismiss(Command, frozen=True):
    """Set aside a waiting plea, with no dice, or a pledge that was heard, with no debt."""

    about = About("dismiss", "Prayers", "dismiss 1")
    request: Annotated[int | None, Field("number", "The plea’s number.", ID, positional=True)] = (
        None
    )
    prayer: Annotated[int | None, Field("number", "Or the prayer whose pledge it is.", ID)] = None

    def run(self, context: Context) -> Reply[OnePlea | SetAside]:
        if self.request and not self.prayer:
            plea = pleas.dismiss(context.decision, self.request)
            return Reply(OnePlea(prayers.plea(context.state, plea)))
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
        return pleas.waiting(state, self.request).who.id

    def run(self, context: Context) -> Reply[OnePlea]:
        plea = pleas.dismiss(context.decision, self.request, withdrawn=True)
        return Reply(OnePlea(prayers.plea(context.state, plea)))


class Pray(WithModifiers, frozen=True):
    """Resolve a prayer. With no character and no plea waiting, nothing is stored.

    A character's own piety counts by itself, and so does a relic or an amulet that they bear.
    """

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
    ideas: Annotated[bool, fields.flag("Show all our ideas for it, not only two.")] = False
    dice: Annotated[tuple[int, ...], DICE] = ()

    @property
    def writes(self) -> bool:
        return bool(self.who or self.request)

    @property
    def needs_campaign(self) -> bool:
        return self.writes

    def run(self, context: Context) -> Reply[PrayedView]:
        if (self.to and self.request) or not (self.to or self.request or self.who):
            raise Refusal(
                "invalid", "Name either a god or a waiting plea.", "Give --to GOD or --request ID."
            )
        answer = call.pray(context.decision, self._petition(context))
        context.cautions += answer.warnings
        state, prayer = context.state, answer.prayer
        view = prayers.prayed(state, answer, context.seat)
        counsel = idea_lines(view.ideas if self.ideas else view.first_ideas)
        if prayer.who:
            lines = [*_already_owed(context, prayer.who, answer), *counsel]
            return Reply(view, lines, answer.warnings, _tips(view, prayer.who))
        # No event is recorded, so nothing else would tell of it.
        told = list(narration.prayed(prayer, Audience(state, context.seat)))
        public = [] if self.secret else list(narration.prayed(prayer, Audience(state, ONLOOKER)))
        return Reply(view, [*told, *counsel], answer.warnings, public=public)

    def _petition(self, context: Context) -> Petition:
        return Petition(
            caller=context.maybe(self.who),
            to=self.to,
            plea=self.request,
            words=self.plea,
            pledge=self.pledge,
            on_behalf=tidy(self.for_),
            against=context.maybe(self.against),
            worth=self.worth,
            modifiers=self.modifiers,
            why=tidy(self.why),
            secret=self.secret,
            spare=self.spare,
        )


def _already_owed(context: Context, caller: Who, answer: Answer) -> list[Line]:
    god = answer.prayer.god
    owed = debts.open_to(context.state, caller.id, god)
    earlier = [debt for debt in owed if not (answer.debt and debt.id == answer.debt.id)]
    lines = [debt_line(debt) for debt in prayers.known_debts(context.state, context.seat, earlier)]
    return [head(f"From before, with {god}"), *lines[-10:]] if lines else []


def _tips(view: PrayedView, caller: Who) -> list[str]:
    tips = []
    if view.debt:
        debt = f"divine debt {view.debt.id}"
        tips.append(f"For more ideas: {debt}. To write it: {debt} --idea N, or --text TEXT")
    if view.offers:
        owe = f"divine owe {quoted(caller.name)} --prayer {view.prayer.id}"
        tips.append(f"To make the pledge a debt: {owe}{'' if view.prayer.secret else ' --reveal'}")
        tips.append(f"To set it aside: divine dismiss --prayer {view.prayer.id}")
    return tips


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
