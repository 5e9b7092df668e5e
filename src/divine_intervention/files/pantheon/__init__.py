"""A GM's own gods, read from TOML or a table and written as TOML."""

from collections.abc import Sequence

from ...rules import limits, names
from ...rules.gods import God, Listed
from ...rules.refusals import Refusal
from ..text import WORKBOOK, text_of, too_large
from ..upload import Upload
from .fields import listed_god, own_name
from .table import gods_in_table
from .toml import gods_in_toml, is_toml, toml_of

_COMMENT = """\
# Gods for Divine Intervention. Edit this file, then load it with: divine pantheon FILE
#
# A god needs a name, and three numbers or a domain. Everything else may be left out.
#   target       d20 + modifiers must reach this: 18 is "18 or higher"
#   conditions   12 is "1 - 12", 20 is "Always" and 0 is "Never"
#   retribution  a range, like conditions
"""


def read_gods(upload: Upload) -> tuple[list[Listed], list[str]]:
    """The file's gods in order, and notes of what was passed over.

    Masters and opponents are as written, and may be unknown.
    """
    file, data = names.tidy(upload.name), upload.read()
    notes: list[str] = []
    if not data.startswith(WORKBOOK) and is_toml(file, text := text_of(file, data)):
        found = gods_in_toml(file, text)
    else:
        found = gods_in_table(file, data, notes)
    if not found:
        raise Refusal("bad_file", f"{file} has no gods in it. Check that it is the right file.")
    if len(found) > limits.GODS:
        raise too_large(file, f"has over {limits.GODS} gods")
    # Each name's first place. Gods may share a title, but it is nobody else's name.
    places = {names.key(god.read("name", own_name)): god.place for god in reversed(found)}
    gods = []
    for written in found:
        gods.append(listed := listed_god(written, places))
        for field, called in (("name", listed.god.name), ("title", listed.god.title)):
            if (first := places.get(names.key(called), written.place)) != written.place:
                advice = "Remove or rename one of them."
                raise written.bad(field, f"“{called}” is also {first}. {advice}")
    return gods, notes


def write_pantheon(gods: Sequence[God]) -> str:
    """TOML to start from, which `read_gods` reads as the same gods."""
    return "\n".join([_COMMENT, *map(toml_of, gods)])
