"""Which of a fight's offers the GM's screen shows, and beside what."""

from collections import defaultdict

from msgspec import Struct

from ....table.views.offer import Offer, Withheld
from ....table.views.party import CharacterView
from ....table.views.rolls import RollView
from ....table.views.situations.documented import Prompt
from ....table.views.status import StatusView
from ..part import Facts

# Past this many buttons, only the character concerned has one, and a dialog has the rest.
MOST_BUTTONS = 6
# Rolls past this many get one line each.
MOST_ROLLS = 12


class Rerolls(Struct, frozen=True):
    """With `more`, there is a way to the payers or dice that have no button in `shown`."""

    roll: RollView
    stakes: str
    shown: list[Offer]
    more: bool
    withheld: list[Withheld]


class Rescue(Struct, frozen=True):
    """The spends that would stabilise `who`."""

    who: str
    stakes: str
    shown: list[Offer]
    more: bool
    withheld: list[Withheld]


class PromptPanel(Struct, frozen=True):
    """`answers` and `forms` settle it without a point."""

    prompt: Prompt
    roll: RollView | None
    answers: list[Offer]
    forms: list[Offer]
    rerolls: Rerolls | None
    rescue: Rescue | None


class DyingPanel(Struct, frozen=True):
    character: CharacterView
    checks: list[Offer]
    aids: list[Offer]
    rescue: Rescue


class OpenRoll(Struct, frozen=True):
    """An `unaimed` attack has no target, so its dialogs ask whom it hit."""

    roll: RollView
    rerolls: Rerolls | None
    verdicts: list[Offer]
    harms: list[Offer]
    unaimed: bool


class Paper(Struct, frozen=True):
    """With `many` payers, a dialog names them. Of those `harmed`, only the fallen are named."""

    harmed: list[str]
    payers: list[str]
    many: bool
    dying: bool
    withheld: list[Withheld]


class RollsPanel(Struct, frozen=True):
    """`save` is one that another can be added to."""

    rows: list[OpenRoll]
    more: list[RollView]
    save: RollView | None
    areas: list[Offer]
    paper: Paper | None


def facts(status: StatusView) -> Facts:
    panels = _Panels(status)
    return {
        "prompt_panels": panels.prompts(),
        "dying_panels": panels.dying(),
        "rolls_panel": panels.rolls() if status.open_rolls or status.uses.points else None,
    }


class _Panels:
    def __init__(self, status: StatusView) -> None:
        self._status = status
        self._offers: defaultdict[str, list[Offer]] = defaultdict(list)
        for offer in (*status.offers, *status.forms):
            self._offers[offer.kind].append(offer)

    def _about_roll(self, kind: str, roll: int | None) -> list[Offer]:
        return [each for each in self._offers[kind] if each.roll == roll]

    def _about(self, kind: str, subject: str | None) -> list[Offer]:
        return [each for each in self._offers[kind] if each.subject == subject]

    def prompts(self) -> list[PromptPanel]:
        """A verdict or an amount may undo a death, so they come before another point is offered."""
        prompts = sorted(self._status.prompts, key=lambda each: each.kind == "killed")
        fatal = [each for each in prompts if each.kind == "killed"]
        return [self._prompt(each, fatal) for each in prompts]

    def _prompt(self, prompt: Prompt, fatal: list[Prompt]) -> PromptPanel:
        roll = next((each for each in self._status.open_rolls if each.id == prompt.roll), None)
        answers: list[Offer] = []
        rerolls = rescue = None
        if prompt.kind == "verdict":
            answers = self._about_roll("judge", prompt.roll)
        elif prompt.kind == "amount":
            answers = [
                each for each in self._about("amend", prompt.who) if each.roll == prompt.roll
            ]
        elif prompt.kind == "last_chance":
            answers, rescue = self._about("succumb", prompt.who), self._rescue(prompt.who or "")
        elif roll and prompt is next(each for each in fatal if each.roll == roll.id):
            barred = [
                each
                for each in self._status.withheld
                if each.kind == "reroll" and each.roll in (None, roll.id)
            ]
            buttons = len(self._about_roll("reroll", roll.id)) * len(fatal)
            rerolls = self._rerolls(roll, barred, everyone=buttons <= MOST_BUTTONS)
        ready, forms = [o for o in answers if not o.needs], [o for o in answers if o.needs]
        return PromptPanel(prompt, roll, ready, forms, rerolls, rescue)

    def _rerolls(self, roll: RollView, withheld: list[Withheld], everyone: bool) -> Rerolls:
        spends = self._about_roll("reroll", roll.id)
        own = (roll.who, roll.target, *roll.rerolled_by)
        shown = [o for o in spends if everyone or o.who in own] if len(roll.faces) <= 2 else []
        if spends:
            # That the other side may not counter it goes without saying.
            withheld = [each for each in withheld if each.code != "no_counter" or each.remedy]
        return Rerolls(
            roll,
            stakes=spends[0].stakes if spends else "",
            shown=shown,
            more=len(shown) < len(spends) or not (everyone or withheld),
            withheld=[each for each in withheld if everyone or not spends or each.who in own],
        )

    def _rescue(self, who: str) -> Rescue:
        spends, withheld = self._about("stabilize", who), self._status.withheld
        more = len(spends) > MOST_BUTTONS
        return Rescue(
            who,
            stakes=spends[0].stakes if spends else "",
            shown=[each for each in spends if not more or each.who == who],
            more=more,
            withheld=[
                *(each for each in withheld if each.who == who and each.code == "no_points"),
                *(each for each in withheld if each.subject == who and each.code != "dead"),
            ],
        )

    def dying(self) -> list[DyingPanel]:
        return [
            DyingPanel(
                each,
                self._about("bleed", each.name) if self._status.uses.hp else [],
                self._about("aid", each.name),
                self._rescue(each.name),
            )
            for each in self._status.characters
            if each.state == "dying"
        ]

    def rolls(self) -> RollsPanel:
        rolls, uses = self._status.open_rolls, self._status.uses
        saves = (each for each in rolls[-1:] if each.kind == "save" and each.who)
        return RollsPanel(
            rows=[self._open_roll(each) for each in rolls[:MOST_ROLLS]],
            more=rolls[MOST_ROLLS:],
            save=next(saves, None) if uses.points or uses.hp else None,
            areas=self._offers["area"] if len(rolls) > 1 else [],
            paper=self._paper() if uses.points else None,
        )

    def _open_roll(self, roll: RollView) -> OpenRoll:
        """What a prompt already offers for it is not offered twice."""
        status, uses = self._status, self._status.uses
        prompted = {each.kind for each in status.prompts if each.roll == roll.id}
        rerolls = None
        if uses.points and "killed" not in prompted:
            penniless = (each for each in status.withheld if each.code == "no_points")
            barred = [
                *(each for each in status.withheld if each.roll == roll.id),
                *(each for each in penniless if each.who in (roll.who, roll.target)),
            ]
            buttons = max(len(self._offers["reroll"]), len(status.open_rolls))
            rerolls = self._rerolls(roll, barred, everyone=buttons <= MOST_BUTTONS)
        judged = (uses.points or uses.hp) and "verdict" not in prompted
        return OpenRoll(
            roll,
            rerolls,
            verdicts=self._about_roll("judge", roll.id) if judged else [],
            harms=[o for o in status.forms if o.roll == roll.id and o.kind in ("damage", "slay")],
            unaimed=uses.hp and roll.unaimed,
        )

    def _paper(self) -> Paper:
        fallen = {each.name for each in self._status.characters if each.condition}
        harmed = dict.fromkeys(each.subject for each in self._offers["paper_harm"])
        payers = [each.who for each in self._offers["paper"] if each.who]
        return Paper(
            harmed=[name for name in harmed if name and name in fallen][:MOST_BUTTONS],
            payers=payers,
            many=len(payers) > MOST_BUTTONS,
            dying=bool(self._offers["paper_stabilize"]),
            withheld=[each for each in self._status.withheld if each.holds_for_all],
        )
