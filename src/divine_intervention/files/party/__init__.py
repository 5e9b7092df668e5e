"""The characters in a file that a GM brings: a spreadsheet, or an export from Foundry VTT."""

import re
from collections.abc import Collection

from ...rules import limits, names
from ...rules.refusals import Refusal
from ..findings import Findings
from ..foundry.actors import read_actors
from ..foundry.document import parse
from ..upload import Upload
from .other_tools import refuse_other_tools
from .table import read_roster

_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*\{|\[\s*\[\s*[][{"\d])')


def read_party(upload: Upload, game: str, skip: Collection[str] = ()) -> Findings:
    """Read a whole file or refuse it. `game` is the campaign's, and may be `none`.

    Whoever has their name's key in `skip` is not read, and gets a sheet with only that name.
    """
    name, data = names.tidy(upload.name), upload.read()
    opening = data[: limits.TEXT].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    if opening.lstrip().startswith(b'{"product"'):
        raise Refusal("bad_file", f"{name} is a whole campaign’s export. Restore it instead.")
    if _JSON.match(opening) or name.lower().endswith(".json"):
        root = parse(name, data)
        refuse_other_tools(name, root)
        findings = read_actors(name, root, game, skip)
    else:
        findings = read_roster(name, data, game, skip)
    if not findings.sheets:
        raise Refusal("bad_file", f"{name} has no characters. Check that it is the right file.")
    return findings
