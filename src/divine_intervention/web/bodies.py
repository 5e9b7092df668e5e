"""A request's body as a command's arguments, within limits of size."""

import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from fastapi import Request
from starlette.datastructures import QueryParams, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Message

from ..files.upload import Upload
from ..rules import limits, names
from ..rules.refusals import Refusal
from ..table.catalog import binding
from ..table.catalog.command import Command
from ..table.catalog.fields import Field

# As they came from outside, before the catalog has checked them.
Arguments = dict[str, Any]

BODY_BYTES = 100_000
UPLOAD_BYTES = limits.FILE_BYTES + 1_000_000
RESTORE_BYTES = 500_000_000
_FLAGS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


def takes_files(command: type[Command]) -> bool:
    return any(field.kind in ("upload", "uploads") for field in binding.fields(command))


def _limited(request: Request, limit: int) -> Request:
    size = f"{limit // 1_000_000} MB" if limit > BODY_BYTES else f"{limit // 1000} KB"
    refusal = Refusal("too_large", f"That request is over the limit of {size}. Send less.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal

    async def receive() -> Message:
        nonlocal limit
        message = await request.receive()
        limit -= len(message.get("body", b""))
        if limit < 0:
            raise refusal
        return message

    return Request(request.scope, receive)


@asynccontextmanager
async def arguments(
    request: Request, command: type[Command], filled: Iterable[tuple[str, str]] = ()
) -> AsyncIterator[Arguments]:
    """From a JSON object or a multipart form, which adds to what a button has `filled` in."""
    upload = RESTORE_BYTES if command.about.access == "host" else UPLOAD_BYTES
    request = _limited(request, upload if takes_files(command) else BODY_BYTES)
    try:
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            form = await request.form(max_files=limits.CHARACTERS)
            given = from_form(command, [*filled, *form.multi_items()])
        else:
            body = await _limited(request, BODY_BYTES).body()
            given = from_form(command, filled) | _from_json(body)
    except (HTTPException, ClientDisconnect, ValueError, LookupError) as error:
        raise Refusal("invalid", "That form cannot be read. Send it again.") from error
    try:
        yield given
    finally:
        await request.close()


def _from_json(body: bytes) -> Arguments:
    try:
        return msgspec.json.decode(body.strip() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            "invalid", 'The body must be one JSON object of arguments, such as {"who": "Lars"}.'
        ) from error


def from_form(command: type[Command], items: Iterable[tuple[str, str | UploadFile]]) -> Arguments:
    """A box left blank is an argument left out, unless it is for text that may be empty.

    One called `share:Lars` gives that field a pair.
    """
    fields = {field.name: field for field in binding.fields(command)}
    given: Arguments = {}
    for label, sent in items:
        name, _, whose = label.partition(":")
        field = fields.get(name, Field("text", ""))
        value: object = sent
        if isinstance(sent, UploadFile):
            if not (sent.filename or sent.size):
                continue
            file = names.tidy(re.split(r"[/\\]", sent.filename or "")[-1])[-limits.NAME :]
            value = Upload(file or "the file", sent.file)
        elif not sent.strip() and field.kind != "text":
            continue
        elif field.kind == "flag":
            value = _FLAGS.get(sent.lower(), sent)
        elif whose:
            value = f"{whose}={sent}"
        if field.kind in ("names", "pairs", "uploads"):
            value = [*given.get(name, ()), value]
        given[name] = value
    return given


def from_query(command: type[Command], query: QueryParams) -> Arguments:
    """Those of a form's values that this command takes."""
    known = {field.name for field in binding.fields(command)}
    taken = [(label, sent) for label, sent in query.multi_items() if label.split(":")[0] in known]
    return from_form(command, taken)


def require_no_paths(command: type[Command], given: Arguments) -> None:
    """A download's name is never a path. The catalog itself refuses text in place of an upload."""
    for field in binding.fields(command):
        value = given.get(field.name)
        if field.kind == "download" and isinstance(value, str) and _is_path(value):
            raise Refusal(
                "invalid", f"“{field.label}” only names the download. Give a name, not a path."
            )


def _is_path(name: str) -> bool:
    return bool(re.search(r"[/\\:\n]|^[.~]", name)) or names.harmless(name) != name
