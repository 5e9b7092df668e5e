"""The file is changed under a real server, which is then killed."""

import re
import subprocess
import sys

import httpx
import pytest

SERVE = [sys.executable, "-m", "divine_intervention", "serve", "--port", "0", "--no-browser"]
CHANGES = {
    "moved": lambda path, older: path.rename(path.with_name("other.sqlite")),
    "deleted": lambda path, older: path.unlink(),
    "older copy": lambda path, older: path.write_bytes(older),
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_write_that_was_answered_is_kept(table, path, change):
    headers = {"Authorization": f"Bearer {table('invite --gm')['token']}"}
    older = path.read_bytes()
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://[\w.]+:(\d+)", line) for line in server.stdout)
            url = f"http://127.0.0.1:{next(filter(None, found))[1]}/api/campaigns/test"
            with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:

                def grants():
                    sent = (client.post("commands/grant", json={"who": "Rannos"}) for _ in range(5))
                    return [reply.status_code for reply in sent]

                assert grants() == [200] * 5
                CHANGES[change](path, older)
                assert not {200, 500} & set(grants())
        finally:
            server.kill()
    if change == "moved":
        assert table("check other")["actions"] == 8
    assert table("recover test")["actions"] == 8
