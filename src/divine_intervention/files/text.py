"""A file's bytes as text, and the file's words as a message may show them."""

from collections.abc import Iterable

from ..rules import names
from ..rules.refusals import Refusal

# How files that are not text begin.
WORKBOOK = b"PK\3\4"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
}


def text_of(name: str, data: bytes) -> str:
    from ftfy import guess_bytes

    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal("bad_file", f"{name} is {kind}. Save the table as plain .xlsx or CSV.")
    not_text = Refusal("bad_file", f"{name} is not text that can be read. Save it as UTF-8.")
    try:
        text, _ = guess_bytes(data)
    except UnicodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    return names.without_escapes(text).lstrip("\ufeff").rstrip("\x1a")


def quoted(text: str) -> str:
    """A piece of a user's file, short and safe enough for a message."""
    shown = names.tidy(text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


def some(things: Iterable[object], most: int = 8) -> str:
    """A list that stays short however long the file is."""
    texts = list(map(str, things))
    return names.listed(texts if len(texts) <= most else [*texts[: most - 1], "others"])


def too_large(name: str, what: str) -> Refusal:
    return Refusal("too_large", f"{name} {what}. Check that it is the right file.")
