"""One run of the web table: where it can be reached, and who has asked to come in."""

from ...rules.refusals import Refusal
from ..live.open_campaigns import OpenCampaigns
from ..seats.knocks import Knocks
from ..seats.rates import Rates
from . import addresses, settings
from .network import THIS_COMPUTER, Reach


class Site:
    """The host's link leads to the campaign `opening`, if any. `public` is a proxy's address."""

    def __init__(
        self,
        campaigns: OpenCampaigns,
        port: int,
        opening: str | None = None,
        public: str | None = None,
    ) -> None:
        self.campaigns = campaigns
        self.home = campaigns.home
        self.port = port
        self.opening = opening
        self.public = public
        self.rates = Rates()
        with settings.changing(self.home) as kept:
            self.knocks = Knocks(kept.sent_codes)
        # Where phones are let in now, and the address that they last used if that was another.
        self.phones_address: str | None = None
        self.former_address: str | None = None

    @property
    def reach(self) -> Reach:
        lan = f"http://{self.phones_address}:{self.port}" if self.phones_address else None
        return Reach(f"http://{THIS_COMPUTER}:{self.port}", self.public, lan, self.former_address)

    def let_phones_in(self, picked: str | None = None) -> None:
        """On one address alone, and at later starts too. The server then listens there."""
        if self.public:
            raise Refusal("invalid", f"Phones reach this table at {self.public} already.")
        address = _usable(picked)
        with settings.changing(self.home) as kept:
            if kept.phones_address not in (None, address):
                self.former_address = kept.phones_address
            kept.phones_address, kept.phones_in = address, True

    def shut_phones_out(self) -> None:
        with settings.changing(self.home) as kept:
            kept.phones_in = False

    def address_for_phones(self, everywhere: bool) -> str | None:
        """The one that they were let in on, while this computer has it."""
        if self.public:
            return None
        kept, own = settings.read(self.home), addresses.listed()
        if self.former_address == kept.phones_address:
            self.former_address = None
        if kept.phones_address in [address.ip for address in own]:
            return kept.phones_address if kept.phones_in or everywhere else None
        likeliest = addresses.likeliest(own)
        if likeliest and kept.phones_in:
            self.former_address = kept.phones_address
        return likeliest if everywhere else None

    def keep_sent_codes(self) -> None:
        with settings.changing(self.home) as kept:
            kept.sent_codes = self.knocks.sent_codes()


def _usable(picked: str | None) -> str:
    own = addresses.listed()
    address = picked or addresses.likeliest(own)
    if address is None:
        reason = "This computer seems to be on no network. Join the Wi-Fi, or pick an address."
        raise Refusal("no_network", reason)
    if address not in [address.ip for address in own]:
        raise Refusal("no_network", "This computer does not have that address now. Pick another.")
    return address
