"""Which column holds what, where a heading alone does not settle it."""

import re

from ..spreadsheet.headers import Section, plain
from ..text import quoted
from ..values import says_nothing
from . import labels
from .headings import ANYONES_NAME, BARE, LIKELY, SKILLS, THINGS, TRAITS

_LIKELY = {plain(way) for ways in LIKELY.values() for way in ways}
_BARE = {plain(way) for ways in BARE.values() for way in ways}
_HIT_POINTS = ("hp", "max_hp", "current_hp", "temp_hp")
_OF_A_GAME = ("level", "con", *_HIT_POINTS)
_WITH_A_LEVEL = re.compile(r"[^\W\d] \d\d?\b|\b\d\d?\w* [^\W\d]")
# No modifier that a PC has is higher, and hardly any score is as low.
HIGHEST_MODIFIER = 7


def choose(
    section: Section, found: dict[int, str], has_game: bool, notes: list[str]
) -> dict[int, str]:
    """`found` has what each heading could mean. Two that are left for one value are refused."""
    columns = _Columns(section, found, notes)
    columns.drop_table_beside()
    columns.settle_name()
    columns.settle_god()
    if has_game:
        columns.settle_bare()
        columns.settle_con()
    else:
        columns.drop(columns.of(*_OF_A_GAME))
    columns.prefer_sure()
    if has_game and not columns.of("level"):
        columns.take_level_from_class()
    columns.drop(columns.of("player", "class"))
    return columns.found


class _Columns:
    def __init__(self, section: Section, found: dict[int, str], notes: list[str]) -> None:
        self.section = section
        self.found = found
        self.notes = notes
        self.keys = [plain(section.header.text(at)) for at in range(len(section.header.cells))]

    def of(self, *columns: str) -> list[int]:
        return [place for place, column in self.found.items() if column in columns]

    def drop(self, places: list[int], why: str = "") -> None:
        for place in places:
            del self.found[place]
            if why:
                self.notes.append(f"{self.heading(place)} {why}.")

    def heading(self, place: int) -> str:
        return quoted(self.section.header.text(place))

    def filled(self, place: int) -> list[str]:
        return [text for text in self.section.column(place) if not says_nothing(text)]

    def drop_table_beside(self) -> None:
        """After a column with no heading, a list of items or a second Name starts a new table."""
        first = min(self.of("name", "player"))
        for place in range(first + 2, len(self.keys)):
            again = self.keys[place] in THINGS or self.keys[place] == self.keys[first]
            if again and not self.section.header.cells[place - 1]:
                self.drop([at for at in self.found if at >= place])
                self.notes.append(f"left out the table at the side, from {self.heading(place)} on.")
                return

    def settle_name(self) -> None:
        if not self.of("name"):
            place = self.of("player")[0]
            self.found[place] = "name"
            self.notes.append(f"no column names the characters, so {self.heading(place)} does.")
        # A column headed PC may only tick those who are.
        ticks = [at for at in self.of("name") if all(map(labels.is_mark, self.filled(at)))]
        if len(ticks) < len(self.of("name")):
            self.drop(ticks)
        anyones = [at for at in self.of("name") if self.keys[at] in ANYONES_NAME]
        own = [at for at in self.of("name") if at not in anyones and self.keys[at] not in _LIKELY]
        if anyones and own:
            if self.of("player") and "name" not in self.keys[own[0]]:
                self.drop(own, f"is not read as the name, since {self.heading(anyones[0])} is")
            else:
                self.drop(anyones, f"is taken for the player’s, and {self.heading(own[0])} is read")

    def settle_god(self) -> None:
        among_skills = bool(SKILLS.intersection(self.keys))
        for place in self.of("god"):
            cells = self.filled(place)
            marks = sum(map(labels.is_mark, cells))
            if marks and (marks == len(cells) or (among_skills and 2 * marks > len(cells))):
                self.drop([place], "holds bonuses or marks, so it names no god")
        if len(self.of("god")) > 1 and (named := [at for at in self.of("god") if self.filled(at)]):
            self.drop([at for at in self.of("god") if at not in named])

    def settle_bare(self) -> None:
        """Max, Current and Temp belong to the column that they follow."""
        bare = [at for at in self.of(*_HIT_POINTS) if self.keys[at] in _BARE]
        stated = [at for at in self.of(*_HIT_POINTS) if at not in bare]
        taken = {self.found[at] for at in stated}
        described = self.of("name", "player", "class", "level", "con", "god")
        foreign = []
        for place in bare:
            left, right = place - 1, place + 1
            while left in bare:
                left -= 1
            while right in bare:
                right += 1
            free = left < 0 or left in described or self.keys[left] in TRAITS
            ours = left in stated or (free and (right in stated or taken <= {"temp_hp"}))
            if not ours or self.found[place] in taken:
                foreign.append(place)
            elif not stated:
                self.notes.append(f"{self.heading(place)} is read as hit points.")
        self.drop(foreign, "does not seem to be hit points. If it is, put HP in its heading")

    def settle_con(self) -> None:
        """Con may head a score, and again a modifier or a save."""
        scores = [at for at in self.of("con") if any(map(_is_score, self.filled(at)))]
        if scores:
            self.drop([at for at in self.of("con") if at not in scores])

    def prefer_sure(self) -> None:
        for kind in (("name",), ("level",), ("con",), ("god",), _HIT_POINTS):
            likely = [at for at in self.of(*kind) if self.keys[at] in _LIKELY]
            if any(at not in likely and self.keys[at] not in _BARE for at in self.of(*kind)):
                self.drop(likely)

    def take_level_from_class(self) -> None:
        classes = self.of("class")
        if classes and any(map(_WITH_A_LEVEL.search, self.filled(classes[0]))):
            self.found[classes[0]] = "level"


def _is_score(text: str) -> bool:
    found = re.match(r"\d{1,3}", text)
    return found is not None and int(found[0]) > HIGHEST_MODIFIER
