"""Starting the web table."""

from typing import TYPE_CHECKING

import click

from .build import common_options
from .session import Session
from .terminal import say

if TYPE_CHECKING:
    from ..web.live.open_campaigns import OpenCampaigns

PORT = 8020


@click.command(params=common_options())
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port, or 0 for any that is free. [default {PORT}]",
)
@click.option("--lan", is_flag=True, help="Let in phones on this network. It is not encrypted.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--sample", is_flag=True, help="Open on the sample campaign, made if it is missing.")
@click.pass_obj
def serve(
    session: Session,
    port: int,
    lan: bool,
    no_browser: bool,
    sample: bool,
    chosen: str | None,
    as_json: bool,
) -> None:
    """Run the web table: a GM's screen, and a page for each player's phone."""
    from ..web.live.open_campaigns import OpenCampaigns
    from ..web.serving import network, server

    home, named = session.home, chosen or session.campaign
    opening = home.path(named).stem if named else None
    with network.listen(port, lan) as listener:
        if sample:
            made = _sample(session)
            opening = opening or made
        port = listener.getsockname()[1]
        address = network.own_address() if lan else None
        campaigns = OpenCampaigns(home, opening, f"http://{address}:{port}" if address else None)
        url = f"http://127.0.0.1:{port}"

        def ready() -> None:
            _announce(session, campaigns, url, lan)
            if not no_browser:
                _browse(url + campaigns.host_path)

        server.run(campaigns, listener, ready)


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


def _announce(session: Session, campaigns: "OpenCampaigns", url: str, lan: bool) -> None:
    if session.as_json:
        session.print_json(
            {"url": url, "host_link": url + campaigns.host_path, "lan": campaigns.lan_url}
        )
        return
    say(f"The table is open at {url}", "head")
    say("Your private link, which opens every campaign. Keep it to yourself:")
    say(url + campaigns.host_path, "accent", 2)
    if not lan:
        say("Only this computer can reach it. To let phones in, press Players on the GM’s screen.")
    elif campaigns.lan_url:
        say(f"Phones on this network reach it at {campaigns.lan_url}")
        say("Press Players on the GM’s screen to show each their QR code.")
    else:
        say("This computer seems to be on no network. Join the Wi-Fi, and press Players.", "warn")
    if lan:
        say("It is not encrypted, so use it only on a network that you trust.", "warn")
    say("Ctrl-C stops it.", "quiet")


def _browse(link: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
