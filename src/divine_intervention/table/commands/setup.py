"""Making a campaign, and setting its options."""

from typing import Annotated, Literal, get_args

from msgspec import convert

from ...rules import options
from ...rules.events import OptionSet
from ...rules.games import DEFAULT_GAME, GAMES
from ...rules.names import listed
from ...rules.options import Choices, Rules
from ...rules.records import Cost
from ...rules.refusals import Refusal
from ...rules.state import Gain, Xp
from ...storage.action import Action
from ...storage.home import Home
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..text.line import Line, head
from ..text.narration.party import playing
from ..views.base import View
from ..views.campaigns import CampaignInPlay, Chosen
from .campaigns import hosts

_ON_OFF = ("on", "off")
# Each option, and the values that it can take.
OPTIONS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("points", "prayers", "allies", "stack-relics", "typed-dice"), _ON_OFF),
    "xp": get_args(Xp),
    "gain": get_args(Gain),
    "cost": get_args(Cost),
    "game": tuple(GAMES),
}
_VALUES = tuple(dict.fromkeys(value for values in OPTIONS.values() for value in values))


def begin(home: Home, name: str, game: str, time: str, choices: Choices | None = None) -> None:
    """Make a campaign without choosing it."""
    with home.creating(name) as store:
        store.append(Action(1, time, 0, "new", options.beginning(game, choices or Choices())))


class New(Command, frozen=True):
    """Make a campaign, and choose it.

    With no host game, as for HârnMaster, points and XP start off and nothing shows hp or levels.
    """

    about = hosts("new", "new Thursday --game 5e --milestones --gods none")
    name: Annotated[str, Field("name", "Its name, which is also its file’s.", positional=True)]
    game: Annotated[str, Field("choice", "The host game.", choices=tuple(GAMES))] = DEFAULT_GAME
    rules: Annotated[
        Rules | None, Field("choice", "Which of the two rules to use.", choices=get_args(Rules))
    ] = None
    milestones: Annotated[bool, fields.flag("Keep no XP. A point then costs a debt.")] = False
    xp_on_sheets: Annotated[
        bool, fields.flag("Players keep their own XP. A point still forfeits an encounter’s.")
    ] = False
    xp: Annotated[
        Xp | None,
        Field("choice", "Those two as one question, for forms.", choices=get_args(Xp), hidden=True),
    ] = None
    allies: Annotated[bool, fields.flag("Allies may spend points for one another.")] = False
    gods: Annotated[
        Literal["harn", "none"],
        Field("choice", "The gods to start with.", choices=("harn", "none")),
    ] = "harn"

    @property
    def choices(self) -> Choices:
        if self.milestones and self.xp_on_sheets:
            raise Refusal("invalid", "Level by milestone or by XP on sheets, but not both.")
        xp = self.xp
        if self.milestones:
            xp = "off"
        if self.xp_on_sheets:
            xp = "sheets"
        return Choices(self.rules, xp, self.allies, self.gods == "harn")

    def run(self, context: Context) -> Reply[Chosen]:
        begin(context.home, self.name, self.game, context.time, self.choices)
        context.home.choose(self.name)
        sheet = " --level N --hp N" if GAMES[self.game].hosts else ""
        tips = [f"Now add the party: divine add WHO{sheet} --god GOD"]
        if not self.choices.harn:
            tips.append("And their gods, from the setting’s table: divine pantheon FILE --dry-run")
            tips.append("Or one at a time: divine god NAME --like DOMAIN")
        told = head(f"{self.name} begins{playing(self.game)}.")
        return Reply(Chosen(CampaignInPlay(self.name, self.game)), [told], tips=tips)


class OptionView(View, frozen=True):
    option: str
    value: str


class Set(Command, frozen=True):
    """Change one of the campaign's options.

    points, prayers: whether each rule is in use. allies: whether the same side may reroll after one
    another and stabilise one another. stack-relics: whether a relic and an amulet both count.
    typed-dice: whether players may type their own faces. xp: on to keep it here, sheets if the
    players keep their own, off for levelling by milestone. gain: which levels pay a point. cost:
    what a point costs besides itself. game: the host game.
    """

    about = About("set", "Campaigns", "set allies on")
    option: Annotated[str, Field("choice", "The option.", choices=tuple(OPTIONS), positional=True)]
    value: Annotated[str, Field("choice", "Its new value.", choices=_VALUES, positional=True)]

    def run(self, context: Context) -> Reply[OptionView]:
        if self.value not in (allowed := OPTIONS[self.option]):
            raise Refusal("invalid", f"{self.option} can be {listed(allowed, 'or')}.")
        if self.option == "game":
            options.change_game(context.decision, self.value)
        elif self.option == "xp":
            options.change_xp(context.decision, convert(self.value, Xp))
        else:
            value = {"on": True, "off": False}.get(self.value, self.value)
            setting = {"option": self.option.replace("-", "_"), "value": value}
            context.decision.record(convert(setting, OptionSet))
        now = context.state.options
        tips = []
        if self.option == "xp" and now.points and now.cost != "xp":
            whose = "XP too" if now.xp else "XP that the players keep on their sheets"
            tips.append(f"For a point to cost {whose}: divine set cost xp")
        lines = []
        if self.option in ("xp", "cost") and now.xp_kept == "sheets":
            lines.append(Line("The players keep their own XP, and you are told who earns none."))
        return Reply(OptionView(self.option, self.value), lines, tips=tips)
