"""Which address a QR code carries. The adapters and the routing tables are planted."""

import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from divine_intervention.web.serving import addresses, network

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
office\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
eth0\t0000000A\t00000000\t0001\t0\t0\t100\t00FFFFFF\t0\t0\t0
"""
MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
0/1                10.8.0.1           UGScg               utun3
default            link#22            UCSg                utun4
default            10.0.0.1           UGScg                 en0
default            192.168.1.1        UGScIg                en1
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """IPv4-Routentabelle\r
Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0      192.168.1.1      192.168.1.7    100\r
          0.0.0.0          0.0.0.0   Auf Verbindung         10.5.0.2      0\r
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     25\r
          0.0.0.0        128.0.0.0         10.8.0.1         10.8.0.6      3\r
Ständige Routen:\r
          0.0.0.0          0.0.0.0       172.16.0.1  Standard\r
"""


def plant(monkeypatch, adapters, *routers):
    def adapter(name, address):
        ip, _, prefix = address.partition("/")
        ips = [
            SimpleNamespace(ip=("fe80::1", 0, 2), network_prefix=64),
            SimpleNamespace(ip=ip, network_prefix=int(prefix or 24)),
        ]
        return SimpleNamespace(nice_name=name, ips=ips)

    found = [adapter(*each) for each in {"lo": "127.0.0.1/8", **adapters}.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "gateways", lambda: list(map(addresses.IPv4Address, routers)))


@pytest.mark.parametrize(
    ("system", "table"), [("linux", LINUX), ("darwin", MACOS), ("win32", WINDOWS)]
)
def test_each_systems_default_routes_are_read_best_first(monkeypatch, system, table):
    printed = SimpleNamespace(stdout=table.encode("cp850"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(addresses, "Path", lambda _: SimpleNamespace(read_text=lambda *_: table))
        patch.setattr(subprocess, "run", lambda *_, **__: printed)
        found = addresses.gateways()
    assert list(map(str, found)) == ["10.0.0.1", "192.168.1.1"]


@pytest.mark.parametrize("fault", [FileNotFoundError(), subprocess.TimeoutExpired("netstat", 5)])
def test_a_table_that_cannot_be_read_is_no_fault(monkeypatch, fault):
    def run(*_, **__):
        raise fault

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(subprocess, "run", run)
        assert addresses.gateways() == []


@pytest.mark.parametrize(
    "name",
    [
        *("wg0", "nordlynx", "lxcbr0", "lxdbr0", "podman0", "cni-podman0", "docker0", "utun4"),
        *("tailscale0", "bridge100", "WireGuard Tunnel", "NordLynx Tunnel", "Wintun Userspace"),
        *("TAP-Windows Adapter V9", "Hyper-V Virtual Ethernet Adapter"),
    ],
)
def test_a_vpn_or_container_is_never_chosen_unasked(monkeypatch, name):
    plant(monkeypatch, {name: "192.168.0.2", "wlan0": "10.0.0.23"})
    assert network.own_address() == "10.0.0.23"
    plant(monkeypatch, {name: "192.168.0.2"})
    assert network.own_address() is None
    assert [each.ip for each in addresses.listed()] == ["192.168.0.2"]


@pytest.mark.parametrize(
    ("other", "address", "own", "routers"),
    [
        ("unheard-of0", "192.168.0.2", "wlan0", ["10.0.0.1"]),
        ("eth1", "192.168.0.2", "wlan0", ["10.0.0.1", "192.168.0.1"]),
        ("NordLynx Tunnel", "10.5.0.2/16", "Intel(R) Wi-Fi 6", ["10.5.0.1", "10.0.0.1"]),
        ("office", "192.168.9.2/32", "wlan0", []),
        ("Realtek Ethernet", "192.168.0.2", "Hyper-V Virtual Ethernet Adapter", ["10.0.0.1"]),
    ],
)
def test_the_default_route_decides_unless_it_is_a_tunnel(monkeypatch, other, address, own, routers):
    plant(monkeypatch, {other: address, own: "10.0.0.23"}, *routers)
    assert network.own_address() == "10.0.0.23"


def test_the_host_picks_another_address(site, gm, monkeypatch):
    """Two more loopback addresses stand for the Wi-Fi's and a VPN's."""
    try:
        network.listen_at("127.0.0.2", 0).close()
    except network.Refusal:
        pytest.skip("This system has only one loopback address.")
    planted = [
        addresses.Address("127.0.0.2", "Wi-Fi", False),
        addresses.Address("127.0.0.3", "<wg0>", True),
    ]
    monkeypatch.setattr(addresses, "listed", lambda: planted)
    host = site.host()
    host.get("/host/open/test")
    assert gm.get("/table/test/addresses").status_code == 401
    assert "/table/test/addresses" not in gm.get("/table/test/dialog/players").text
    host.post("/host/phones/in").raise_for_status()
    assert "/table/test/addresses" in host.get("/table/test/dialog/players").text
    offered = host.get("/table/test/addresses").text
    assert "&lt;wg0&gt;" in offered and "/host/phones/in?address=127.0.0.3" in offered

    host.post("/host/phones/in?address=127.0.0.3").raise_for_status()
    assert host.post("/host/phones/in?address=127.0.0.4").status_code == 409
    assert f"127.0.0.3:{site.port}/join/" in host.post("/table/test/do/invite?who=Lars").text
    assert host.get(f"http://127.0.0.3:{site.port}/gods").status_code == 200
    with pytest.raises(httpx.ConnectError):
        host.get(f"http://127.0.0.2:{site.port}/gods")
