"""What whoever ran a command is told of it in private, and the next steps that they are offered."""

from collections.abc import Sequence

from ..files.upload import Download
from ..rules.refusals import Choice, Refusal
from ..rules.structs import replace
from ..table import registry
from ..table.catalog.reply import Repeated, Reply
from ..table.commands.importing import ImportView
from ..table.commands.points import Foreseen
from ..table.commands.undo import UndoneView
from ..table.reporting import reports
from ..table.reporting.debt_line import debt_line
from ..table.text.line import Line
from ..table.views.base import View
from ..table.views.prayers import DebtView, OwedView, PrayedView
from ..table.views.status import StatusView
from . import buttons, reminders
from .messages import Answer, Button, Message, Request
from .presses import Press, again
from .session import Session


def answer(request: Request, reply: Reply[View], session: Session, before: StatusView) -> Answer:
    if request.arguments.get("dry_run"):
        return _preview(request, reply, session)
    more: list[Line] = []
    next_steps: list[Press] = []
    public: list[Message] = []
    match reply.data:
        case StatusView() as shown if shown.seat == before.seat:
            # The status itself says why a roll cannot be rerolled, and who has no point.
            more = buttons.reasons(barred for barred in shown.withheld if barred.subject)
            next_steps = buttons.for_status(shown)
        case PrayedView(prayer=prayer) if prayer.id is None and reply.public:
            # It is nobody's prayer, so it is in no log.
            public = [Message(reply.public)]
        case PrayedView(debt=DebtView() as debt) as prayed:
            if request.arguments.get("ideas"):
                next_steps = list(buttons.for_debt(debt, prayed.ideas))
            else:
                the_rest = Press("More ideas", "debt", {"id": debt.id})
                next_steps = [*buttons.for_debt(debt, prayed.first_ideas), the_rest]
        case OwedView(debt, ideas, offers):
            next_steps = list(buttons.for_debt(debt, ideas, offers))
    private = privately(request, reply, more, session.buttons(next_steps))
    acted = session.seat.gm and registry.find(request.command).about.writes
    return Answer(public, private, further=_raised(session, before) if acted else [])


def _preview(request: Request, reply: Reply[View], session: Session) -> Answer:
    lines, for_real = _lines(reply), {"dry_run": False}
    match reply.data:
        case UndoneView(undone=undone):
            go_on = [again(request, "Undo it", for_real | {"stamp": undone.action}, "danger")]
        case Foreseen(price=price, dice=dice, stamp=stamp):
            if not dice or "die" in request.arguments:
                dice = [Choice("Reroll it", {})]
            fresh = for_real | {"stamp": stamp}
            go_on = [
                again(request, f"{die.label} · {price.brief}", fresh | die.arguments, "primary")
                for die in dice
            ]
        case ImportView():
            lines.append(Line("To leave a row out, import again and give it as skip.", "quiet"))
            go_on = [again(request, "Import", for_real, "primary")]
        case _ if request.command == "pantheon":
            go_on = [again(request, "Use these gods", for_real, "primary")]
        case _:
            go_on = []
    return session.whisper(lines, go_on)


def _raised(session: Session, before: StatusView) -> list[Message]:
    """What the GM's own action has left waiting for them, unless the channel will show it."""
    old = {situation.key for situation in before.situations}
    waiting = session.news(session.table.head()).for_gm
    return reminders.messages((new for new in waiting if new.key not in old), session)


def _lines(reply: Reply[View], more: Sequence[Line] = ()) -> list[Line]:
    warnings = (Line(f"⚠ {warning}") for warning in reply.warnings)
    return [*reply.lines, *reports.report(reply.data), *warnings, *more]


def privately(
    request: Request, reply: Reply[View], more: Sequence[Line] = (), shown: Sequence[Button] = ()
) -> Message | None:
    """All of a reply that the channel will not hear."""
    public = [] if isinstance(reply.data, Repeated) else reply.public
    unheard = [line for line in reply.lines if line not in public]
    lines = _lines(replace(reply, lines=unheard), more)
    if not lines and isinstance(reply.data, OwedView):
        lines = [debt_line(reply.data.debt)]
    if public and not (lines or shown):
        return None
    files = [_attached(reply.download, request.upload_limit)] if reply.download else []
    return Message(lines or [Line("Done.")], shown, files)


def _attached(download: Download, limit: int) -> tuple[str, bytes]:
    data = bytearray()
    for chunk in download.chunks:
        data += chunk
        if len(data) > limit:
            raise Refusal(
                "too_large",
                f"{download.name} is over Discord’s limit of {limit / 1e6:.0f} MB here. "
                "The bot’s host can save it from the command line.",
            )
    return download.name, bytes(data)
