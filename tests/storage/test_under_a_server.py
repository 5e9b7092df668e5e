"""The file is changed under a real server, which is then killed."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

SERVE = [sys.executable, "-m", "divine_intervention", "serve", "--port", "0", "--no-browser"]
CHANGES = {
    "moved": lambda path, older: path.rename(path.with_name("other.sqlite")),
    "deleted": lambda path, older: path.unlink(),
    "older copy": lambda path, older: path.write_bytes(older),
}


@contextmanager
def serving():
    """Gives a function that posts a command with a token, and gives the status."""
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://[\w.]+:(\d+)", line) for line in server.stdout)
            url = f"http://127.0.0.1:{next(filter(None, found))[1]}/api/campaigns/test"
            with httpx.Client(base_url=url, trust_env=False) as client:

                def post(token, command, **arguments):
                    headers = {"Authorization": f"Bearer {token}"}
                    reply = client.post(f"commands/{command}", json=arguments, headers=headers)
                    return reply.status_code

                yield post
        finally:
            server.kill()


@pytest.mark.parametrize("change", CHANGES)
def test_every_write_that_was_answered_is_kept(table, path, change):
    gm, older = table("invite --gm")["token"], path.read_bytes()
    with serving() as post:
        assert [post(gm, "grant", who="Rannos") for _ in range(5)] == [200] * 5
        CHANGES[change](path, older)
        assert not {200, 500} & {post(gm, "grant", who="Rannos") for _ in range(5)}
    if change == "moved":
        assert table("check other")["actions"] == 8
    assert table("recover test")["actions"] == 8


def test_a_home_that_is_rolled_back_is_refused_and_opens_no_revoked_seat(table, path, tmp_path):
    gm, player = table("invite --gm")["token"], table("invite Rannos")["token"]
    older = shutil.copytree(path.parent, tmp_path / "older")
    with serving() as post:
        assert post(gm, "note", text="Later") == post(gm, "revoke", who="Rannos") == 200
        shutil.copytree(older, path.parent, dirs_exist_ok=True)
        assert post(gm, "grant", who="Rannos") == post(player, "status") == 503
        assert table("recover --replace")["lost"] == 1
        assert post(player, "status") == 401
        assert post(table("invite --gm")["token"], "grant", who="Rannos") == 200
