"""First answers, so that a repeated request key gets the same one.

The campaign's file keeps those of actions that wrote. This keeps the rest too, refusals among
them, for as long as there is room.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from ...rules.refusals import Refusal
from ...table.catalog.reply import Reply
from ...table.views.base import View
from ..responses import STORAGE_FAULTS

CAPACITY = 16_000_000
_OVERHEAD = 600


class FirstReplies:
    def __init__(self, capacity: int = CAPACITY) -> None:
        self._free = capacity
        self._answers: OrderedDict[Hashable, tuple[Reply[View] | Refusal, int]] = OrderedDict()
        self._lock = threading.Lock()

    def once(self, key: Hashable, run: Callable[[], Reply[View]]) -> Reply[View]:
        """The caller sees to it that no two calls with one key overlap."""
        if known := self._answers.get(key):
            first = known[0]
            if isinstance(first, Reply):
                return first
            raise Refusal(*first.args)
        try:
            reply = run()
        except Refusal as refusal:
            # A fault of the disk is no answer, and nor is one link's being revoked.
            if refusal.code not in (*STORAGE_FAULTS, "unauthorized"):
                self._keep(key, Refusal(*refusal.args), len(refusal.message))
            raise
        if not reply.download:
            self._keep(key, reply, len(reply.stored()))
        return reply

    def given(self, key: Hashable) -> Reply[View] | None:
        first, _ = self._answers.get(key, (None, 0))
        return first if isinstance(first, Reply) else None

    def _keep(self, key: Hashable, answer: Reply[View] | Refusal, size: int) -> None:
        with self._lock:
            self._answers[key] = (answer, size)
            self._free -= size + _OVERHEAD
            while self._free < 0:
                self._free += self._answers.popitem(last=False)[1][1] + _OVERHEAD
