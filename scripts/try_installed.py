"""Have an installed `divine` serve the sample and take a spend: try_installed.py PATH/TO/divine"""

import json
import os
import re
import subprocess
import sys
import tempfile
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


def spend_a_point(links: dict[str, str]) -> None:
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(path: str, body: bytes | None = None) -> str:
        with browser.open(links["url"] + path, body, timeout=30) as answer:
            return str(answer.read().decode())

    page = ask(links["host_link"].removeprefix(links["url"]))
    assert "Spend a point" in page
    assert ask(re.findall(r'src="([^"]+/table\.js)"', page)[0])
    api = "/api/campaigns/Sample"
    offers = json.loads(ask(f"{api}/status"))["offers"]
    reroll = next(offer for offer in offers if offer["kind"] == "reroll")
    reply = json.loads(ask(f"{api}/commands/reroll", json.dumps(reroll["arguments"]).encode()))
    assert reply["roll"]["rerolled_by"] == [reroll["who"]], reply
    print(reply["lines"][0]["text"])


def main(divine: str) -> None:
    serve = [divine, "serve", "--sample", "--no-browser", "--json", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"DIVINE_HOME": home}
        with subprocess.Popen(serve, stdout=subprocess.PIPE, cwd=home, env=settings) as server:
            try:
                assert server.stdout
                spend_a_point(json.loads(server.stdout.readline()))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
