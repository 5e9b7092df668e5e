"""Click commands, made from the catalog's kinds of field."""

import re
from collections.abc import Mapping
from typing import Any

import click

from ..rules.refusals import Refusal
from ..table import features
from ..table.catalog import binding
from ..table.catalog.command import Command
from ..table.catalog.fields import Field, Kind
from ..table.views.uses import Uses
from .asking import ask
from .session import Session
from .terminal import at_a_terminal, say

_METAVARS: dict[Kind, str] = {
    "number": "N",
    "change": "[+-]N",
    "amount": "AMOUNT",
    "pairs": "WHO=N",
    "faces": "FACES",
    "text": "TEXT",
    "download": "FILE",
    "upload": "FILE",
}
# Unquoted words run together, and a minus among them is not taken for an option.
_WORDS = ("expression", "phrase")
_REPEATED = ("names", "pairs")
_SUGGESTED = {"character": "WHO", "god": "GOD", None: "NAME", "campaign": "NAME"}


def metavar(field: Field) -> str:
    if field.kind == "choice" and (not field.positional or len(field.choices) <= 2):
        return "|".join(field.choices)
    if field.positional:
        word = "FILE" if field.kind == "uploads" else field.name.upper()
        return f"{word}..." if field.kind in ("names", "uploads") else word
    return _METAVARS.get(field.kind) or _SUGGESTED[field.suggests]


def described(field: Field) -> str:
    notes = []
    if field.kind in ("number", "change") and field.bounds[1] <= 100:
        notes.append(f"{field.bounds[0]} to {field.bounds[1]}")
    if field.kind == "choice" and "|" not in metavar(field):
        notes.append(", ".join(field.choices))
    if field.kind in _REPEATED:
        notes.append("may be repeated")
    if field.default:
        notes.append(f"default {field.default}")
    if field.required and not field.positional:
        notes.append("required")
    return f"{field.help} [{'; '.join(notes)}]" if notes else field.help


def common_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["--campaign", "chosen"],
            metavar="NAME",
            help="The campaign, if not the one last chosen.",
            shell_complete=_completer(Field("name", "", suggests="campaign")),
        ),
        click.Option(["--json", "as_json"], is_flag=True, help="Answer with one line of JSON."),
    ]


class Catalogued(click.Command):
    def __init__(self, command: type[Command]) -> None:
        self.command = command
        self.fields = sorted(binding.fields(command), key=lambda field: not field.positional)
        lenient = any(field.kind in _WORDS for field in self.fields)
        super().__init__(
            command.about.name.split()[-1],
            context_settings={"ignore_unknown_options": lenient},
            params=[*map(_parameter, self.fields), *common_options()],
            help=binding.help_of(command),
        )

    def invoke(self, ctx: click.Context) -> None:
        given = dict(ctx.params)
        for field in self.fields:
            if field.kind in _WORDS:
                given[field.name] = self._expression(ctx, given[field.name])
            elif field.kind == "faces":
                given[field.name] = ",".join(given[field.name]) or None
        session: Session = ctx.obj
        if not session.as_json and at_a_terminal():
            return self._carefully(session, given | {"careful": True})
        return session.run(self.command, given, given["chosen"])

    def _carefully(self, session: Session, given: dict[str, Any]) -> None:
        """Someone is there to heed a warning, or to answer a question."""
        while True:
            try:
                return session.run(self.command, given, given["chosen"])
            except Refusal as refusal:
                if refusal.code != "life_at_stake" and not refusal.choices:
                    raise
                given |= _answer(refusal)

    def _expression(self, ctx: click.Context, words: tuple[str, ...]) -> str | None:
        for word in words:
            if re.fullmatch(r"--[a-z][-a-z]+(=.*)?", word):
                known = [
                    option.opts[0] for option in self.params if isinstance(option, click.Option)
                ]
                raise click.NoSuchOption(word, possibilities=known, ctx=ctx)
        return " ".join(words) if words else None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        in_use = {field.name for field in features.fields_in_use(self.command, uses_of(ctx))}
        for option in self.params:
            if isinstance(option, click.Option) and option.name in (f.name for f in self.fields):
                option.hidden = option.name not in in_use
        if rows := [(metavar(f), described(f)) for f in self.fields if f.positional]:
            with formatter.section("Arguments"):
                formatter.write_dl(rows)
        super().format_options(ctx, formatter)
        with formatter.section("Example"):
            formatter.write(f"  divine {self.command.about.example}\n")


def _answer(refusal: Refusal) -> Mapping[str, object]:
    say(refusal.reason, "bad")
    if not refusal.choices:
        click.confirm("Go on?", abort=True)
        return {"warned": refusal.reason}
    for number, choice in enumerate(refusal.choices, 1):
        say(f"{number}  {choice.label}", indent=2)
    chosen: int = click.prompt("Which", type=click.IntRange(1, len(refusal.choices)))
    return refusal.choices[chosen - 1].arguments


def uses_of(ctx: click.Context) -> Uses:
    """What the campaign in play uses, or everything if none can be read."""
    from ..table.commands.status import Status

    session: Session = ctx.obj or Session()
    try:
        return ask(session.home, session.campaign, Status, {}).data.uses
    except Refusal:
        return Uses()


def _parameter(field: Field) -> click.Parameter:
    # Click only splits the line. The catalog checks values, the same for every front end.
    settings: dict[str, Any] = {"shell_complete": _completer(field), "metavar": metavar(field)}
    if field.positional:
        greedy = field.kind in (*_WORDS, "names", "uploads")
        settings["metavar"] = metavar(field) if field.required else f"[{metavar(field)}]"
        return click.Argument([field.name], required=False, nargs=-1 if greedy else 1, **settings)
    return click.Option(
        [f"--{field.spelling or field.label}", field.name],
        is_flag=True if field.kind == "flag" else None,
        # A flag that is left out is not given, which differs from false.
        default=None,
        multiple=field.kind in (*_REPEATED, "faces"),
        help=described(field),
        hidden=field.hidden,
        **settings,
    )


def _completer(field: Field) -> Any:
    def complete(ctx: click.Context, _: click.Parameter, begun: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        from . import suggest

        if field.kind in ("upload", "uploads", "download"):
            return [CompletionItem(begun, type="file")]
        session: Session = ctx.obj or Session(ctx.find_root().params.get("chosen"))
        return suggest.values(
            field, begun, session.home, ctx.params.get("chosen") or session.campaign
        )

    return complete
