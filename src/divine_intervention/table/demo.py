"""The sample campaign, made by playing the two rules' worked examples."""

import io
import tempfile

from ..rules.games import DEFAULT_GAME
from ..rules.state import State
from ..storage import archive
from ..storage.home import Home
from . import registry, service
from .catalog.command import Command, Context
from .catalog.reply import Reply
from .commands.campaigns import hosts
from .commands.setup import begin
from .open_table import Table
from .text.line import Line, head
from .views.campaigns import CampaignName, Chosen

_Step = tuple[str, dict[str, object]]

NAME = "Sample"
_IN_THE_STORY = {"Rannos", "Lars", "Davion", "the Sheaf of Dawn"}
_TAKEN_BACK = head("The GM takes that back.")


def _do(command: str, **arguments: object) -> _Step:
    return command, arguments


_SAVE_US = {"who": "Davion", "plea": "Let us both live", "for": "his wife"}
# A scene's introduction, or a command.
_STORY: tuple[str | _Step, ...] = (
    "Three travellers take the road. Each starts with one point.",
    _do("date", when="3 Peonu 718"),
    _do("add", who="Rannos", level=1, hp=20, god="Larani", piety=1),
    _do("add", who="Lars", level=5, hp=30, god="Peoni", piety=2),
    _do("add", who="Davion", level=2, hp=9, god="Ilvir", piety=2),
    "Rannos creeps through a barracks full of sleeping soldiers, and his foot finds a breastplate.",
    _do(
        "reroll",
        who="Rannos",
        was="1+6",
        why="Moving silently past the sleepers",
        vs=15,
        dice=(15,),
    ),
    "Outside waits an ogre, and Rannos has no point left. Lars has one.",
    _do("roll", who="Ogre", expression="d20+8", kind="attack", vs=18, target="Rannos", dice=(15,)),
    _do("damage", who="Rannos", expression="32"),
    _do("reroll", who="Lars", dice=(3,)),
    _do("end-encounter", name="The barracks", xp=900),
    "Seasons pass, and levels bring points. A priest of Morgath lays a killing hand on Rannos.",
    _do("date", when="20 Kelen 720"),
    _do("edit", who="Rannos", level=7, max_hp=44, hp=44),
    _do("roll", who="Rannos", expression="d20+4", kind="save", vs=17, dice=(6,)),
    _do("slay", who="Rannos", otherwise="19"),
    _do("reroll", who="Rannos", dice=(9,)),
    _do("reroll", who="Rannos", dice=(16,)),
    "The temple roof comes down on him. He trusts to luck until the very last round.",
    _do("damage", who="Rannos", expression="33", loose=True),
    _do("bleed", who="Rannos", dice=(48,)),
    _do("bleed", who="Rannos", dice=(77,)),
    _do("stabilize", who="Rannos"),
    _do("end-encounter", name="The black temple", xp=1800),
    _do("heal", who="Rannos", expression="53"),
    _do("grant", god="Larani", reason="Threw down an altar of Morgath"),
    _do("artifact", name="the Sheaf of Dawn", god="Peoni", bearer="Lars"),
    _do("grant", god="Peoni", reason="Nursed the temple’s prisoners back to health"),
    "Robbers leave Davion the painter and his wife for dead. His prayer could go four ways, "
    "and the GM undoes the first three.",
    _do("date", when="2 Nolus 720"),
    _do("pray", **_SAVE_US, dice=(17, 17)),
    _do(
        "note",
        text="A branch cracks in the wood and the robbers bolt. Both wounds prove shallow.",
        prayer=1,
    ),
    _do("undo"),
    _do("undo"),
    _do("pray", **_SAVE_US, dice=(17, 8)),
    _do(
        "debt",
        id=1,
        kind="minor",
        text="Mend the temple’s peeling murals, as a beast bade him in a dream",
        reveal=True,
    ),
    _do("undo"),
    _do("undo"),
    _do("pray", **_SAVE_US, dice=(15, 11)),
    _do(
        "note",
        text="Nobody comes down the road until morning, and that is too late for either.",
        prayer=3,
    ),
    _do("undo"),
    _do("undo"),
    _do("pray", **_SAVE_US, spare=True, dice=(15, 3)),
    _do(
        "debt",
        id=2,
        kind="curse",
        text="His painting arm will not hold a brush",
        due="in 3 months",
        reveal=True,
    ),
    _do(
        "note",
        text="The robbers take fright. Davion wakes at dawn with a shattered arm, and alone.",
        prayer=4,
    ),
    "Widowed and bitter, Davion gives up on Ilvir and tries a god who enjoys revenge.",
    _do("date", when="+1 tenday"),
    _do("edit", who="Davion", no_god=True, reason="Ilvir let his wife die"),
    _do("plead", who="Davion", to="Morgath", plea="Let the robbers hang"),
    _do("pray", request=1, worth="worthy", dice=(14, 8)),
    _do(
        "debt",
        id=3,
        kind="major",
        text="Carry his wife’s bones to Morgath’s priests",
        due="before the new moon",
    ),
    _do("owe", who="Davion", prayer=5, kind="major", text="His soul", due="when he dies"),
    _do("date", when="+5 days"),
    _do(
        "note",
        text="The robbers hang. At the foot of the gallows a stranger slips Davion a letter.",
        prayer=5,
    ),
    _do("debt", id=3, reveal=True),
    "On the way to the grave, a troll comes out from under a bridge. The rest is up to you.",
    _do("date", when="+8 days"),
    _do(
        "plead",
        who="Lars",
        plea="Let the ferryman’s fever break",
        pledge="I will nurse his village until spring",
    ),
    _do("damage", who="Rannos", expression="21"),
    _do("roll", who="Troll", expression="d20+9", kind="attack", vs=19, target="Rannos", dice=(12,)),
    _do("damage", who="Rannos", expression="35"),
)


class Demo(Command, frozen=True):
    """Play the rules' worked examples into a campaign called Sample, and choose it.

    A Sample that is already there is kept as it is.
    """

    about = hosts("demo", "demo")

    def run(self, context: Context) -> Reply[Chosen]:
        return make(context.home, context.time)


def is_sample(name: str, state: State) -> bool:
    """A campaign of the GM's own may have the same name."""
    names = {character.name for character in state.characters.values()}
    names |= {artifact.name for artifact in state.artifacts.values()}
    return name == NAME and names >= _IN_THE_STORY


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
                command, arguments = step
                told = service.run(table, registry.find(command), arguments).public
                if command == "undo":
                    told = [] if lines[-1] == _TAKEN_BACK else [_TAKEN_BACK]
                lines += told
        kept = home.spelling(NAME)
        if not kept:
            export = io.BytesIO(b"".join(archive.export(stage.path(NAME))))
            archive.restore(home, NAME, export, NAME)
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
