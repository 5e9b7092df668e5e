"""The one way that anything says no."""


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    `code` is stable, for programs. `reason` suits any front end. `cli` is the next step as it
    would be typed, which a page or a bot may leave out.
    """

    def __init__(self, code: str, reason: str, cli: str = "") -> None:
        super().__init__(code, reason, cli)
        self.code = code
        self.reason = reason
        self.cli = cli

    @property
    def message(self) -> str:
        return f"{self.reason} {self.cli}".strip()

    def __str__(self) -> str:
        return self.message
