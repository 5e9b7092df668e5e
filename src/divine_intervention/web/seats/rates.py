"""How fast each seat or anonymous address may ask."""

from collections.abc import Hashable

from msgspec import Struct

from ...rules.refusals import Refusal
from ...table.rates import Buckets


class Rate(Struct, frozen=True):
    burst: int
    a_second: int


GM = Rate(600, 50)
PLAYER = Rate(200, 10)
ANONYMOUS = Rate(200, 10)


class Rates(Buckets):
    def spend(self, asker: Hashable, rate: Rate) -> None:
        if not self.allows(asker, rate.burst, rate.a_second):
            raise Refusal("too_fast", "That is too many requests at once. Wait a second.")
