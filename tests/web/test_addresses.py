"""Which address a QR code carries. The adapters are planted."""

from types import SimpleNamespace

import pytest

from divine_intervention.web.serving import addresses


def plant(monkeypatch, adapters):
    def adapter(name, address):
        ip, _, prefix = address.partition("/")
        ips = [
            SimpleNamespace(ip=("fe80::1", 0, 2), network_prefix=64),
            SimpleNamespace(ip=ip, network_prefix=int(prefix or 24)),
        ]
        return SimpleNamespace(nice_name=name, ips=ips)

    found = [adapter(*each) for each in {"lo": "127.0.0.1/8", **adapters}.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)


def likeliest():
    return addresses.likeliest(addresses.listed())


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
    assert likeliest() == "10.0.0.23"
    plant(monkeypatch, {name: "192.168.0.2"})
    assert likeliest() is None
    assert [each.ip for each in addresses.listed()] == ["192.168.0.2"]


@pytest.mark.parametrize("other", ["192.168.9.2/32", "172.16.0.9", "8.8.4.4", "169.254.3.3"])
def test_a_home_network_comes_before_any_other(monkeypatch, other):
    plant(monkeypatch, {"eth0": other, "wlan0": "192.168.1.7"})
    assert likeliest() == "192.168.1.7"
