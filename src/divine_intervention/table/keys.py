"""One key, one request: a request that comes again gets its first answer, and does no more."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ..files.upload import Upload
from ..rules import limits
from ..rules.names import harmless
from ..rules.refusals import STORAGE_FAULTS, Code, Refusal
from ..storage import codec, replies
from ..storage.action import Action
from ..storage.replies import KeptReply
from ..storage.store import Store
from .catalog.command import Command
from .catalog.reply import Repeated, Reply, sentences
from .open_table import Table
from .seats import Seat
from .text.line import Line, head
from .views.base import View

# A fault or a question is no answer, so the key can still be used: to try again, or to reply.
_NO_ANSWER = (*STORAGE_FAULTS, "unauthorized", "life_at_stake", "question_open")
# Kept in place of the answer to a request that was given up.
_GIVEN_UP = b""
_UNDONE = "The GM has since undone it, so it does not stand."
_SHOWN_ONCE = "That link was made, and cannot be shown again. Revoke it, and make another."


class KeyedRequest(Struct, frozen=True):
    """With `every_answer`, a refusal or a reading uses the key up, as a change always does."""

    seat: int
    key: str
    digest: str
    every_answer: bool


class _Answer(Struct, frozen=True, omit_defaults=True):
    """As the file keeps it: a reply, with the number of any `action` that it made, or a refusal."""

    data: dict[str, Any] = {}
    lines: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    tips: Sequence[str] = ()
    public: Sequence[Line] = ()
    action: int | None = None
    refusal: tuple[Code, str, str] | None = None


def request(seat: Seat, key: str, command: Command, every_answer: bool) -> KeyedRequest:
    _require_plain(key)
    dry_run = getattr(command, "dry_run", False)
    return KeyedRequest(seat.number, key, _digest(command), every_answer and not dry_run)


def first_reply(table: Table, keyed: KeyedRequest) -> Reply[Repeated] | None:
    """None for a new key. Use it inside a transaction."""
    kept = replies.find(table.store, keyed.seat, keyed.key)
    if kept is None:
        return None
    if kept.reply == _GIVEN_UP:
        raise Refusal("stale_roll", "That came too late, and was given up. Nothing was done.")
    if kept.request not in (None, keyed.digest):
        raise Refusal(
            "key_reused",
            "That key was used for another request, so nothing was done. Use a new one.",
        )
    answer = _answer(table, kept)
    if answer.refusal:
        raise Refusal(*answer.refusal)
    return _repeated(table.store, answer)


def give_up(table: Table, seat: Seat, key: str) -> Reply[Repeated] | None:
    """The reply, if the request was carried out. Otherwise see to it that it never is."""
    _require_plain(key)
    kept = replies.find(table.store, seat.number, key)
    if kept is None:
        replies.keep(table.store, KeptReply(seat.number, key, _GIVEN_UP, fleeting=True))
    if kept is None or kept.reply == _GIVEN_UP:
        return None
    answer = _answer(table, kept)
    return None if answer.refusal else _repeated(table.store, answer)


def keep(
    table: Table, keyed: KeyedRequest, given: Reply[View] | Refusal, action: Action | None = None
) -> None:
    """Use it in the transaction that stores the action."""
    if isinstance(given, Refusal):
        answer = _Answer(refusal=(given.code, given.reason, given.cli))
    else:
        seq = action.seq if action else None
        data = given.data.json()
        answer = _Answer(data, given.lines, given.warnings, given.tips, given.public, seq)
        if given.secret:
            table.secret_replies[keyed.seat, keyed.key] = msgspec.json.encode(answer)
            answer = _Answer(lines=[head(_SHOWN_ONCE)])
    encoded = msgspec.json.encode(answer)
    kept = KeptReply(keyed.seat, keyed.key, encoded, keyed.digest, fleeting=action is None)
    replies.keep(table.store, kept)


def keep_afterwards(table: Table, keyed: KeyedRequest, given: Reply[View] | Refusal) -> None:
    """For an answer that stored nothing, and so is given even if it cannot be kept."""
    if isinstance(given, Refusal) and (given.choices or given.code in _NO_ANSWER):
        return
    if isinstance(given, Reply) and given.download:
        return
    # It is no reason to upgrade the file of an earlier release.
    if keyed.every_answer and table.store.format == codec.FORMAT:
        with table.lock, suppress(Refusal), table.store.writing():
            if replies.find(table.store, keyed.seat, keyed.key) is None:
                keep(table, keyed, given)


def _answer(table: Table, kept: KeptReply) -> _Answer:
    encoded = table.secret_replies.get((kept.seat, kept.key), kept.reply)
    return msgspec.json.decode(encoded, type=_Answer)


def _repeated(store: Store, answer: _Answer) -> Reply[Repeated]:
    first = answer.data | sentences(answer.lines, answer.warnings)
    undone = answer.action is not None and store.is_undone(answer.action)
    warnings = [_UNDONE] if undone else answer.warnings
    public = () if undone else answer.public
    return Reply(Repeated(first, undone), answer.lines, warnings, answer.tips, public)


def _digest(command: Command) -> str:
    """Of what was asked, however it was spelt. Heeding a warning makes it no other request."""
    from hashlib import sha256

    given = []
    for field in fields(command):
        value = getattr(command, field.name)
        if value != field.default and field.name not in ("careful", "warned", "seen"):
            given.append((field.name, _comparable(value)))
    return sha256(ascii([command.about.name, sorted(given)]).encode()).hexdigest()


def _comparable(value: object) -> object:
    from hashlib import sha256

    if isinstance(value, tuple):
        return [_comparable(part) for part in value]
    if isinstance(value, Upload):
        contents = value.read()
        value.stream.seek(0)
        return value.name, sha256(contents).hexdigest()
    return value


def _require_plain(key: str) -> None:
    if not (0 < len(key) <= limits.KEY and harmless(key) == key):
        raise Refusal("invalid", f"A request key is 1 to {limits.KEY} plain characters.")
