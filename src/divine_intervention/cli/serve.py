"""Starting the web table, or opening the one that is running."""

from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

import click

from ..rules.refusals import Refusal
from . import bot
from .build import common_options
from .session import Session
from .terminal import say

if TYPE_CHECKING:
    from socket import socket
    from threading import Thread

    from ..web.serving.network import Reach

PORT = 8020
_BROWSER_STARTS = 5
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port, or 0 for any that is free. [default {PORT}]",
)


@click.command(params=common_options())
@port_option
@click.option("--lan", is_flag=True, help="Let in phones on this network. It is not encrypted.")
@click.option("--public", metavar="URL", help="The https address of a proxy on this computer.")
@click.option("--bot", "with_bot", is_flag=True, help="Run the Discord bot too.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--sample", is_flag=True, help="Open on the sample campaign, made if it is missing.")
@click.option("--new-host-link", is_flag=True, help="Replace the host’s link, and sign it out.")
@click.pass_obj
def serve(
    session: Session,
    port: int,
    lan: bool,
    public: str | None,
    with_bot: bool,
    no_browser: bool,
    sample: bool,
    new_host_link: bool,
    chosen: str | None,
    as_json: bool,
) -> None:
    """Run the web table: a GM's screen, and a page for each player's phone.

    If it is running already, this opens it.
    """
    from ..web.seats import host_link
    from ..web.serving import network, second_start

    if public is not None:
        public = network.public_origin(public)
        if lan:
            raise Refusal("invalid", "Give --public or --lan, not both.")
    bot_token = bot.require_token() if with_bot else None
    named = chosen or session.campaign
    opening = session.home.path(named).stem if named else None
    running = second_start.find(session.home, port)
    with ExitStack() as stack:
        listener = None if running else stack.enter_context(network.listen(port, lan))
        if sample:
            made = _sample(session)
            opening = opening or made
        if new_host_link:
            for warning in host_link.replace(session.home):
                say(warning, "warn", err=True)
        if listener:
            _run(session, listener, lan, opening, public, bot_token, no_browser)
        elif running:
            _announce(session, running, already=True)
            if with_bot or (lan and not running.lan) or public not in (None, running.public):
                say("It keeps its own options. Stop it to change them.", "warn", err=True)
            if not no_browser:
                _browse(session, running, opening).join(_BROWSER_STARTS)


def _run(
    session: Session,
    listener: "socket",
    lan: bool,
    opening: str | None,
    public: str | None,
    bot_token: str | None,
    no_browser: bool,
) -> None:
    import asyncio

    from ..web.live.open_campaigns import OpenCampaigns
    from ..web.serving import server
    from ..web.serving.site import Site
    from .copying import keeping_copies

    _, port = listener.getsockname()
    site = Site(OpenCampaigns(session.home), port, opening, public)
    if lan:
        try:
            site.let_phones_in()
        except Refusal as refusal:
            say(refusal.reason, "warn", err=True)
    # The loop keeps only a weak hold on a task.
    tasks = []

    def ready() -> None:
        _announce(session, site.reach, already=False)
        if bot_token:
            from ..bot.launch import run_beside

            welcome = partial(bot.welcome, session)
            tasks.append(asyncio.create_task(run_beside(session.home, bot_token, welcome)))
        if not no_browser:
            _browse(session, site.reach)

    with keeping_copies(session.home):
        server.run(site, listener, ready)


def _sample(session: Session) -> str:
    from ..table import demo, service

    home, before = session.home, session.home.chosen()
    # One whose file has gone missing is to be recovered, and not made again.
    name = home.last_spelling(demo.NAME)
    if name and not home.is_deleted(name):
        return name
    service.run(home, demo.Demo)
    if before in home.names():
        home.choose(before)
    return home.path(demo.NAME).stem


def _host_link(session: Session, reach: "Reach") -> str:
    from ..web.seats import host_link

    return reach.url + host_link.path(session.home)


def _announce(session: Session, reach: "Reach", already: bool) -> None:
    link = _host_link(session, reach)
    if session.as_json:
        links = {"url": reach.url, "host_link": link, "lan": reach.lan, "local": reach.local}
        session.print_json(links | {"running": already})
        return
    say(f"The table is {'already ' if already else ''}open at {reach.url}", "head")
    say("The host’s link, which opens every campaign. Keep it to yourself:")
    # Never wrapped, so that it can be clicked or copied whole.
    click.echo(f"  {link}")
    if reach.public:
        say(f"The proxy must pass requests on to {reach.local}")
    elif reach.lan:
        say(f"Phones on this network reach it at {reach.lan}")
        say("It is not encrypted, so use it only on a network that you trust.", "warn")
    else:
        say("Only this computer can reach it. To let phones in, press Players in the GM’s menu.")
    if reach.former_address:
        say(f"Phones last found it at {reach.former_address}, so each must scan the code again.")
    if not already:
        say("Ctrl-C stops it.", "quiet")


def _browse(session: Session, reach: "Reach", campaign: str | None = None) -> "Thread":
    import webbrowser
    from threading import Thread

    from ..web import urls

    link = _host_link(session, reach) + urls.query({"campaign": campaign})
    # Some browsers do not return until they are closed.
    opener = Thread(target=webbrowser.open, args=(link,), daemon=True)
    opener.start()
    return opener
