"""The one cache: a piece of a page is drawn once, however many pages and actions it is part of."""

from collections.abc import Callable

import msgspec
from jinja2.runtime import Macro

# For each macro, in characters.
_ROOM = 3_000_000


def drawn_once(macro: Macro) -> Callable[..., str]:
    """For a macro that is drawn from its arguments alone, such as a character's row."""
    drawn: dict[bytes, str] = {}
    used = 0

    def draw(*facts: object) -> str:
        nonlocal used
        key = msgspec.msgpack.encode(facts)
        html = drawn.get(key)
        if html is None:
            if used > _ROOM:
                drawn.clear()
                used = 0
            html = drawn[key] = macro(*facts)
            used += len(key) + len(html)
        return html

    return draw
