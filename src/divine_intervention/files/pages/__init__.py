"""Pages to keep or print, as Markdown or as one self-contained HTML file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct
from msgspec.structs import asdict

from ...rules.names import harmless, tidy
from ...rules.refusals import Refusal
from ..upload import Download

_FORMATS = {"md": "md", "markdown": "md", "txt": "md", "html": "html", "htm": "html"}
_MEDIA = {"md": "text/markdown; charset=utf-8", "html": "text/html; charset=utf-8"}
_TITLES = {"chronicle": b"The chronicle of ", "reference": b"Calling on the gods"}
# Markup anywhere, list markers at the start, and what would become a link by itself.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=](?![\d.])|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.")


def markdown_text(value: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", tidy(str(value)))


@cache
def _environment(format: str) -> Environment:
    return Environment(
        loader=PackageLoader(__package__),
        autoescape=format == "html",
        finalize=markdown_text if format == "md" else lambda value: harmless(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def page(template: Literal["chronicle", "reference"], file: str, facts: Struct) -> Download:
    """The format follows the ending of the file's name. Facts may be generators."""
    format = _FORMATS.get(file.rpartition(".")[2].lower())
    if format is None:
        raise Refusal(
            "invalid", "End the file’s name in .md for Markdown, or .html for a web page."
        )

    def chunks() -> Iterator[bytes]:
        stream = _environment(format).get_template(f"{template}.{format}").stream(asdict(facts))
        stream.enable_buffering(2000)
        yield from (text.encode() for text in stream)

    return Download(file, _MEDIA[format], chunks(), signature=_TITLES[template])
