"""Letting phones in: by the host alone, on one address, and again at the next start."""

import httpx
import pytest

from divine_intervention.web.serving import addresses, network, server


def phone_at(site, address, token=None):
    phone = site.caller(token)
    phone.base_url = f"http://{address}:{site.port}"
    return phone


def reaches(site, address):
    try:
        return phone_at(site, address).get("/").is_success
    except httpx.ConnectError:
        return False


@pytest.fixture
def host(site, party):
    host = site.host()
    host.get("/host/open/test")
    return host


def players(caller):
    return caller.get("/table/test/dialog/players").raise_for_status().text


def test_the_host_alone_lets_phones_in_and_shuts_them_out(site, host, gm, lars, networks):
    phone = phone_at(site, "127.0.0.2", lars.token)
    assert "Let phones in<" not in players(gm)
    assert gm.post("/host/phones/in").status_code == 401
    for _ in range(2):
        assert not reaches(site, "127.0.0.2")
        assert "nothing is encrypted" in players(host) and "/t/" not in players(host)
        assert "cannot join" in host.post("/table/test/do/invite?who=Lars").text
        for _ in range(2):
            host.post("/host/phones/in").raise_for_status()
        assert f"127.0.0.2:{site.port}<wbr><span>/t/" in players(host)
        assert f"127.0.0.2:{site.port}/join/" in host.post("/table/test/do/invite?who=Lars").text
        stream, own = phone.follow(), lars.follow()
        stream.next(), own.next()
        assert phone.post("/host/phones/out").status_code == 401
        host.post("/host/phones/out").raise_for_status()
        assert stream.next() is None
        gm.do("grant", who="Lars")
        assert own.next()


def test_they_are_let_in_again_only_on_the_same_address(site, host, networks):
    host.post("/host/phones/in")
    site.restart()
    assert reaches(site, "127.0.0.2") and "no longer" not in players(host)

    networks("127.0.0.3")
    site.restart()
    assert not reaches(site, "127.0.0.3") and not reaches(site, "127.0.0.2")
    assert "no longer 127.0.0.2" in players(host)

    networks("127.0.0.3", "127.0.0.2")
    site.restart()
    assert reaches(site, "127.0.0.2") and not reaches(site, "127.0.0.3")

    host.post("/host/phones/out")
    site.restart()
    assert not reaches(site, "127.0.0.2")


def test_a_table_that_is_left_open_follows_the_network(site, host, networks, monkeypatch):
    monkeypatch.setattr(server, "_TICKS_BETWEEN_LOOKS", 1)
    host.post("/host/phones/in")
    screen = host.follow("/table/test/live")
    assert screen.next()["regions"]["phones"] == "Phones let in"
    networks("127.0.0.3")
    assert "no longer 127.0.0.2" in screen.next()["regions"]["knocks"]
    assert not reaches(site, "127.0.0.2") and not reaches(site, "127.0.0.3")
    networks("127.0.0.2")
    assert screen.next()["regions"] == {"knocks": "", "phones": "Phones let in"}
    assert reaches(site, "127.0.0.2")


def test_on_a_new_address_the_host_is_told_and_shown_the_code(site, host, networks):
    host.post("/host/phones/in")
    networks("127.0.0.3")
    site.restart()
    host.post("/host/phones/in")
    assert "no longer 127.0.0.2" in players(
        host
    ) and f"127.0.0.3:{site.port}<wbr><span>/t/" in players(host)


def test_the_host_picks_another_address(site, host, gm, networks, monkeypatch):
    own = [
        addresses.Address("127.0.0.2", "Wi-Fi", False),
        addresses.Address("127.0.0.3", "<wg0>", True),
    ]
    monkeypatch.setattr(addresses, "listed", lambda: own)
    assert gm.get("/table/test/addresses").status_code == 401
    assert "/table/test/addresses" not in players(gm)
    host.post("/host/phones/in").raise_for_status()
    assert "/table/test/addresses" in players(host)
    offered = host.get("/table/test/addresses").text
    assert "&lt;wg0&gt;" in offered and "/host/phones/in?address=127.0.0.3" in offered

    host.post("/host/phones/in?address=127.0.0.3").raise_for_status()
    assert host.post("/host/phones/in?address=127.0.0.4").status_code == 409
    assert reaches(site, "127.0.0.3") and not reaches(site, "127.0.0.2")


def test_phones_that_the_command_line_let_in_can_be_shut_out(site, networks, monkeypatch):
    # The second loopback address stands for all of them.
    monkeypatch.setattr(network, "EVERYWHERE", "127.0.0.2")
    site.restart(lan=True)
    phone = phone_at(site, "127.0.0.2")
    phone.get(site.host_path)
    with pytest.raises(httpx.TransportError):
        phone.post("/host/phones/out")
    assert not reaches(site, "127.0.0.2") and reaches(site, "127.0.0.1")


def test_with_no_network_the_host_is_told(site, networks):
    networks()
    assert "on no network" in site.host().post("/host/phones/in").text


def test_a_public_table_lets_nobody_round_its_proxy(site, host, networks):
    host.post("/host/phones/in")
    site.restart(public="https://table.example")
    assert host.post("/host/phones/in").status_code == 422
    assert not reaches(site, "127.0.0.2")
