"""Fuzz the HTTP API of a scratch server on loopback with schemathesis, from two seats."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from divine_intervention import Campaign
from divine_intervention.web.api import schema
from divine_intervention.web.seats import rates

BIN = Path(sys.executable).parent
SECONDS = 120
MEMORY = 2 * 1024**3
CONFIG = """
[parameters]
"path.name" = "Sample"

# Names from the campaign, or nearly every request would stop at an unknown character or god.
[dictionaries]
who = { values = ["Rannos", "Lars", "Davion"] }
god = { values = ["Ilvir", "Morgath", "Mendiz"] }
dice = { values = ["d20", "2d20kh1+5", "d6", "12"] }
"""
BINDINGS = {"who": "who", "patient": "who", "to": "god", "by": "god", "expression": "dice"}


def described() -> str:
    """Without request keys: one that came up twice would rightly get another command's reply."""
    whole = schema.openapi()
    for operation in (each for path in whole["paths"].values() for each in path.values()):
        given = operation.get("parameters", [])
        operation["parameters"] = [each for each in given if each["in"] != "header"]
    return json.dumps(whole)


def fuzz(url: str, token: str, rate: rates.Rate, folder: Path) -> int:
    bound = "".join(
        f'"body.{field}" = {{ dictionary = "{words}", probability = 0.8 }}\n'
        for field, words in BINDINGS.items()
    )
    (folder / "schemathesis.toml").write_text(CONFIG.replace("\n\n#", f"\n{bound}\n#"), "utf-8")
    options = {
        "--header": f"Authorization: Bearer {token}",
        "--checks": "not_a_server_error,status_code_conformance,response_schema_conformance",
        # A stream never ends, and revoking would end the run.
        "--exclude-path-regex": "stream|revoke",
        "--max-examples": "40",
        "--max-time": str(SECONDS),
        "--max-redirects": "0",
        # Any faster, and the rate limit would be all that is tested.
        "--rate-limit": f"{int(rate.a_second * 0.9)}/s",
        "--request-timeout": "5",
    }
    line = [BIN / "schemathesis", "run", folder / "openapi.json", "--url", url]
    line += [word for pair in options.items() for word in pair]
    return subprocess.run(line, cwd=folder, timeout=SECONDS + 60, check=False).returncode


def main() -> int:
    # The server and the fuzzer each inherit this cap.
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DIVINE_HOME"] = folder
        (Path(folder) / "openapi.json").write_text(described(), "utf-8")
        serve = [BIN / "divine", "serve", "--sample", "--no-browser", "--port", "0", "--json"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
            try:
                url = json.loads(server.stdout.readline())["url"]
                with Campaign("Sample") as campaign:
                    player = campaign.run("invite", who="Lars").data["token"]
                    gm = campaign.run("invite", gm=True).data["token"]
                seats = ((player, rates.PLAYER), (gm, rates.GM))
                failed = [fuzz(url, token, rate, Path(folder)) for token, rate in seats]
                return max(*failed, subprocess.run([BIN / "divine", "check"]).returncode)
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
