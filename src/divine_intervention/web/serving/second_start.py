"""Finding out whether the program on a port is this home's table, without telling it a secret."""

import hmac
from http.client import HTTPConnection, HTTPException

import msgspec
from msgspec import Struct

from ...storage.home import Home
from . import settings
from .network import THIS_COMPUTER, Reach, is_taken

PATH = "/host/running"
_PATIENCE = 5


class Running(Struct, frozen=True):
    proof: str
    reach: Reach


def proof(host_token: str, speaker: str, port: int, challenge: str) -> str:
    """It names the port, so a program there cannot borrow the answer of a table on another."""
    said = f"{speaker} {port} {challenge}".encode(errors="replace")
    return hmac.new(host_token.encode(), said, "sha256").hexdigest()


def find(home: Home, port: int) -> Reach | None:
    if not (port and is_taken(port)):
        return None
    host_token, challenge = settings.read(home).host_token, settings.new_token()
    own = proof(host_token, "asker", port, challenge)
    line = HTTPConnection(THIS_COMPUTER, port, timeout=_PATIENCE)
    try:
        line.request("GET", f"{PATH}?challenge={challenge}&proof={own}")
        running = msgspec.json.decode(line.getresponse().read(4096), type=Running)
    except (OSError, HTTPException, ValueError, msgspec.DecodeError):
        return None
    finally:
        line.close()
    return running.reach if running.proof == proof(host_token, "table", port, challenge) else None
