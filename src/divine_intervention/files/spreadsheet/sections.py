"""Finding the tables in a file: where each header is, and where each table ends."""

import re
from itertools import chain, dropwhile, islice, takewhile, zip_longest

from ...rules.refusals import Refusal
from ...rules.structs import replace
from ..text import too_large
from .grids import Grid, GridLine
from .headers import Section, Wanted, plain

_TITLE_ROWS = 100
_SECTIONS = 1_000
_FIGURE = re.compile(r"[-+−]?\d")
# Headings that say nothing without the one above them, such as HP over Current and Max.
_SUBHEADINGS = {"current", "cur", "curr", "now", "max", "maximum", "total", "temp", "temporary"}
_SUBHEADINGS |= {"score", "mod", "modifier", "bonus", "save", "used", "left"}


def find_sections(name: str, grids: list[Grid], wanted: Wanted) -> list[Section]:
    """Those of every sheet of a workbook, or of the best way to split a text."""
    starts: list[tuple[Grid, list[GridLine], int]] = []
    faults: list[Refusal] = []
    for grid in grids:
        top: list[GridLine] = []
        try:
            grid = wanted.reshaped(_with_top(grid, top), top)
            top = []
            grid = _with_top(grid, top)
        except Refusal as fault:  # Sound quotes look broken under the wrong separator.
            if any(map(wanted.heads_a_table, top)):
                raise
            faults.append(fault)
            continue
        if (at := _header_in(top, wanted)) is not None:
            starts.append((grid, top, at))
    starts.sort(key=lambda start: -len(wanted.columns(start[1][start[2]])))
    fitting = [(grid, at) for grid, top, at in starts if wanted.fits(top[at])]
    if not fitting:
        if faults and len(faults) >= sum(bool(grid.separator) for grid in grids):
            raise faults[0]
        raise wanted.missing(name, next((top[at] for _, top, at in starts), None))
    return [
        section
        for grid, at in (fitting if fitting[0][0].sheet else fitting[:1])
        for section in _split(name, grid, at, wanted)
    ]


def _with_top(grid: Grid, top: list[GridLine]) -> Grid:
    """Put the first lines in `top`. The rest are split only if this is the right separator."""
    lines = iter(grid.lines)
    top.extend(islice(lines, _TITLE_ROWS))
    return replace(grid, lines=chain(top, lines))


def _header_in(top: list[GridLine], wanted: Wanted) -> int | None:
    """The first sure header. Failing that, the nearest thing to one: it could be a title."""
    for at, line in enumerate(top):
        if wanted.heads_a_table(line):
            return at
    ranks = [(len(wanted.columns(line)), wanted.fits(line), len(line.texts) > 1) for line in top]
    return ranks.index(max(ranks)) if ranks and max(ranks)[0] else None


def _split(name: str, grid: Grid, at: int, wanted: Wanted) -> list[Section]:
    lines = list(grid.lines)
    above, header, below = lines[:at], lines[at], lines[at + 1 :]
    if below and _is_subheader(below[0], header, wanted):
        header = _joined(header, below.pop(0))
    elif above and not header.apart and _has_subheadings(header, above[-1]):
        header = _joined(above.pop(), header)
    if not wanted.fits(header):  # Joining lost the very heading that it was found by.
        above, header, below = lines[:at], lines[at], lines[at + 1 :]
    sections = [Section(grid, _title(_lone(above)), header, above=above)]
    for line, following in zip_longest(below, below[1:]):
        section = sections[-1]
        if line.cells == lines[at].cells:
            sections.append(Section(grid, _take_title(sections), header, apart=line.apart))
        elif len(line.texts) == 1:
            set_off = bool(section.lines) and line.apart and _carries_on(following)
            if wanted.is_title(line.texts[0], set_off):
                sections.append(Section(grid, _title([line]), section.header, headed=False))
            else:
                section.lines.append(line)
        elif _is_header(line, section, wanted):
            sections.append(Section(grid, _take_title(sections), line, apart=line.apart))
        else:
            section.lines.append(line)
        if len(sections) > _SECTIONS:
            raise too_large(name, f"has over {_SECTIONS:,} tables")
    return sections


def _carries_on(line: GridLine | None) -> bool:
    return line is not None and not line.apart and len(line.texts) > 1


def _title_lines(section: Section) -> list[GridLine]:
    """What follows the section's last row, and would be the title of a table below it."""
    lone = _lone(section.lines)
    # A row with only a name may stand at the foot of its table.
    return list(dropwhile(lambda line: not (line.apart or line.texts[0].startswith("#")), lone))


def _is_only_a_title(section: Section) -> bool:
    return not section.headed and len(_title_lines(section)) == len(section.lines)


def _take_title(sections: list[Section]) -> str:
    if _is_only_a_title(sections[-1]):
        return sections.pop().title
    lone = _title_lines(sections[-1])
    del sections[-1].lines[len(sections[-1].lines) - len(lone) :]
    return _title(lone)


def _is_header(line: GridLine, section: Section, wanted: Wanted) -> bool:
    if not line.texts or any(map(_FIGURE.match, line.texts)):
        return False
    if headings(line) == headings(section.header):
        return True
    titled = _is_only_a_title(section) or bool(_title_lines(section))
    if line.apart or titled:
        return (
            line.ruled or wanted.heads_a_table(line) or wanted.heads_another(line, section, titled)
        )
    # With nothing to set it apart, `Max, Hero` is more likely a character.
    same_start = wanted.column(line.texts[0]) == wanted.column(section.header.texts[0])
    return same_start and wanted.heads_a_table(line)


def headings(line: GridLine) -> set[str]:
    return set(map(plain, line.texts))


def _lone(lines: list[GridLine]) -> list[GridLine]:
    """The last rows, as far back as they have one cell each."""
    return list(takewhile(lambda line: len(line.texts) == 1, reversed(lines[-20:])))[::-1]


def _title(lone: list[GridLine]) -> str:
    texts = [line.texts[0] for line in lone]
    marked = [text for text in texts if text.startswith(("#", "="))]
    return (marked or texts or [""])[-1].strip("#= ")


def _is_subheader(line: GridLine, header: GridLine, wanted: Wanted) -> bool:
    named = any(
        line.text(place)
        for place, cell in enumerate(header.cells)
        if wanted.column(cell) in wanted.required
    )
    return not named and len(line.texts) > 1 and headings(line) <= _SUBHEADINGS


def _has_subheadings(header: GridLine, upper: GridLine) -> bool:
    return not any(map(_FIGURE.match, upper.texts)) and any(
        upper.text(place) and plain(header.text(place)) in _SUBHEADINGS
        for place in range(len(header.cells))
    )


def _joined(upper: GridLine, lower: GridLine) -> GridLine:
    """A merged cell is saved in its first column, and heads the subheadings that follow."""
    joined = replace(upper, cells=[])
    group = ""
    for place in range(max(len(upper.cells), len(lower.cells))):
        over, under = upper.text(place), lower.text(place)
        group = (over or group) if plain(under) in _SUBHEADINGS else ""
        joined.cells.append(f"{group} {under}".strip() or over)
    return joined
