"""See to it that the browser tests have a Chromium: one on PATH, Playwright's, or the system's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The shell opens a page in under half the time that the whole browser takes.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
PACKAGES = {
    "apt-get": (["update"], ["install", "--yes", "--no-install-recommends", SHELL]),
    "dnf": (["install", "--assumeyes", "chromium"],),
    "apk": (["add", "chromium"],),
    "pacman": (["--sync", "--noconfirm", "chromium"],),
}


def succeeds(*command: str, patience: int = 900, quiet: bool = False) -> bool:
    try:
        done = subprocess.run(command, capture_output=quiet, timeout=patience, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def playwrights_own() -> str:
    ask = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
    )
    return subprocess.check_output([sys.executable, "-c", ask], text=True).strip()


def starts(path: str) -> bool:
    """Some systems put a stub on PATH. On Windows, asking for the version opens a window."""
    if sys.platform == "win32":
        return Path(path).exists()
    return succeeds(path, "--version", patience=30, quiet=True)


def find() -> str | None:
    for name in NAMES:
        if (path := shutil.which(name)) and starts(path):
            return path
    own = playwrights_own()
    return own if starts(own) else None


def from_playwright() -> None:
    succeeds(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium", patience=300)


def from_the_system() -> None:
    manager = next(filter(shutil.which, PACKAGES), None)
    if manager is None:
        return
    sudo = ["sudo"] if os.geteuid() else []
    for words in PACKAGES[manager]:
        print("Running:", *sudo, manager, *words, flush=True)
        succeeds(*sudo, manager, *words)


def main() -> None:
    for install in (lambda: None, from_playwright, from_the_system):
        install()
        if path := find():
            print(f"Browser tests will use {path}")
            return
    sys.exit("Chromium could not be installed. Put one on PATH, and run make test again.")


if __name__ == "__main__":
    main()
