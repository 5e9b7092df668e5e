"""Running a catalog command for a seat, after any question that it must first be asked."""

from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..table import access, registry, service
from ..table.reporting import reports
from ..table.seats import ONLOOKER
from ..table.views.status import StatusView
from . import buttons, judging, outside_rolls, presses, questions, replies, slash, spends
from .messages import Answer, Message, Request
from .session import Session


def run(request: Request, session: Session) -> Answer:
    """The answer, but for the news of any action, which is read from the log."""
    status = session.status(session.seat)
    if request.offered:
        _require_same_names(request, status)
    if request.command == buttons.SHARE:
        return Answer([Message(list(reports.report(session.status(ONLOOKER))))])
    if request.command == buttons.WEIGH:
        return judging.weigh(session, status, request.arguments)
    command = registry.find("reroll" if request.command == buttons.TERMS else request.command)
    access.admit(command, request.arguments, session.seat)
    if request.command == buttons.TERMS:
        return spends.terms_of(request.arguments, session, status)
    if request.quoted:
        first, *others = outside_rolls.found_in(request.quoted)
        if others:
            return outside_rolls.ask_which([first, *others], session)
        request = replace(request, arguments=first.arguments)
    if _is_bare_spend(request, status):
        return spends.choose(request, session, status)
    if request.command == "reroll" and session.seat.gm and "who" not in request.arguments:
        return spends.who_pays(request, session, status)
    defaults: dict[str, object] = {"careful": True}
    if slash.takes_own(command) and "who" not in request.arguments:
        defaults["who"] = _own(request.command, status)
    if request.command in slash.PREVIEWED and "stamp" not in request.arguments:
        defaults["dry_run"] = True
    return _perform(replace(request, arguments={**defaults, **request.arguments}), session, status)


def _require_same_names(request: Request, status: StatusView) -> None:
    """After a rename, a button's name for someone could be taken for someone else's."""
    party = {character.name for character in status.characters}
    for name in ("who", "patient", "harmed"):
        if name in request.arguments and request.arguments[name] not in (*party, "nobody"):
            raise presses.stale()


def _is_bare_spend(request: Request, status: StatusView) -> bool:
    """A player who is dying here needs no choice to stabilise."""
    named = request.arguments.keys()
    if named - {"who"} or (named and not status.seat.gm):
        return False
    if request.command == "stabilize":
        return not any(
            spend.kind == "stabilize" and spend.subject == status.seat.who
            for situation in status.waiting
            for spend in situation.spends
        )
    return request.command == "reroll"


def _own(command: str, status: StatusView) -> str:
    if status.seat.who:
        return status.seat.who
    if command == "roll" and status.seat.gm:
        return "GM"
    if status.seat.gm or command == "standing":
        raise Refusal("invalid", "You have no character. Give “who” to say whose this is.")
    # A seat whose character has gone is refused by the table, whatever the name.
    return "-"


def _perform(request: Request, session: Session, before: StatusView) -> Answer:
    given, key = {**request.arguments, **request.uploads}, f"discord:{request.id}"
    try:
        reply = service.run(session.table, registry.find(request.command), given, session.seat, key)
    except Refusal as refused:
        return questions.answer(refused, request, session, before)
    return replies.answer(request, reply, session, before)
