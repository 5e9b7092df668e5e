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
_VERSIONS = [(file.read_bytes(), file.stat().st_mtime_ns) for file in STATIC_FILES.rglob("*.*")]
# A browser keeps these for good. A file that is changed, or changed back, gives them a new address.
STATIC = f"/static/{fingerprint(sorted(_VERSIONS))}"
