"""Gods as TOML: a `[[god]]` table each, with its `[god.ideas]` below it."""

import re
from collections.abc import Callable, Mapping

from msgspec import to_builtins

from ...rules import limits, names
from ...rules.gods import NOBODY, God, Ideas
from ...rules.refusals import Refusal
from ..text import quoted, too_large
from .fields import SPELLINGS, WrittenGod

# Twice what the most gods need with full lore. The parser takes about a second a million.
TOML_CHARACTERS = 3_000_000

_HEADER = re.compile(r"""^[^\S\n]*+\[\[? *+["']?gods?["']? *+\]\]? *+(?:#|\t|$)""", re.I | re.M)
# The parser's time grows with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")

_TOP_KEYS = {"god": "god", "gods": "god"}
_GOD_KEYS = {field: field for field in God.__struct_fields__} | {
    spelling: field for field, spellings in SPELLINGS.items() for spelling in spellings
}
_IDEA_KEYS = {kind + plural: kind for plural in ("", "s") for kind in Ideas.__struct_fields__}
_BELONGS = {
    **dict.fromkeys(God.__struct_fields__, "under [[god]], above [god.ideas]"),
    **dict.fromkeys(Ideas.__struct_fields__, "under [god.ideas]"),
    "ideas": "to a god, as [god.ideas]",
}

Bad = Callable[[str, str], Refusal]


def is_toml(file: str, text: str) -> bool:
    return file.lower().endswith(".toml") or _HEADER.search(_as_typed(text)) is not None


def _as_typed(text: str) -> str:
    """Without old Mac line ends, or the no-break spaces and code fence that pasting brings."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    fence = re.match(r"```\w*", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def toml_of(god: God) -> str:
    from tomli_w import dumps

    # A table at a time, or a short god would be squeezed on to one line.
    fields = to_builtins(god)
    ideas = fields.pop("ideas", None)
    return f"[[god]]\n{dumps(fields)}" + (f"\n[god.ideas]\n{dumps(ideas)}" if ideas else "")


def gods_in_toml(file: str, text: str) -> list[WrittenGod]:
    found = _known(_parse(file, text), _TOP_KEYS, _refuser(file)).get("god", [])
    # One too many is enough to be refused.
    tables = found[: limits.GODS + 1] if isinstance(found, list) else [found]
    return [_written(file, number, table) for number, table in enumerate(tables, 1)]


def _parse(file: str, text: str) -> dict[str, object]:
    import tomllib

    text = _as_typed(text)
    if len(text) > TOML_CHARACTERS:
        raise too_large(file, f"has over {TOML_CHARACTERS:,} characters")
    too_deep = too_large(file, "is nested far more deeply than a pantheon needs")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(file, text, str(error)) from None
    except ValueError:
        raise too_large(file, "has a number with thousands of digits") from None


def _not_toml(file: str, text: str, error: str) -> Refusal:
    cause, _, position = error.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = names.tidy(lines[number - 1][: limits.TEXT])
    if re.search(r"[=\[,] ?[“”‘’„]|^[“‘„]|[”’][,\] ]*$", line):
        advice = 'Change its curly quotes to straight ones (").'
    elif cause.startswith("Cannot"):
        advice = "Start each god with [[god]], and give each of its keys once."
    else:
        advice = 'Write key = value, with text and ranges in quotes: conditions = "1 - 12".'
    return Refusal(
        "bad_file",
        f"{file}, line {number}: {quoted(line)} is not valid TOML "
        f"({names.tidy(cause[:100])}). {advice}",
    )


def _refuser(where: str) -> Bad:
    return lambda key, reason: Refusal("bad_file", f"{where}, key {key}: {reason}")


def _label(table: Mapping[str, object]) -> str:
    """The god's name for a message, before anything has been checked."""
    for key, value in table.items():
        if key.lower() == "name" and isinstance(value, str):
            return names.tidy(value[: limits.NAME])
    return ""


def _written(file: str, number: int, table: object) -> WrittenGod:
    place = f"god {number}"
    if not isinstance(table, dict):
        raise Refusal("bad_file", f"{file}, {place} is not a table. Start each god with [[god]].")
    label = _label(table)
    bad = _refuser(f"{file}, {place} ({label})" if label else f"{file}, {place}")
    values = _known(table, _GOD_KEYS, bad)
    # Unlike an empty cell, an empty value was typed on purpose.
    values |= {kin: NOBODY for kin in ("master", "opponents") if values.get(kin) in ("", [])}
    ideas = values.pop("ideas", {})
    if not isinstance(ideas, dict):
        raise bad("ideas", "this must be one table. Write [god.ideas], with lists below it.")
    return WrittenGod(place, values | _known(ideas, _IDEA_KEYS, bad), bad)


def _known(table: Mapping[str, object], keys: Mapping[str, str], bad: Bad) -> dict[str, object]:
    """The table's values under our own names for their keys."""
    fields = {names.key(spelling): field for spelling, field in keys.items()}
    values: dict[str, object] = {}
    for key, value in table.items():
        written = names.tidy(key[: limits.NAME])
        plain = names.key(written.replace("_", " "))
        if plain not in fields:
            raise bad(quoted(written), _unknown(plain, keys))
        if fields[plain] in values:
            raise bad(quoted(written), f"this is a second spelling of {fields[plain]}. Use one.")
        values[fields[plain]] = value
    return values


def _unknown(key: str, keys: Mapping[str, str]) -> str:
    if key in _BELONGS:
        return f"this belongs {_BELONGS[key]}. Move it there."
    if meant := names.near(key, keys, cutoff=0.7):
        return f"there is no such key. Did you mean {keys[meant[0]]}?"
    if keys is _TOP_KEYS:
        return "there is no such key. Start each god with [[god]], and put its name below that."
    return f"there is no such key. Use {names.listed(dict.fromkeys(keys.values()), 'or')}."
