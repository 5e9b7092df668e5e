"""Templates, and the little that they need besides a seat's views."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from fractions import Fraction

import jinja2
from fastapi.responses import HTMLResponse
from jinja2.runtime import Macro
from markupsafe import Markup

from ...rules.games import GAMES
from ...rules.names import figure, listed
from ...table import features, registry
from ...table.catalog import binding
from ...table.catalog.command import Command
from ...table.catalog.fields import Field
from ...table.catalog.reply import Reply
from ...table.reporting.reports import report
from ...table.text import line, phrases
from ...table.views.base import View
from ...table.views.history import Entry
from ...table.views.prayers import nearest_first
from .. import urls
from . import dialogs, wording
from .pieces import drawn_once


def _qr(link: str) -> Markup:
    import segno

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code", svgclass="qr"))


def _field(command: str, name: str) -> Field:
    return {field.name: field for field in binding.fields(registry.find(command))}[name]


def _bonuses(field: Field) -> dict[int, str]:
    """Each value within a field's bounds, as a modifier to a roll."""
    low, high = field.bounds
    return {bonus: line.signed(bonus) if bonus else "0" for bonus in range(low, high + 1)}


def _day(time: str | int) -> str:
    """Such as “23 Dec”, for an ISO or a Unix time."""
    then = datetime.fromisoformat(time) if isinstance(time, str) else datetime.fromtimestamp(time)
    return f"{then.day} {then:%b}"


def _before_today(time: int) -> bool:
    """A roll from an earlier release has no time."""
    return bool(time) and datetime.fromtimestamp(time).date() < datetime.now().date()


def dating(log: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether its game date differs from that of the one drawn above it."""
    above = None
    for entry in log:
        yield entry, entry.date not in (None, above)
        above = entry.date or above


environment = jinja2.Environment(
    loader=jinja2.PackageLoader("divine_intervention.web"),
    undefined=jinja2.StrictUndefined,
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters.update(
    query=urls.query,
    fingerprint=urls.fingerprint,
    table_path=urls.table_path,
    drawn_once=drawn_once,
    qr=_qr,
    listed=listed,
    figure=figure,
    signed=line.signed,
    counted=line.count,
    percent=line.percent,
    share=lambda chance: round(100 * float(Fraction(chance)), 2),
    d20_range=phrases.d20_range,
    local_time=lambda time: f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d at %H:%M}",
    day=_day,
    report=report,
    dating=dating,
    nearest_first=nearest_first,
    titled=wording.title,
    label=wording.label,
    bonuses=_bonuses,
    summary=binding.summary,
    fields=binding.fields,
    choices=wording.choices,
)
environment.tests.update(before_today=_before_today, in_use=features.in_use)
environment.globals.update(
    static=urls.STATIC,
    games=GAMES,
    commands=registry.COMMANDS,
    field_of=_field,
    phrases=phrases,
    dialog_for=dialogs.FOR_COMMAND,
)


def html(template: str, /, **context: object) -> HTMLResponse:
    return HTMLResponse(environment.get_template(f"{template}.html").render(context))


def reply(
    command: type[Command], answer: Reply[View], given: Mapping[str, object], **context: object
) -> HTMLResponse:
    """By the template named for its view's class. Any other is told in sentences."""
    designed = [f"replies/{kind.__name__}.html" for kind in type(answer.data).__mro__]
    template = environment.select_template([*designed, "shared/reply.html"])
    changed = command.about.writes and not given.get("dry_run")
    facts = {"reply": answer, "view": answer.data, "given": given, "changed": changed}
    return HTMLResponse(template.render(**facts, **context))


def macros(template: str) -> dict[str, Macro]:
    """Those of a template's macros whose names start with no underscore."""
    exported = vars(environment.get_template(f"{template}.html").module)
    return {name: macro for name, macro in exported.items() if isinstance(macro, Macro)}
