"""The table's code, and those who have knocked with it. Neither seats anybody: the GM does."""

import secrets
import time
from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from ...rules.refusals import Refusal
from ...table.rates import Buckets
from ..serving.settings import Code, new_token

# In seconds: how long a code works after it was last on the GM's screen, or was sent.
SHOWN_FOR = 120
SENT_FOR = 7 * 24 * 3600
KNOCK_LASTS = 600
MOST_WAITING = 12
# For each address, which a whole table may share.
KNOCKS_AT_ONCE, KNOCKS_A_SECOND = 10, 0.1

# None that is easily taken for another, since it may be typed.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 8
_WORDS = """
    acorn anchor anvil apple arrow badger banner barley beacon bridge candle castle cedar cloak
    copper crown dagger dragon ember falcon feather fiddle forest garnet goblet hammer harbour
    heron honey island ivory jester kettle lantern lemon marble meadow mirror needle orchard otter
    pebble pepper quiver raven ribbon saddle silver sparrow temple thistle thunder tower velvet
    violet wagon walnut willow winter wizard
""".split()  # noqa: SIM905


class Visitor(Struct, frozen=True):
    address: str
    device: str | None


class Knock(Struct):
    """The phone follows it by its `ticket`, and collects the `token` once the GM has let it in."""

    campaign: str
    character: int
    who: str
    visitor: Visitor
    word: str
    until: float
    id: str
    ticket: str
    answered: bool = False
    token: str | None = None


class Knocks:
    def __init__(self, codes: dict[str, Code], clock: Callable[[], float] = time.time) -> None:
        # By campaign, and by ticket.
        self._codes = codes
        self._knocks: dict[str, Knock] = {}
        self._rates = Buckets(clock)
        self._clock = clock

    def show_code(self, campaign: str) -> Code:
        """The campaign's code, which is a new one if the last has run out."""
        now, code = self._clock(), self._codes.get(campaign)
        if code is None or code.until <= now:
            code = Code("".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH)), now)
        if code.until < now + SHOWN_FOR:
            code = self._codes[campaign] = Code(code.text, now + SHOWN_FOR)
        return code

    def send_code(self, campaign: str) -> None:
        text = self.show_code(campaign).text
        self._codes[campaign] = Code(text, self._clock() + SENT_FOR, sent=True)

    def sent_codes(self) -> dict[str, Code]:
        return {campaign: code for campaign, code in self._codes.items() if code.sent}

    def end_code(self, campaign: str) -> None:
        """Whoever is waiting is turned away too."""
        self._codes.pop(campaign, None)
        for knock in self.waiting(campaign):
            self.forget(knock)

    def campaign_of(self, typed: str) -> str:
        text = typed.lower().encode(errors="replace")
        for campaign, code in self._codes.items():
            if secrets.compare_digest(text, code.text.encode()) and self._clock() < code.until:
                return campaign
        raise no_such_code()

    def knock(self, code: str, character: int, who: str, visitor: Visitor) -> Knock:
        campaign = self.campaign_of(code)
        # Counted for each code, so that a new code ends a flood at once.
        asker = (code.lower(), visitor.address)
        if not self._rates.allows(asker, KNOCKS_AT_ONCE, KNOCKS_A_SECOND):
            raise Refusal("too_fast", "That is too many knocks. Wait a little, and knock again.")
        self._make_room(campaign)
        taken = {knock.word for knock in self.waiting(campaign)}
        word = secrets.choice([word for word in _WORDS if word not in taken])
        until = self._clock() + KNOCK_LASTS
        knock = Knock(campaign, character, who, visitor, word, until, new_token(), new_token())
        self._knocks[knock.ticket] = knock
        return knock

    def _make_room(self, campaign: str) -> None:
        """The address that has knocked most loses its oldest, so a flood pushes out only itself."""
        waiting = self.waiting(campaign)
        if len(waiting) >= MOST_WAITING:
            knocked = Counter(knock.visitor.address for knock in waiting)
            self.forget(max(waiting, key=lambda knock: knocked[knock.visitor.address]))

    def waiting(self, campaign: str) -> list[Knock]:
        # Pages are drawn in other threads, so this goes through a copy.
        knocks = list(self._knocks.values())
        return [knock for knock in knocks if knock.campaign == campaign and not knock.answered]

    def answer(self, campaign: str, id: str) -> Knock:
        for knock in self.waiting(campaign):
            if knock.id == id:
                knock.answered, knock.until = True, self._clock() + KNOCK_LASTS
                return knock
        raise Refusal("stale_roll", "That knock is no longer waiting.")

    def find(self, ticket: str) -> Knock | None:
        return self._knocks.get(ticket)

    def forget(self, knock: Knock) -> None:
        self._knocks.pop(knock.ticket, None)

    def expire(self) -> bool:
        """Whether any knock has run out."""
        now, before = self._clock(), len(self._knocks)
        self._knocks = {key: knock for key, knock in self._knocks.items() if now < knock.until}
        return len(self._knocks) < before


def no_such_code() -> Refusal:
    return Refusal("not_found", "This code is not in use. Ask the GM to show the table’s code.")
