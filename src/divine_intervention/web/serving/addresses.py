"""This computer's addresses, with the one that phones are likeliest to reach first."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Linux and macOS give an adapter's short name, and Windows its maker's description.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|ipsec|ppp|feth|ham|cscotun|gpd)|vpn|tunnel|wireguard|wintun|nordlynx"
    r"|tailscale|zerotier|mullvad|proton|hamachi|anyconnect|pangp|fortinet|warp"
    r"|^(docker|podman|lx[cd]br|incusbr|cni|flannel|cali|waydroid|mpqemubr|br-|bridge|veth|virbr"
    r"|vmnet|vmenet|vnic|vbox)|virtual|vmware",
    re.IGNORECASE,
)


class Address(NamedTuple):
    """A `virtual` one is a VPN’s, or on a network of containers or virtual machines."""

    ip: str
    adapter: str
    virtual: bool


def listed() -> list[Address]:
    found = []
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if not isinstance(own.ip, str) or own.ip.startswith(("127.", "169.254.")):
                continue
            # A tunnel may have any name, but often has no neighbours.
            virtual = bool(_VIRTUAL.search(adapter.nice_name)) or own.network_prefix == 32
            found.append(Address(own.ip, adapter.nice_name, virtual))
    return sorted(found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    public = not IPv4Address(address.ip).is_private
    return address.virtual, public, not address.ip.startswith("192.168.")


def likeliest(own: list[Address]) -> str | None:
    """A virtual one is never chosen unasked."""
    return next((address.ip for address in own if not address.virtual), None)
