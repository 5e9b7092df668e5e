"""Where the party is in a file: which way up it lies, and which of several tables it is."""

import re
from collections import Counter
from collections.abc import Collection

from ...rules.names import key
from ...rules.structs import replace
from ..spreadsheet.grids import CELLS, COLUMNS, Cell, Grid, GridLine
from ..spreadsheet.headers import Section, Wanted, plain
from ..spreadsheet.sections import headings
from ..text import too_large
from ..values import says_nothing
from . import labels
from .columns import choose
from .headings import ALSO_NAMES, BARE, LIKELY, OF_THINGS, SKILLS, SURE, THINGS, TRAITS

_BULLET = re.compile(r"^(?:[-*+•] +(?:\[[ xX]] +)?|\d{1,3}[.)] +)")
_NOT_IN_A_NAME = re.compile(r"[,;:|\t={}<>/\\@]|  | - |[!?]$|\w{4}\.$")
_NUMBERS = ("level", "hp", "max_hp", "current_hp", "con")


class PartyLayout(Wanted):
    def __init__(self, name: str, has_game: bool, skip: Collection[str]) -> None:
        kinds = (SURE, LIKELY, BARE)
        spellings = {id: [way for kind in kinds for way in kind.get(id, ())] for id in SURE}
        super().__init__(spellings, ["name"])
        self.name = name
        self.has_game = has_game
        self.skip = skip

    def leaves_out(self, name: str) -> bool:
        return key(name) in self.skip

    def columns(self, line: GridLine) -> set[str]:
        found = super().columns(line)
        # Some GMs know each character by who plays them.
        return found | {"name"} if "player" in found and found.intersection(_NUMBERS) else found

    def places(self, section: Section, notes: list[str]) -> dict[int, str]:
        return choose(section, super().places(section, notes), self.has_game, notes)

    def is_title(self, text: str, set_off: bool) -> bool:
        if labels.titles_something_else(text) or labels.titles_the_party(text):
            return True
        return set_off and not labels.is_remark(text)

    def heads_another(self, line: GridLine, section: Section, titled: bool) -> bool:
        if plain(line.texts[0]) in THINGS or sum(map(self._is_heading, line.texts)) > 1:
            return True
        under_numbers = [
            line.text(place)
            for place, cell in enumerate(section.header.cells)
            if self.column(cell) in _NUMBERS
        ]
        words = [text for text in under_numbers if not says_nothing(text)]
        if any(character.isdigit() for text in words for character in text):
            return False
        return len(words) > 1 or (titled and bool(words or headings(line) & OF_THINGS))

    def pick(self, sections: list[Section]) -> list[Section]:
        """The first table that is not plainly of something else, and whatever carries it on."""
        first = max(sections, key=_likelihood)
        picked = [first]
        start = sections.index(first)
        for before, section in zip(sections[start:], sections[start + 1 :], strict=False):
            if section.grid is first.grid and headings(section.header) == headings(first.header):
                repeated = not (section.title or section.apart) and before is picked[-1]
                if repeated or labels.titles_the_party(section.title):
                    picked.append(section)
        return picked

    def reshaped(self, grid: Grid, top: list[GridLine]) -> Grid:
        if self._is_list(top):
            lines = [
                replace(line, cells=[_BULLET.sub("", text) for text in line.texts])
                for line in grid.lines
            ]
            headed = any(self.fits(line) for line in lines[:2])
            return replace(grid, lines=lines if headed else [GridLine(0, ["Name"]), *lines])
        if (corner := self._corner(top)) is not None:
            return self._turned(grid, *corner)
        return grid

    def _is_heading(self, text: str) -> bool:
        heading = plain(text)
        kinds = (self.ids, TRAITS, SKILLS, THINGS, OF_THINGS)
        return heading not in ALSO_NAMES and any(heading in kind for kind in kinds)

    def _is_list(self, top: list[GridLine]) -> bool:
        """Names alone, one to a line. Anything else with no header could be anything."""
        if not top or any(len(line.texts) != 1 for line in top):
            return False
        texts = [_BULLET.sub("", line.texts[0]) for line in top]
        names = [text for text in texts if not (text.startswith("#") or text.endswith(":"))]
        return (
            2 * sum(bool(re.search(r"\d", name)) for name in names) < len(names)
            and not any(_NOT_IN_A_NAME.search(name) or name.count(" ") > 5 for name in names)
            and not any(self._is_heading(name) and self.column(name) in _NUMBERS for name in names)
        )

    def _corner(self, top: list[GridLine]) -> tuple[int, int] | None:
        """Where the headings start, if they run down the side: which line, and which place."""
        wide = [line for line in top if len(line.texts) > 1]
        if not wide:
            return None
        starts = Counter(next(at for at, cell in enumerate(line.cells) if cell) for line in wide)
        side = min(starts, key=lambda place: (starts[place] < len(wide) / 2, place))
        named = next((line for line in wide if self.column(line.text(side)) == "name"), None)
        if any(sum(map(self._is_heading, line.texts)) > 1 and self.fits(line) for line in wide):
            return None
        if named and any(self._is_heading(text) for text in named.texts[1:]):
            return None
        if named:  # Facts about the campaign, in a block of their own above, are no headings.
            tops = [at for at, line in enumerate(wide[: wide.index(named) + 1]) if line.apart]
            wide = wide[max(tops, default=0) :]
        down = [line.text(side) for line in wide]
        others = [text for text in down if self._is_heading(text) and self.column(text) != "name"]
        ours = [text for text in others if self.column(text)]
        if not (ours or (named and others and 2 * len(others) >= len(down) - 1)):
            return None
        first = next(line for line in wide if line is named or line.text(side) in others)
        if named:
            return top.index(first), side
        # The names have no heading of their own, and are on the line above the first that has.
        before = [line for line in top[: top.index(first)] if line.text(side + 1)]
        if not before or any(text[0].isdigit() for text in before[0].texts):
            return None
        before[0].cells[side] = "Name"
        return top.index(before[0]), side

    def _turned(self, grid: Grid, start: int, side: int) -> Grid:
        rows = []
        for line in list(grid.lines)[start:]:
            alone = len(line.texts) == 1 and line.apart
            if alone and labels.titles_something_else(line.texts[0]):
                # Left as an empty column, which is then reported as ignored.
                rows.append(replace(line, cells=[*[""] * side, f"all from {line.texts[0]} on"]))
                break
            rows.append(line)
        width = max(len(line.cells) for line in rows)
        if len(rows) > COLUMNS or len(rows) * width > CELLS:
            raise too_large(self.name, "has far more cells than a table needs")
        lines = []
        # A wiki's table opens with a pipe, which its owner does not count as a column.
        first = 0 if grid.separator == "|" and side > 0 else 1
        for place in range(side, width):
            cells: list[Cell] = [row.cells[place] if place < len(row.cells) else "" for row in rows]
            if any(cells):
                lines.append(GridLine(place + first, cells))
        return Grid(lines, grid.sheet, turned=True)


def _likelihood(section: Section) -> tuple[bool, bool, bool]:
    titles = (section.title, section.grid.sheet)
    of_things = not OF_THINGS.isdisjoint(headings(section.header))
    foreign = of_things or any(map(labels.titles_something_else, titles))
    called = labels.titles_the_party(section.grid.sheet)
    return bool(section.lines), not foreign, called
