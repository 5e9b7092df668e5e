"""A god's fields, checked in the same way whether they come from TOML or from a table."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar, get_args

from msgspec import Struct

from ...rules import limits, names
from ...rules.gods import NOBODY, God, Ideas, Listed, Pronoun
from ...rules.prayers import domains
from ...rules.refusals import Refusal
from ...rules.structs import replace
from ..text import quoted
from ..values import BadValueError
from .numbers import read_range, read_target

T = TypeVar("T")

LIST_ENTRIES = 500
NUMBERS = ("target", "conditions", "retribution")
# A table's columns, as a message names them and as people spell them there or in TOML.
SPELLINGS = {
    "name": ("God", "God/Demigod/Demon", "God/Demigod", "Gods", "God name", "Deity", "Deities"),
    "target": ("Intervention roll", "Intervention", "Target number", "Roll", "DC", "Needs"),
    "conditions": ("Conditional", "Condition", "Conditions range", "Conditions roll"),
    "retribution": ("Retribution", "Retribution range", "Retribution roll"),
    "master": ("Master", "Masters", "Serves", "Servant of"),
    "opponents": ("Opponents", "Opponent", "Opposes", "Opposed to", "Opposed by", "Enemies"),
    "concerns": ("Concern", "Portfolio", "Portfolios", "Spheres", "Areas of concern", "God of"),
    "morals": ("Morals", "Morality", "Tenets", "Dogma"),
    "domains": ("Domains", "Domain", "Suggested Domains", "Suggested Domain", "Cleric Domains"),
    "alignment": ("Alignment", "Align", "AL"),
}
_EVIL = re.compile(r"(?i)\b[lnc]e\b|\bE\b(?!\.)|(?<!non-)\bevil")
_NOBODY = {"", "none", "nobody", "n/a"}


class TooLong(BadValueError):
    """A value that is past a stated limit."""


class WrittenGod(Struct, frozen=True):
    """One god as written. `place` is its row or turn, and `bad` refuses one of its fields."""

    place: str
    values: Mapping[str, object]
    bad: Callable[[str, str], Refusal]

    def read(self, field: str, reader: Callable[[object], T]) -> T:
        try:
            return reader(self.values.get(field, ""))
        except BadValueError as fault:
            refusal = self.bad(field, str(fault))
            code = "too_large" if isinstance(fault, TooLong) else refusal.code
            raise Refusal(code, refusal.reason) from None


def listed_god(written: WrittenGod, neighbours: Collection[str]) -> Listed:
    """`neighbours` has the key of each name in the file, to tell one opponent from two."""
    domain = domains.find(written.read("domains", lambda value: ", ".join(_texts(value))))
    lacking = [field for field in NUMBERS if written.values.get(field, "") == ""]
    if domain:
        lent = {field: getattr(domain, field) for field in lacking}
        written = replace(written, values={**written.values, **lent})
        if _EVIL.search(written.read("alignment", _text)):
            domain = domains.without_morals(domain)
    elif len(lacking) == len(NUMBERS) or (lacking and "domains" in written.values):
        raise written.bad(
            "domains" if "domains" in written.values else "target",
            f"{quoted(written.read('name', own_name))} lacks numbers and a known domain. "
            f"Give the numbers, or one of {names.listed(domains.NAMES, 'or')}. "
            "If it is not a god, remove it.",
        )
    return Listed(_god(written, neighbours), domain, bool(lacking))


def _god(written: WrittenGod, neighbours: Collection[str]) -> God:
    return God(
        name=written.read("name", own_name),
        target=written.read("target", lambda value: read_target(_figure(value))),
        conditions=written.read("conditions", lambda value: read_range(_figure(value))),
        retribution=written.read("retribution", lambda value: read_range(_figure(value))),
        title=written.read("title", _name),
        pronoun=written.read("pronoun", _pronoun),
        master=written.read("master", _other_god),
        opponents=written.read("opponents", lambda value: _opponents(value, neighbours)),
        concerns=written.read("concerns", _text),
        morals=written.read("morals", _text),
        worthy=written.read("worthy", _texts),
        unworthy=written.read("unworthy", _texts),
        forbidden=written.read("forbidden", _texts),
        ideas=Ideas(*(written.read(kind, _texts) for kind in Ideas.__struct_fields__)),
    )


def _text(value: object, limit: int = limits.TEXT) -> str:
    if not isinstance(value, str):
        raise BadValueError("this must be text. Write it in one pair of quotes.")
    if len(text := names.tidy(value)) > limit:
        raise TooLong(f"{quoted(text)} is over the limit of {limit:,} characters. Shorten it.")
    return text


def _texts(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if len(values) > LIST_ENTRIES:
        raise TooLong(f"the list is over the limit of {LIST_ENTRIES} entries. Shorten it.")
    if not all(isinstance(text, str) for text in values):
        raise BadValueError('this must be a list of texts. Write it as ["One", "Another"].')
    return tuple(text for text in map(_text, values) if text)


def _figure(value: object) -> str:
    if isinstance(value, str):
        return names.tidy(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9:
        return str(value)
    raise BadValueError('this must be a small number, or text such as "18+" or "1 - 12".')


def _name(value: object) -> str:
    return _text(value, limits.NAME)


def own_name(value: object) -> str:
    if not names.key(name := _name(value)):
        raise BadValueError("the name is missing. Give the god one.")
    return name


def _other_god(value: object) -> str | None:
    if not (name := _name(value)):
        return None
    return NOBODY if names.key(name) in _NOBODY else name


def _opponents(value: object, neighbours: Collection[str]) -> tuple[str, ...]:
    written = list(_texts(value))
    if isinstance(value, str):
        # “Sun and Moon” is two gods, unless the file has one of that name.
        whole = {*neighbours, *_NOBODY}
        for between in (";", ",", r"(?:^| )(?:and|&) |/"):
            written = [
                part.strip()
                for text in written
                for part in ([text] if names.key(text) in whole else re.split(between, text))
            ]
    return tuple({names.key(name): name for name in map(_other_god, written) if name}.values())


def _pronoun(value: object) -> Pronoun | None:
    if not (text := _text(value)):
        return None
    pronouns: tuple[Pronoun, ...] = get_args(Pronoun)
    for pronoun in pronouns:
        if names.same(pronoun, text.partition("/")[0]):
            return pronoun
    raise BadValueError(f"{quoted(text)} is not known. Write {names.listed(pronouns, 'or')}.")
