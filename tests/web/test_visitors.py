"""What someone with no seat can reach, learn or make the table spend."""

import re

import pytest

from divine_intervention.web.api import routes
from divine_intervention.web.pages import (
    gods_page,
    host_pages,
    hosting_routes,
    knock_routes,
    seat_routes,
    table_routes,
)
from divine_intervention.web.seats import rates

PUBLIC = "https://table.example"
OPEN = {"GET /", "GET /rules", "GET /gods", "GET /gods/chart", "GET /knock/{ticket}"}
ROUTERS = (routes, knock_routes, gods_page, host_pages, hosting_routes, seat_routes, table_routes)
ROUTES = [
    f"{method} {route.path}"
    for module in ROUTERS
    for route in module.router.routes
    for method in route.methods
]


def ask(visitor, route, campaign="Thursday", **options):
    method, path = route.split()
    return visitor.request(
        method, re.sub(r"{.*?}", "status", path.replace("{name}", campaign)), **options
    )


@pytest.mark.parametrize("cookie", ["", "divine-seat-1=guess; divine-host-1=guess"])
def test_no_route_opens_or_tells_whether_a_campaign_is_there(site, divine, cookie):
    divine("new Thursday", "add Lars", "invite Lars")
    before, visitor = (divine("log"), divine("seats")), site.caller()
    visitor.headers["Cookie"] = cookie
    for route in ROUTES:
        there, not_there = ask(visitor, route), ask(visitor, route, "Friday")
        assert there.is_success == (route in OPEN), route
        assert (there.status_code, there.text) == (not_there.status_code, not_there.text), route
        assert not re.search(f"Thursday|Lars|{site.served.home.folder.name}/", there.text), route
    assert (divine("log"), divine("seats")) == before and not visitor.cookies


def test_every_route_is_limited_by_address(site, divine, divine_home, monkeypatch):
    divine("new Thursday")
    (divine_home / "Spoilt.sqlite").write_bytes(b"garbage" * 999)
    monkeypatch.setattr(rates, "ANONYMOUS", rates.Rate(0, 0))
    for route in (*ROUTES, "GET /openapi.json"):
        assert ask(site.caller(), route).status_code == 429, route
    assert site.caller().get("/join/Spoilt/guess").status_code == 429


def test_a_crowd_shares_one_allowance_of_costly_pages_and_holds_up_no_seat(site, lars, monkeypatch):
    monkeypatch.setattr(rates, "ANONYMOUS", rates.Rate(3, 0))
    visitor = site.caller()

    def status(path, n):
        return visitor.get(path, headers={"X-Forwarded-For": f"198.51.100.{n}"}).status_code

    assert [status("/gods", n) for n in range(4)] == [200, 200, 200, 429]
    assert status(f"/t/{site.served.knocks.show_code('test').text}", 5) == 200
    assert lars.do("status").status_code == 200


def test_a_public_table_trusts_its_own_address_and_not_the_proxys_headers(site, gm, party):
    site.restart(public=PUBLIC)
    invited = gm.post("/table/test/do/invite?who=Lars", headers={"Host": "other.example"}).text
    assert f'value="{PUBLIC}/join/' in invited
    assert f"{PUBLIC}<wbr><span>/t/" in gm.get("/table/test/dialog/players").text
    for path in (party("invite Lars")["path"], site.host_path):
        cookies = site.caller().get(path).headers.get_list("set-cookie")
        assert cookies and all("Secure" in cookie for cookie in cookies)
    grant = "/table/test/do/grant?who=Lars"
    assert gm.post(grant, headers={"Origin": PUBLIC}).status_code == 200
    assert gm.post(grant, headers={"Origin": f"{PUBLIC}.other.example"}).status_code == 403
