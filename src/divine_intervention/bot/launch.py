"""Logging in and staying connected, with a plain refusal for each way that it can fail."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from ..rules.refusals import Refusal
from ..storage.home import Home
from . import fault_log
from .client import Bot
from .relay import every_link

log = logging.getLogger(__name__)

# Told the bot's name and its invite link.
Welcome = Callable[[str, str], None]

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_AUTHENTICATION_FAILED = 4004
_MAY_PASS = ("no_network", "discord_refused", "locked")
RETRY_SECONDS = 120


def launch(home: Home, token: str, welcome: Welcome) -> None:
    """Run until Ctrl-C."""
    fault_log.start(token)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(home, token, welcome))


async def run_beside(home: Home, token: str, welcome: Welcome) -> None:
    """Run beside the web table until cancelled. A failure is only logged, so the table plays on."""
    fault_log.start(token)
    while True:
        try:
            await _serve(home, token, welcome)
        except Refusal as refused:
            if refused.code not in _MAY_PASS:
                log.error("The bot has stopped, and the table plays on. %s", refused.message)
                return
            log.warning("%s It will try again in %d seconds.", refused.reason, RETRY_SECONDS)
        except Exception:
            log.exception("The bot has hit a fault. It will start again.")
        await asyncio.sleep(RETRY_SECONDS)


async def _serve(home: Home, token: str, welcome: Welcome) -> None:
    # A file that cannot be used is for the host to hear of now, not the players later.
    await asyncio.to_thread(every_link, home)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if not (token.isascii() and token.isprintable()):
        raise _rejected()
    async with Bot(home) as bot:
        try:
            await bot.login(token)
            _require_gateway_delivery(bot)
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=_PERMISSIONS)
            welcome(bot.user.name if bot.user else "The bot", invite)
            relaying = asyncio.create_task(bot.relay.run())
            try:
                await bot.connect()
            finally:
                relaying.cancel()
        except discord.LoginFailure as error:
            raise _rejected() from error
        except discord.ConnectionClosed as error:
            if error.code == _AUTHENTICATION_FAILED:
                raise _rejected() from error
            raise _turned_away(f"it closed the connection with code {error.code}") from error
        except discord.HTTPException as error:
            raise _turned_away(f"it answered {error.status}, {error.text[:200]}") from error
        except aiohttp.ClientConnectorCertificateError as error:
            raise _bad_certificate(error.certificate_error) from error
        except (aiohttp.ClientError, OSError) as error:
            raise _no_network() from error
        except AttributeError as error:
            # discord.py fails like this when it tries to resume a gateway that it never reached.
            if bot.ws is None and bot.user:
                raise _no_network() from error
            raise


def _require_gateway_delivery(bot: Bot) -> None:
    if bot.application and bot.application.interactions_endpoint_url:
        raise Refusal(
            "discord_refused",
            "This application sends its commands to a web address, so the bot would hear none.",
            "Clear Interactions Endpoint URL on its General Information page, and start again.",
        )


def _rejected() -> Refusal:
    return Refusal(
        "bad_token",
        "Discord rejected the token in DISCORD_TOKEN. It may have been reset, or be the "
        "application’s client secret or public key instead.",
        "Press Reset Token on its Bot page at https://discord.com/developers/applications, "
        "and put the new token in DISCORD_TOKEN.",
    )


def _no_network() -> Refusal:
    return Refusal(
        "no_network",
        "The bot cannot reach Discord.",
        "Check this machine’s internet connection and firewall, and start again.",
    )


def _bad_certificate(error: Exception) -> Refusal:
    why = getattr(error, "verify_message", None) or error
    return Refusal(
        "bad_certificate",
        f"The bot reached a server, but this Python does not trust its certificate: {why}.",
        "With python.org’s Python on macOS, run Install Certificates.command, in Python’s folder "
        "under Applications. Otherwise check this machine’s clock, and any proxy or antivirus "
        "that inspects connections. Then start again.",
    )


def _turned_away(why: str) -> Refusal:
    return Refusal(
        "discord_refused",
        f"Discord would not serve the bot: {why}.",
        "Wait a few minutes, and start again.",
    )
