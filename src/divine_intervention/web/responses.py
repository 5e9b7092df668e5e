"""Refusals, files and streams as HTTP."""

import re
from collections.abc import AsyncIterator, Iterator
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

import msgspec
from fastapi import Response
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse

from ..files.upload import Download
from ..rules.refusals import STORAGE_FAULTS, Refusal
from ..rules.structs import replace

_CHUNK = 2**16
_STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "unknown_command": 404,
    "not_found": 404,
    "wrong_method": 405,
    "too_large": 413,
    "invalid": 422,
    "key_reused": 422,
    "too_fast": 429,
} | dict.fromkeys(STORAGE_FAULTS, 503)
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def unauthorized() -> Refusal:
    """The same for a wrong token and an unknown campaign, so that names cannot be guessed."""
    return Refusal("unauthorized", "You have no seat at this table. Ask the GM for a new link.")


def json(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")


def refusing(response: Response, refusal: Refusal) -> Response:
    response.status_code = _STATUSES.get(refusal.code, 409)
    response.headers.update(_HEADERS.get(response.status_code, {}))
    return response


def refused(refusal: Refusal) -> Response:
    return refusing(json(refusal.json()), refusal)


def written_out(download: Download) -> Download:
    """The same file, with all the work of making it done now."""
    file = SpooledTemporaryFile(_CHUNK)  # noqa: SIM115
    for chunk in download.chunks:
        file.write(chunk)
    file.seek(0)

    def chunks() -> Iterator[bytes]:
        with file:
            yield from iter(lambda: file.read(_CHUNK), b"")

    return replace(download, chunks=chunks())


def attachment(download: Download) -> Response:
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", download.name)
    named = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(download.name, safe='')}"
    return StreamingResponse(
        download.chunks, headers={"Content-Disposition": named}, media_type=download.media_type
    )


def events(source: AsyncIterator[object]) -> Response:
    """Each item as one event of JSON. None is a comment, which shows that the line is alive."""

    async def encoded() -> AsyncIterator[bytes]:
        async for item in source:
            yield (
                b": still here\n\n" if item is None else b"data: %b\n\n" % msgspec.json.encode(item)
            )

    return EventSourceResponse(encoded(), headers={"X-Accel-Buffering": "no"})
