"""The API's OpenAPI schema, made from the catalog."""

from functools import cache
from importlib.metadata import version

import msgspec

from ...rules import limits
from ...table import registry
from ...table.catalog import binding
from ...table.catalog.command import Command
from ...table.catalog.fields import Field
from ...table.text.line import Line
from ...table.views.base import View
from ..bodies import takes_files
from .routes import PREFIX

Schema = dict[str, object]

_COMPONENT = "#/components/schemas/{name}"
_REFUSALS = {
    "401": "No valid token, or no such campaign.",
    "403": "Not this seat’s to do.",
    "404": "No such route or command.",
    "409": "The rules say no.",
    "413": "Too large.",
    "422": "A wrong call.",
    "429": "Too fast.",
    "503": "The campaign’s file cannot be used just now. Nothing was done.",
}
_WHO_MAY = {
    "gm": "For the GM.",
    "own": "For the GM, or a player for their own character.",
    "anyone": "For any seat.",
}
_TEXT: Schema = {"type": "string"}
_NAME = _TEXT | {"minLength": 1, "maxLength": limits.NAME}
_FILE = _TEXT | {"format": "binary"}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": _TEXT, "message": _TEXT, "choices": {"type": "array"}},
        }
    },
}
_CAMPAIGN = {"name": "name", "in": "path", "required": True, "schema": _NAME}
_KEY: Schema = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same request again gets its first reply. Another is refused.",
    "schema": _TEXT | {"minLength": 1, "maxLength": limits.KEY},
}


class Sentences(msgspec.Struct):
    """What any reply may have beside its view. Each is left out when it is empty."""

    lines: list[Line] = []
    warnings: list[str] = []


def _seat_commands() -> list[type[Command]]:
    return [kind for kind in registry.COMMANDS.values() if kind.about.access != "host"]


@cache
def _components() -> tuple[dict[type[View | Sentences], Schema], dict[str, Schema]]:
    """A reference to each view's schema, and the schemas that are referred to."""
    views = dict.fromkeys(view for kind in _seat_commands() for view in binding.views(kind))
    types: list[type[View | Sentences]] = [Sentences, *views]
    references, schemas = msgspec.json.schema_components(types, ref_template=_COMPONENT)
    return dict(zip(types, references, strict=True)), schemas


def _reply(command: type[Command]) -> Schema:
    references, _ = _components()
    views = [references[view] for view in binding.views(command)]
    view = views[0] if len(views) == 1 else {"anyOf": views}
    return {"application/json": {"schema": {"allOf": [view, references[Sentences]]}}}


def _value(field: Field) -> Schema:
    kinds: dict[str, Schema] = {
        "name": _NAME,
        "names": {"type": "array", "items": _NAME, "maxItems": limits.CHARACTERS},
        "text": _TEXT | {"maxLength": limits.TEXT},
        "expression": {"type": ["string", "integer"], "maxLength": limits.EXPRESSION},
        "number": {"type": "integer", "minimum": field.bounds[0], "maximum": field.bounds[1]},
        "phrase": _NAME,
        "amount": {"type": ["string", "integer"], "maxLength": limits.EXPRESSION},
        "change": {
            "type": ["integer", "string"],
            "minimum": field.bounds[0],
            "maximum": field.bounds[1],
        },
        "pairs": {
            "type": ["array", "object", "string"],
            "items": _TEXT,
            "maxItems": limits.CHARACTERS,
        },
        "flag": {"type": "boolean"},
        "choice": _TEXT | {"enum": list(field.choices)},
        "faces": {"type": ["array", "string", "integer"], "items": {"type": "integer"}},
        "upload": _FILE,
        "uploads": {"type": "array", "items": _FILE, "minItems": 1},
        "download": _NAME,
    }
    told = "The download’s name, never a path." if field.kind == "download" else field.help
    if field.gm_only:
        told += " The GM’s only."
    return kinds[field.kind] | {"description": told}


def _operation(id: str, summary: str, content: Schema, parameters: list[Schema]) -> Schema:
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    refusals = {code: {"description": why, "content": error} for code, why in _REFUSALS.items()}
    return {
        "operationId": id,
        "summary": summary,
        "parameters": [_CAMPAIGN, *parameters],
        "responses": {"200": {"description": "Done.", "content": content}} | refusals,
    }


def _reading(name: str) -> Schema:
    command = registry.find(name)
    query: list[Schema] = [
        {"name": field.name, "in": "query", "schema": _value(field)}
        for field in binding.fields(command)
        if not field.hidden
    ]
    return _operation(f"get_{name}", binding.summary(command), _reply(command), query)


def _command(command: type[Command], slug: str) -> Schema:
    fields = binding.fields(command)
    required = [field.name for field in fields if field.required]
    body = {
        "type": "object",
        "properties": {field.name: _value(field) for field in fields},
        "required": required,
        "additionalProperties": False,
    }
    media = "multipart/form-data" if takes_files(command) else "application/json"
    downloads = any(field.kind == "download" for field in fields)
    content = _reply(command) | ({"*/*": {"schema": _FILE}} if downloads else {})
    return _operation(slug.replace("-", "_"), binding.summary(command), content, [_KEY]) | {
        "description": f"{binding.help_of(command)}\n\n{_WHO_MAY[command.about.access]}",
        "tags": [command.about.group],
        "requestBody": {"required": bool(required), "content": {media: {"schema": body}}},
    }


@cache
def openapi() -> Schema:
    events: Schema = {"text/event-stream": {"schema": _TEXT}}
    told = "This seat’s status, on connecting and after each change."
    paths = {
        f"{PREFIX}/status": {"get": _reading("status")},
        f"{PREFIX}/log": {"get": _reading("log")},
        f"{PREFIX}/stream": {"get": _operation("get_stream", told, events, [])},
    }
    for command in _seat_commands():
        slug = command.about.name.replace(" ", "-")
        paths[f"{PREFIX}/commands/{slug}"] = {"post": _command(command, slug)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Divine Intervention", "version": version("divine-intervention")},
        "security": [{"seat": []}],
        "paths": paths,
        "components": {
            "schemas": {"Refusal": _ERROR, **_components()[1]},
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }
