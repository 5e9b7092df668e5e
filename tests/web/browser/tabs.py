"""Opening a tab costs more than most tests do, so each is wiped and used again."""

from collections import defaultdict

# Only a failure waits this long, so it allows for a busy machine.
PATIENCE = 30_000


class Tabs:
    """Each has a browser profile of its own. `faults` are what no page may do."""

    def __init__(self, browser):
        self._browser = browser
        self._spare = defaultdict(list)
        self._taken = []
        self._origins = set()
        self.faults = []

    def take(self, device, origin, script=None):
        """`script` runs before each page's own. It stays, so its tab is kept apart."""
        spare = self._spare[str(device), script]
        page = spare.pop() if spare else self._open(device, script)
        self._taken.append((page, spare))
        self._origins.add(origin)
        return page

    def _open(self, device, script):
        page = self._browser.new_context(**device).new_page()
        if script:
            page.add_init_script(script)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        page.on("request", self._require_at_home)
        return page

    def _require_at_home(self, asked):
        if not any(origin in asked.url for origin in self._origins):
            self.faults.append(asked.url)

    def wipe(self):
        """Gives the faults since the last time."""
        while self._taken:
            page, spare = self._taken.pop()
            for other in page.context.pages[1:]:
                other.close()
            page.unroute_all(behavior="ignoreErrors")
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.goto("about:blank")
            page.context.clear_cookies()
            spare.append(page)
        self._origins.clear()
        faults, self.faults = self.faults, []
        return faults
