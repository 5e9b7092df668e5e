"""The forms that buttons open, made from the catalog's fields."""

from collections.abc import Iterator

import discord

from ..rules import limits
from ..rules.prayers.modifiers import MODIFIERS
from ..rules.structs import replace
from ..table import registry
from ..table.catalog import binding
from ..table.catalog.fields import Field
from ..table.views.offer import Arguments
from .markdown import clip
from .messages import MOST, Form, Payload

# A form holds five things, so its flags share one list.
_FLAGS = "flags"
_LABELS = {"at": "Hit points now", "like": "Domain", "other": "Other factor", "xp": "XP"}


def modal(id: str, form: Form) -> discord.ui.Modal:
    """It has its button's id, so that what is filled in goes with the button's arguments."""
    known = {field.name: field for field in binding.fields(registry.find(form.command))}
    for name, choices in form.choices.items():
        known[name] = replace(known[name], choices=tuple(choices))
    fields = [replace(known[name], required=True) for name in form.required]
    fields += (replace(known[name], required=False) for name in form.optional)
    drawn = discord.ui.Modal(title=clip(form.title, 45), custom_id=id)
    for label in _labels(fields):
        drawn.add_item(label)
    # Stopped, it is not kept in memory.
    drawn.stop()
    return drawn


def _labels(fields: list[Field]) -> Iterator[discord.ui.Label[discord.ui.Modal]]:
    flags = []
    for field in fields:
        text, help = _label(field), clip(field.help, 100)
        if field.kind == "flag":
            flags.append(discord.SelectOption(label=text, value=field.name, description=help))
        else:
            yield discord.ui.Label(text=text, description=help, component=_input(field))
    if flags:
        yield discord.ui.Label(text="Also", component=_select(_FLAGS, flags, len(flags)))


def _label(field: Field) -> str:
    return _LABELS.get(field.name) or field.label.replace("-", " ").capitalize()


def _input(field: Field) -> discord.ui.Item[discord.ui.Modal]:
    if field.kind == "upload":
        return discord.ui.FileUpload(custom_id=field.name, required=field.required)
    least, most = field.bounds
    if 0 < len(field.choices) <= MOST:
        options = [discord.SelectOption(label=name.title(), value=name) for name in field.choices]
    elif field.kind == "number" and most - least < MOST:
        sign = "+" if any(field.name == modifier.name for modifier in MODIFIERS) else ""
        numbers = range(least, most + 1)
        options = [discord.SelectOption(label=f"{n:{sign}}", value=str(n)) for n in numbers]
    else:
        long = field.name == "text"
        return discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.long if long else discord.TextStyle.short,
            max_length=limits.TEXT if field.kind == "text" else limits.NAME,
            required=field.required,
        )
    return _select(field.name, options, 1, field.required)


def _select(
    id: str, options: list[discord.SelectOption], most: int, required: bool = False
) -> discord.ui.Item[discord.ui.Modal]:
    return discord.ui.Select(
        custom_id=id, options=options, min_values=int(required), max_values=most, required=required
    )


def filled(data: Payload) -> Arguments:
    """A submitted form's arguments. A blank is one that was not given."""
    found: Arguments = {}
    for label in data.get("components", ()):
        part = label.get("component", {})
        values = part.get("values") or [part.get("value") or ""]
        if not values[0].strip():
            continue
        if part["custom_id"] == _FLAGS:
            found |= dict.fromkeys(values, True)
        else:
            found[part["custom_id"]] = values[0]
    return found
