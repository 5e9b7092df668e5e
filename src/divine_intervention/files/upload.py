"""A file on its way in or out, whichever front end carries it."""

from collections.abc import Iterable
from typing import BinaryIO

from msgspec import Struct

from ..rules import limits
from ..rules.refusals import Refusal


class Upload(Struct, frozen=True):
    """`name` is only for messages and its ending. It is never opened as a path."""

    name: str
    stream: BinaryIO

    def read(self) -> bytes:
        data = self.stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Refusal(
                "too_large",
                f"{self.name} is over the limit of {limits.FILE_BYTES // 1_000_000} MB. "
                "Check that it is the right file.",
            )
        return data


class Download(Struct, frozen=True):
    """`chunks` can be read once, from any thread, and needs no open campaign."""

    name: str
    media_type: str
    chunks: Iterable[bytes]
    # Words near the top of an earlier file of this kind, which this one may replace.
    signature: bytes | None = None
