"""A refusal, with a button for each way on from it. None is chosen beforehand."""

from ..rules import names
from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..table.seats import GM
from ..table.text.line import Line
from ..table.views.offer import Arguments
from ..table.views.situations import Situation
from ..table.views.status import StatusView
from . import buttons, presses, reminders
from .messages import Answer, Request
from .session import Session

_NOT_YET = Line("Nothing has been done yet.", "quiet")


def answer(refused: Refusal, request: Request, session: Session, status: StatusView) -> Answer:
    if refused.code == "life_at_stake":
        heeded = {**_this_encounter(request, status), "warned": refused.reason}
        go_on = presses.again(request, "Go on", heeded, "danger")
        return session.whisper([Line(f"⚠ {refused.reason}", "bad"), _NOT_YET], [go_on])
    if refused.choices:
        answers = (
            presses.again(request, choice.label, choice.arguments) for choice in refused.choices
        )
        return session.whisper([Line(refused.reason), _NOT_YET], answers)
    if refused.code == "question_open":
        # Each has a message of its own, so that answering one leaves the others.
        owed = reminders.messages(status.questions, session) if session.seat.gm else []
        return replace(session.whisper([Line(refused.reason), _NOT_YET]), further=owed)
    ways_on = buttons.remedies(barred for barred in status.withheld if barred.code == refused.code)
    direct = []
    if refused.code == "unknown_god" and request.command in ("plead", "pray"):
        unmade = _unmade_god(request, session, status)
        if session.seat.gm:
            ways_on = [press for situation in unmade for press in buttons.of(situation)]
        else:
            direct = reminders.messages(unmade, session, direct=True)
    if not (ways_on or direct):
        raise refused
    told = session.whisper([Line(refused.reason)], ways_on)
    return replace(told, refused=True, direct=direct, gm=session.link.gm)


def _this_encounter(request: Request, status: StatusView) -> Arguments:
    """Going on must not end the next encounter, if this one has been ended meanwhile."""
    for offer in (offer for situation in status.waiting for offer in situation.answers):
        if offer.kind == "end" and offer.command == request.command:
            return offer.arguments
    return {}


def _unmade_god(request: Request, session: Session, status: StatusView) -> list[Situation]:
    """The god who was prayed to, if that is a character's god who has yet to be made."""
    gods = {character.name: character.god for character in status.characters}
    given = request.arguments
    named = str(given.get("to") or names.match(str(given.get("who", "-")), gods))
    return [
        situation
        for situation in session.status(GM).situations
        if situation.kind == "god" and names.same(situation.subject, named)
    ]
