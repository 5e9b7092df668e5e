"""What the web table remembers from one start to the next, in one private file of the home."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Struct

from ...storage import disk, faults
from ...storage.home import Home

FILE = ".hosting"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class SignIn(Struct, frozen=True):
    """`link` is the hash of a link's token, and `sealed` that token under the cookie."""

    link: str
    sealed: bytes


class Code(Struct, frozen=True):
    """The table's code for one campaign. It works `until` that time."""

    text: str
    until: float
    sent: bool = False

    @property
    def ends(self) -> str:
        return datetime.fromtimestamp(self.until).isoformat()


class Settings(Struct):
    host_token: Annotated[str, msgspec.Meta(min_length=32)] = msgspec.field(
        default_factory=new_token
    )
    # By the hash of the browser's cookie, oldest first.
    sign_ins: dict[str, SignIn] = {}
    # Where phones were last let in, and whether they still are.
    phones_address: str | None = None
    phones_in: bool = False
    # By campaign.
    sent_codes: dict[str, Code] = {}


def read(home: Home) -> Settings:
    """A file that is lost or spoilt lets nobody in."""
    path = home.folder / FILE
    with faults.explained(path):
        try:
            return msgspec.json.decode(path.read_bytes(), type=Settings)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return Settings()


@contextmanager
def changing(home: Home) -> Iterator[Settings]:
    with faults.explained(home.folder):
        disk.make_folder(home.folder)
    with home.locked():
        settings = read(home)
        yield settings
        if settings != read(home):
            with disk.replacing(home.folder / FILE) as draft:
                draft.touch(0o600)
                draft.write_bytes(msgspec.json.encode(settings))
