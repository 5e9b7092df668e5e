"""Where each request is answered. All of this blocks, so it runs off the event loop."""

from contextlib import suppress

from ..rules.dice import Roller
from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage.home import Home
from ..table import access, registry, service
from ..table.views.status import StatusView
from . import buttons, campaign, guidance, news, play, replies, slash
from .messages import Answer, Message, Request, refusal
from .session import Session, no_campaign, open_session

_OWN_BUTTONS = (buttons.WEIGH, buttons.SHARE, buttons.TERMS)


def answer(home: Home, request: Request, roller: Roller) -> Answer:
    own_button = request.button and request.command in _OWN_BUTTONS
    if not own_button and request.command not in slash.commands():
        raise Refusal("invalid", "The bot has no such command any more. See /help.")
    if request.command == "help":
        return Answer(private=Message(guidance.help(_status(home, request))))
    if request.command == "campaign unlink":
        return campaign.unlink(home, request)
    with open_session(home, request, roller) as session:
        if request.command.startswith("campaign "):
            return campaign.run(home, request, session)
        return _at_table(request, session) if session else _with_no_campaign(home, request)


def admit(home: Home, request: Request) -> None:
    """Refuse a stranger before their attachment is fetched."""
    with open_session(home, request) as session:
        if session is None:
            raise no_campaign()
        access.admit(registry.find(request.command), request.arguments, session.seat)


def _status(home: Home, request: Request) -> StatusView | None:
    with suppress(Refusal), open_session(home, request) as session:
        return session.status(session.seat) if session else None
    return None


def _with_no_campaign(home: Home, request: Request) -> Answer:
    if request.button:
        raise no_campaign()
    command = registry.find(request.command)
    if command.about.access != "anyone" or command.about.needs_campaign:
        raise no_campaign()
    reply = service.run(home, command, request.arguments)
    return Answer(private=replies.privately(request, replace(reply, public=())))


def _at_table(request: Request, session: Session) -> Answer:
    told = news.told(session)
    try:
        own = play.run(request, session)
    except Refusal as refused:
        if refused.code == "stale_roll" and request.button:
            return refusal(f"{refused.reason} /status shows what you can do now.")
        raise
    own = replace(own, discreet=session.seat.gm and not request.button)
    # The action is in the log by now, so trouble in telling it must not read as a refusal.
    with suppress(Refusal):
        if session.table.head() != told:
            new = news.since(session, told, ping=not session.seat.gm)
            return replace(
                new,
                public=[*new.public, *own.public],
                private=own.private,
                further=own.further,
                direct=[*new.direct, *own.direct],
                discreet=own.discreet,
            )
    return own
