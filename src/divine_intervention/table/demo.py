"""The sample campaign, made by playing the two rules' worked examples."""

import tempfile

from ..rules.games import DEFAULT_GAME
from ..rules.structs import replace
from ..storage import backups
from ..storage.home import Home
from .catalog.command import Command, Context
from .catalog.reply import Reply
from .commands.artifacts import GiveArtifact
from .commands.campaigns import hosts
from .commands.dates import GameDate
from .commands.debts import Owe, WriteDebt
from .commands.encounters import EndEncounter
from .commands.harm import Bleed, Damage, Heal, Slay
from .commands.notes import Note
from .commands.party import Add, Edit
from .commands.points import Reroll, Stabilize
from .commands.prayers import Plead, Pray
from .commands.rewards import Grant
from .commands.rolls import MakeRoll
from .commands.setup import begin
from .commands.undo import Undo
from .text.line import Line, head
from .transaction import Table
from .views.campaigns import CampaignName, Chosen

NAME = "Sample"
_TAKEN_BACK = head("The GM takes that back.")

_SAVE_US = Pray(who="Davion", plea="Let us both live", for_="his wife")
# A scene's introduction, or a command.
_STORY: tuple[str | Command, ...] = (
    "Three travellers take the road. Each starts with one point.",
    GameDate(when="3 Peonu 718"),
    Add(who="Rannos", level=1, hp=20, god="Larani", piety=1),
    Add(who="Lars", level=5, hp=30, god="Peoni", piety=2),
    Add(who="Davion", level=2, hp=9, god="Ilvir", piety=2),
    "Rannos creeps through a barracks full of sleeping soldiers, and his foot finds a breastplate.",
    Reroll(who="Rannos", was="1+6", why="Moving silently past the sleepers", vs=15, dice=(15,)),
    "Outside waits an ogre, and Rannos has no point left. Lars has one.",
    MakeRoll(who="Ogre", expression="d20+8", kind="attack", vs=18, target="Rannos", dice=(15,)),
    Damage(who="Rannos", expression="32"),
    Reroll(who="Lars", dice=(3,)),
    EndEncounter(name="The barracks", xp=900),
    "Seasons pass, and levels bring points. A priest of Morgath lays a killing hand on Rannos.",
    GameDate(when="20 Kelen 720"),
    Edit(who="Rannos", level=7, max_hp=44, hp=44),
    MakeRoll(who="Rannos", expression="d20+4", kind="save", vs=17, dice=(6,)),
    Slay(who="Rannos", otherwise="19"),
    Reroll(who="Rannos", dice=(9,)),
    Reroll(who="Rannos", dice=(16,)),
    "The temple roof comes down on him. He trusts to luck until the very last round.",
    Damage(who="Rannos", expression="33"),
    Bleed(who="Rannos", dice=(48,)),
    Bleed(who="Rannos", dice=(77,)),
    Stabilize(who="Rannos"),
    EndEncounter(name="The black temple", xp=1800),
    Heal(who="Rannos", expression="53"),
    Grant(god="Larani", reason="Threw down an altar of Morgath"),
    GiveArtifact(name="the Sheaf of Dawn", god="Peoni", bearer="Lars"),
    Grant(god="Peoni", reason="Nursed the temple’s prisoners back to health"),
    "Robbers leave Davion the painter and his wife for dead. His prayer could go four ways, "
    "and the GM undoes the first three.",
    GameDate(when="2 Nolus 720"),
    replace(_SAVE_US, dice=(17, 17)),
    Note("A branch cracks in the wood and the robbers bolt. Both wounds prove shallow.", prayer=1),
    *[Undo()] * 2,
    replace(_SAVE_US, dice=(17, 8)),
    WriteDebt(
        1, "minor", "Mend the temple’s peeling murals, as a beast bade him in a dream", reveal=True
    ),
    *[Undo()] * 2,
    replace(_SAVE_US, dice=(15, 11)),
    Note("Nobody comes down the road until morning, and that is too late for either.", prayer=3),
    *[Undo()] * 2,
    replace(_SAVE_US, spare=True, dice=(15, 3)),
    WriteDebt(2, "curse", "His painting arm will not hold a brush", due="in 3 months", reveal=True),
    Note(
        "The robbers take fright. Davion wakes at dawn with a shattered arm, and alone.", prayer=4
    ),
    "Widowed and bitter, Davion gives up on Ilvir and tries a god who enjoys revenge.",
    GameDate(when="+1 tenday"),
    Edit(who="Davion", no_god=True, reason="Ilvir let his wife die"),
    Plead(who="Davion", to="Morgath", plea="Let the robbers hang"),
    Pray(request=1, worth="worthy", dice=(14, 8)),
    WriteDebt(3, "major", "Carry his wife’s bones to Morgath’s priests", due="before the new moon"),
    Owe(who="Davion", prayer=5, kind="major", text="His soul", due="when he dies"),
    GameDate(when="+5 days"),
    Note(
        "The robbers hang. At the foot of the gallows a stranger slips Davion a letter.", prayer=5
    ),
    WriteDebt(3, reveal=True),
    "On the way to the grave, a troll comes out from under a bridge. The rest is up to you.",
    GameDate(when="+8 days"),
    Plead(
        who="Lars",
        plea="Let the ferryman’s fever break",
        pledge="I will nurse his village until spring",
    ),
    Damage(who="Rannos", expression="21"),
    MakeRoll(who="Troll", expression="d20+9", kind="attack", vs=19, target="Rannos", dice=(12,)),
    Damage(who="Rannos", expression="35"),
)


class Demo(Command, frozen=True):
    """Play the rules' worked examples into a campaign called Sample, and choose it.

    A Sample that is already there is kept as it is.
    """

    about = hosts("demo", "demo")

    def run(self, context: Context) -> Reply[Chosen]:
        return make(context.home, context.time)


def make(home: Home, time: str) -> Reply[Chosen]:
    lines: list[Line] = []
    with tempfile.TemporaryDirectory() as folder:
        # Played apart, so that the sample appears whole or not at all.
        stage = Home(folder)
        begin(stage, NAME, DEFAULT_GAME, time)
        with Table(stage, NAME) as table:
            for step in _STORY:
                if isinstance(step, str):
                    lines.append(Line(step, "story"))
                    continue
                told = table.perform(step).public
                if isinstance(step, Undo):
                    told = [] if lines[-1] == _TAKEN_BACK else [_TAKEN_BACK]
                lines += told
        kept = home.spelling(NAME)
        if not kept:
            backups.copy(home, stage.path(NAME), NAME)
    name = kept or NAME
    home.choose(name)
    ending = f"{name} was already there, and is as you left it." if kept else f"Now playing {name}."
    return Reply(
        Chosen(CampaignName(name)),
        [*lines, Line(ending, "story")],
        tips=[
            "To save Rannos: divine reroll Lars. To judge the plea: divine pray --request 2",
            "Or look around with divine status, or at the web table with divine serve.",
        ],
    )
