"""The one way that anything says no."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, ParamSpec

from msgspec import Struct, to_builtins

P = ParamSpec("P")

Code = Literal[
    # A wrong call, or one past a limit.
    "invalid",
    "too_large",
    "too_fast",
    "key_reused",
    "bad_dice",
    "bad_expression",
    "bad_date",
    "bad_file",
    # Not this seat's to do.
    "unauthorized",
    "forbidden",
    "switched_off",
    # No such thing.
    "no_campaign",
    "ambiguous_name",
    "name_taken",
    "not_found",
    "wrong_method",
    "unknown_backup",
    "unknown_campaign",
    "unknown_character",
    "unknown_command",
    "unknown_debt",
    "unknown_encounter",
    "unknown_god",
    "unknown_prayer",
    "unknown_request",
    "unknown_seat",
    # Rolls and harm.
    "no_open_roll",
    "stale_roll",
    "ambiguous_roll",
    "ambiguous_harm",
    "question_open",
    "has_target",
    "no_harm",
    "hp_not_tracked",
    "dead",
    "not_dead",
    "not_dying",
    "last_chance",
    "life_at_stake",
    "in_a_fight",
    # Points.
    "no_points",
    "no_counter",
    "not_yours",
    "already_asked",
    "compelled",
    "bluff_too_low",
    "no_worshippers",
    "already_awarded",
    # Prayers.
    "prayer_is_final",
    "already_countered",
    "already_settled",
    # History.
    "nothing_to_undo",
    "nothing_to_redo",
    # The campaign's file.
    "damaged",
    "newer_format",
    "read_only",
    "locked",
    "disk_full",
    "disk_error",
    "file_changed",
    # Starting the server or the bot.
    "port_busy",
    "port_refused",
    "missing_extra",
    "no_token",
    "bad_token",
    "no_network",
    "bad_certificate",
    "discord_refused",
    # A fault of ours.
    "internal",
]

STORAGE_FAULTS = ("locked", "disk_full", "disk_error", "read_only", "damaged", "file_changed")


class Next(NamedTuple):
    """A step that would help, which `text/advice` words for the command line."""

    step: str
    name: str = ""
    number: int | None = None


class Choice(Struct, frozen=True):
    """One answer to a question: the arguments to add to the same command."""

    label: str
    arguments: dict[str, str | int | bool]


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    `code` is stable, for programs. `reason` suits any front end. With `choices` it is a question,
    and they are its answers. `cli` is the next step as it would be typed, which no page or bot
    shows. The rules know no command line, so they give a `Next` or choices for it to be made from.
    """

    def __init__(
        self, code: Code, reason: str, advice: str | Next = "", choices: Sequence[Choice] = ()
    ) -> None:
        super().__init__(code, reason, advice, choices)
        self.code: Code = code
        self.reason = reason
        self.choices = choices
        self.next = advice if isinstance(advice, Next) else None
        self.cli = advice if isinstance(advice, str) else ""

    @property
    def message(self) -> str:
        return f"{self.reason} {self.cli}".strip()

    def json(self) -> dict[str, object]:
        error: dict[str, object] = {"code": self.code, "message": self.message}
        if self.choices:
            error["choices"] = to_builtins(list(self.choices))
        return {"error": error}

    def __str__(self) -> str:
        return self.message


def refusal_of(guard: Callable[P, object], *given: P.args, **named: P.kwargs) -> Refusal | None:
    """Ask a guard what it would say, without doing anything."""
    try:
        guard(*given, **named)
    except Refusal as refusal:
        return refusal
    return None
