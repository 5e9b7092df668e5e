"""This computer's addresses, with the one that phones are likeliest to reach first."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

import ifaddr

# Linux and macOS give an adapter's short name, and Windows its maker's description.
_VPN = re.compile(
    r"^(u?tun|tap|wg|zt|ipsec|ppp|feth|ham|cscotun|gpd)|vpn|tunnel|wireguard|wintun|nordlynx"
    r"|tailscale|zerotier|mullvad|proton|hamachi|anyconnect|pangp|fortinet|warp",
    re.IGNORECASE,
)
_INNER = re.compile(
    r"^(docker|podman|lx[cd]br|incusbr|cni|flannel|cali|waydroid|mpqemubr|br-|bridge|veth|virbr"
    r"|vmnet|vmenet|vnic|vbox)|virtual|vmware",
    re.IGNORECASE,
)
_IP = r"\d+\.\d+\.\d+\.\d+"


class Address(NamedTuple):
    """A `virtual` one is a VPN’s, or on a network of containers or virtual machines."""

    ip: str
    adapter: str
    virtual: bool


def listed() -> list[Address]:
    routers = gateways()
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue
            own, name = IPv4Interface((each.ip, each.network_prefix)), adapter.nice_name
            if own.ip.is_loopback or own.ip.is_link_local:
                continue
            routes = [place for place, router in enumerate(routers) if router in own.network]
            # A tunnel may have any name, but often has no neighbours. And a bridge that leads to
            # the router, as Hyper-V's can, is the home network itself.
            tunnel = bool(_VPN.search(name)) or each.network_prefix == 32
            virtual = tunnel or (bool(_INNER.search(name)) and not routes)
            route = min(routes, default=len(routers))
            rank = (virtual, route, not own.ip.is_private, not each.ip.startswith("192.168."))
            ranked.append((rank, each.ip, name))
    return [Address(ip, name, rank[0]) for rank, ip, name in sorted(ranked)]


def gateways() -> list[IPv4Address]:
    """The routers of the default routes, the best first.

    They are read from the system's table, so nothing is sent. Asking which way a packet would go
    would name a VPN's tunnel, whereas the table still has the route that the tunnel runs over.
    """
    with suppress(OSError, subprocess.SubprocessError):
        return _READERS.get(sys.platform, _from_netstat)()
    return []


def _from_linux() -> list[IPv4Address]:
    table = Path("/proc/net/route").read_text("ascii", "replace")
    rows = re.findall(r"^\S+\s+0{8}\s+(\w{8})\s+\S+\s+\S+\s+\S+\s+(\d+)\s+0{8}\s", table, re.M)
    rows.sort(key=lambda row: int(row[1]))
    return [IPv4Address(int(router, 16).to_bytes(4, sys.byteorder)) for router, _ in rows]


def _from_windows() -> list[IPv4Address]:
    # Its headings are translated, so only the figures are read.
    route = os.environ.get("SYSTEMROOT", r"C:\Windows") + r"\System32\route.exe"
    table = _printed(route, "print", "-4")
    rows = re.findall(rf"^ *0\.0\.0\.0 +0\.0\.0\.0 +({_IP}) +{_IP} +(\d+)", table, re.M)
    return [IPv4Address(router) for router, _ in sorted(rows, key=lambda row: int(row[1]))]


def _from_netstat() -> list[IPv4Address]:
    table = _printed("/usr/sbin/netstat", "-rn", "-f", "inet")
    return [IPv4Address(router) for router in re.findall(rf"^default +({_IP})", table, re.M)]


def _printed(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, timeout=5, check=False)
    return done.stdout.decode("ascii", "replace")


_READERS = {"linux": _from_linux, "win32": _from_windows}
