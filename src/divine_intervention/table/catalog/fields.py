"""The few kinds of value that commands take. Front ends map these, not the commands."""

import re
from collections.abc import Collection, Iterable
from typing import Any, Literal

from msgspec import Struct

from ...files.upload import Upload
from ...rules import limits
from ...rules.names import harmless, listed, tidy
from ...rules.refusals import Refusal
from ...rules.sheets import Increase
from ..views.uses import Feature

Kind = Literal[
    "name",  # One short line.
    "names",
    "text",
    "expression",  # Dice notation.
    "amount",  # A number, dice or `half`, as an option.
    "phrase",  # A few words, which the command line need not quote.
    "number",
    "change",  # A number, or one with a sign that adds to what is there.
    "pairs",  # Of a character and a value: texts such as "Lars=700", or a mapping.
    "flag",
    "choice",
    "faces",  # Of real dice: a list of numbers, or one text such as "17,8".
    "upload",
    "uploads",
    "download",  # The name of a file to be made. Only the command line takes it for a path.
]
Suggests = Literal["character", "god", "campaign"]

ID = (1, 2**31)


class Field(Struct, frozen=True):
    """A `hidden` field is for buttons to fill in, and is left out of forms and help."""

    kind: Kind
    help: str
    bounds: tuple[int, int] = (-1_000_000, 1_000_000)
    choices: tuple[str, ...] = ()
    suggests: Suggests | None = None
    positional: bool = False
    gm_only: bool = False
    hidden: bool = False
    # The part of the product that it belongs to, if it is no use without that.
    feature: Feature | None = None
    # Why a plus sign is refused, where it would be taken to add.
    no_plus: str = ""
    # What the command line calls it, if not its label.
    spelling: str = ""
    # The catalog fills these in from the command.
    name: str = ""
    required: bool = False
    default: object = None

    @property
    def label(self) -> str:
        return self.name.replace("_", "-")

    def clean(self, value: object) -> Any:
        """The value as the command wants it, from JSON's types or from typed text."""
        match self.kind, value:
            case "number", str() if self.no_plus and value.strip().startswith("+"):
                raise self._invalid(self.no_plus)
            case "change", str() if value.strip().startswith(("+", "-", "−", "–")):
                return Increase(self._number(value, (-limits.TOTAL, limits.TOTAL)))
            case "amount", str() if not re.fullmatch(r"\s*[-+−–]?[0-9,]+\s*", value):
                return self._within(value, limits.EXPRESSION)
            case "amount", int() | str() if not isinstance(value, bool):
                return str(self._number(value, self.bounds))
            case "pairs", str() | list() | tuple() | dict():
                return self._pairs(value)
            case "number" | "change", int() | str() if not isinstance(value, bool):
                return self._number(value, self.bounds)
            case "flag", bool():
                return value
            case "choice", str() | int() | float():
                return self._choice(value)
            case "name" | "phrase", str():
                if not (name := tidy(self._within(value, limits.NAME))):
                    raise self._invalid("cannot be empty")
                return name
            case "text", str():
                return harmless(self._within(value, limits.TEXT).replace("\r\n", "\n")).strip()
            case "expression", str() | int() if not isinstance(value, bool):
                return value if isinstance(value, str) else str(self._number(value, self.bounds))
            case "download", str() if value and "\0" not in value:
                return self._within(value, limits.TEXT)
            case "faces", str() | int() | list() | tuple():
                return self._faces(value)
            case "names", str():
                return self._all("name", [value])
            case "names", list() | tuple() if len(value) <= limits.CHARACTERS:
                return self._all("name", value)
            case "upload", Upload():
                return value
            case "uploads", Upload():
                return (value,)
            case "uploads", list() | tuple() if 0 < len(value) <= limits.CHARACTERS:
                return self._all("upload", value)
        raise self._invalid(f"must be {_WANTED.get(self.kind, 'text')}")

    def _all(self, kind: Kind, values: Iterable[object]) -> tuple[Any, ...]:
        return tuple(Field(kind, "", name=self.name).clean(value) for value in values)

    def _number(self, value: object, bounds: tuple[int, int]) -> int:
        if isinstance(value, str):
            text = value.strip().replace("−", "-").replace("–", "-")
            whole = re.fullmatch(r"[-+]?([0-9]{1,20}|[1-9][0-9]{0,2}(,[0-9]{3}){1,5})", text)
            value = int(text.replace(",", "")) if whole else None
        if type(value) is not int or not bounds[0] <= value <= bounds[1]:
            raise self._invalid(f"must be a whole number from {bounds[0]:,} to {bounds[1]:,}")
        return value

    def _choice(self, value: str | float) -> str:
        if isinstance(value, bool):
            value = "on" if value else "off"
        if not isinstance(value, str):
            # JSON may give the game 3.5 as a number.
            value = f"{value:g}" if abs(value) < 100 else ""
        choice = value.strip().lower().replace("_", "-")
        if choice not in self.choices:
            raise self._invalid(f"must be {listed(self.choices, 'or')}")
        return choice

    def _faces(self, value: str | int | Iterable[object]) -> tuple[int, ...]:
        if isinstance(value, str):
            words = self._within(value, 7 * limits.DICE).replace(",", " ").split()
            # A d100 shows 100 as two zeroes.
            value = ["100" if word == "00" else word for word in words]
        faces = [value] if isinstance(value, int) else list(value)
        try:
            return tuple(self._number(face, (-(10**20), 10**20)) for face in faces)
        except Refusal:
            raise self._invalid(f"must be {_WANTED['faces']}") from None

    def _pairs(self, value: str | Collection[object]) -> tuple[tuple[str, str], ...]:
        if isinstance(value, dict):
            value = [f"{name}={given}" for name, given in value.items()]
        texts = [value] if isinstance(value, str) else value
        parts = [text.partition("=") for text in texts if isinstance(text, str)]
        if len(texts) > limits.CHARACTERS or sum(bool(part[1]) for part in parts) != len(texts):
            raise self._invalid(f"must be {_WANTED['pairs']}")
        names = self._all("name", (name for name, _, _ in parts))
        values = (tidy(self._within(typed, limits.EXPRESSION)) for _, _, typed in parts)
        return tuple(zip(names, values, strict=True))

    def _within(self, text: str, limit: int) -> str:
        if len(text) > limit:
            raise Refusal(
                "too_large",
                f"“{self.label}” is over the limit of {limit:,} characters. Shorten it.",
            )
        return text

    def _invalid(self, why: str) -> Refusal:
        return Refusal("invalid", f"“{self.label}” {why}.")


_WANTED = {
    "number": "a whole number",
    "change": "a whole number, or one with a sign",
    "amount": "a number, dice or half",
    "pairs": "a name, an equals sign and a value, such as Lars=700",
    "flag": "true or false",
    "faces": "the faces of real dice, such as 17,8",
    "names": "a list of names",
    "upload": "a file",
    "uploads": "one or more files",
    "download": "a file’s name",
}


def character(help: str, *, positional: bool = False) -> Field:
    return Field("name", help, suggests="character", positional=positional)


def god(help: str, *, positional: bool = False) -> Field:
    return Field("name", help, suggests="god", positional=positional)


def flag(help: str, feature: Feature | None = None) -> Field:
    return Field("flag", help, feature=feature)


WHO = character("The character.", positional=True)
DICE = Field("faces", "Faces of real dice in the order rolled, such as 17,8.")
VIEWER = character("Show only what this character’s player may see.")
DRY_RUN = flag("Show what would happen, and change nothing.")
CAREFUL = Field("flag", "If there is a warning, refuse with it and do nothing.", hidden=True)
WARNED = Field(
    "text", "With careful: the warning that the user has read and accepted.", hidden=True
)
SEEN = Field(
    "number",
    "With careful: the number of the latest action that the form knew of.",
    (0, 2**31),
    hidden=True,
    gm_only=True,
)
STAMP = Field("number", "The moment that a button was made for.", (0, 2**31), hidden=True)
