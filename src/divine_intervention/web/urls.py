"""The addresses and ids that pages are drawn with."""

from collections.abc import Mapping
from hashlib import blake2s
from pathlib import Path
from urllib.parse import quote, urlencode

import msgspec


def table_path(campaign: str) -> str:
    return f"/table/{quote(campaign, safe='')}"


def query(arguments: Mapping[str, object]) -> str:
    given = {name: value for name, value in arguments.items() if value is not None}
    return f"?{urlencode(given)}" if given else ""


def fingerprint(value: object) -> str:
    """An id for an element, which stays the same for as long as what it shows does."""
    return blake2s(msgspec.json.encode(value), digest_size=6).hexdigest()


STATIC_FILES = Path(__file__).parent / "static"
# It changes whenever any of the files does, so a browser may keep them without asking again.
STATIC = f"/static/{fingerprint([file.read_bytes() for file in sorted(STATIC_FILES.rglob('*.*'))])}"
