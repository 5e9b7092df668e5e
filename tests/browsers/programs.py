"""The programs of a game night. Each listens on loopback, and ends with all that it started."""

import os
import signal
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig

from scripts import ensure_browsers

# Only a failure waits this long, so it allows for a busy machine.
PATIENCE = 90

# Firefox asks its makers for much as it starts. This lets it look up no name at all.
FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "security.OCSP.enabled": 0,
    "services.settings.server": "data:,",
}

DEPLOY = Path(__file__).parents[2] / "deploy"
# Added to the Caddyfile that users get, so that Caddy stays on loopback and asks nobody.
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
"""


def installed(program):
    path = ensure_browsers.find(program)
    assert path, f"There is no {program}. Run: make browsers"
    return path


@contextmanager
def running(command, folder, stdout=None, **variables):
    """It keeps its files in `folder`. What it prints is shown if the test fails."""
    folder.mkdir(exist_ok=True)
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment = kept | {"HOME": str(folder), "TMPDIR": str(folder)} | variables
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=stdout, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def until(ready, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := ready()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


def until_listening(process, port):
    def listening():
        assert process.poll() is None, f"{process.args[0]} has ended"
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    until(listening, process.args[0])


@contextmanager
def caddy(table, folder, port):
    """The table behind TLS at that port, with a certificate of Caddy's own making."""
    config = (DEPLOY / "Caddyfile").read_text("utf-8").replace("{\n", ON_LOOPBACK, 1)
    config = config.replace("table.example.org", f"https://127.0.0.1:{port}")
    config = config.replace("127.0.0.1:8020", table)
    folder.mkdir()
    (folder / "Caddyfile").write_text(config, "utf-8")
    with running([installed("caddy"), "run"], folder) as process:
        until_listening(process, port)
        # It listens before it has a certificate, and writes that before it uses it.
        until(lambda: _shakes_hands(port), "Caddy's certificate")
        yield


def _shakes_hands(port):
    with suppress(OSError):
        return ssl.get_server_certificate(("127.0.0.1", port), timeout=PATIENCE)
    return None


@contextmanager
def _session(process, port, options):
    until_listening(process, port)
    options.accept_insecure_certs = True
    address = f"http://127.0.0.1:{port}"
    config = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=300)
    driver = webdriver.Remote(address, options=options, client_config=config)
    try:
        yield driver
    finally:
        driver.quit()


@contextmanager
def firefox(folder):
    options, port = webdriver.FirefoxOptions(), free_port()
    options.binary_location = installed("firefox-esr")
    options.add_argument("-headless")
    for name, value in FIREFOX.items():
        options.set_preference(name, value)
    command = [installed("geckodriver"), "--host=127.0.0.1", f"--port={port}", "--websocket-port=0"]
    with (
        running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as process,
        _session(process, port, options) as driver,
    ):
        yield driver


@contextmanager
def webkit(folder):
    """It cannot run headless. With a screen to itself, it never loses the focus."""
    screen = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with running([*screen, "-screen", "0", "1600x1200x24"], folder, subprocess.PIPE) as xvfb:
        port = free_port()
        variables = {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            # There is no graphics card.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        command = [installed("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
        with (
            running(command, folder, **variables) as process,
            _session(process, port, webdriver.WebKitGTKOptions()) as driver,
        ):
            yield driver
