"""Which of a table's rows are characters."""

from collections.abc import Callable, Sequence
from statistics import mean

from ...rules import names
from ..findings import Findings
from ..spreadsheet.table import HeadedRow
from ..text import quoted, some
from ..values import says_nothing
from . import labels
from .cells import figure, figures
from .headings import CLASSES

_EXTREMES: dict[str, Callable[[list[float]], float]] = {"max": max, "min": min}
_FOOT = 8


def characters(rows: Sequence[HeadedRow], findings: Findings) -> list[HeadedRow]:
    """The rest go in the findings, so that nothing is passed over in silence."""
    kept: list[HeadedRow] = []
    summed = False
    for row in rows:
        name = row.cells["name"]
        if name.startswith("~~") and name.endswith("~~"):
            struck = quoted(name.strip("~"))
            findings.warnings.append(f"{row.where}: skipped {struck}, which is struck out.")
        elif _is_label(row) or (summed and _is_one_figure(row, kept)):
            summed = summed or (bool(kept) and labels.is_summary(name))
            _note_skipped(row, findings)
        else:
            kept.append(row)
    foot = [row for row in kept[-_FOOT:] if _may_sum_up(row)]
    above = [row for row in kept if row not in foot]
    for row in foot:
        if above and row.line.number > above[-1].line.number and _sums_up(row, above, rows):
            findings.notes.append(f"{row.where}: skipped a row that sums up those above it.")
            kept.remove(row)
    _warn_of_stragglers(kept, findings)
    return kept


def _note_skipped(row: HeadedRow, findings: Findings) -> None:
    texts = (row.cells["name"], *row.line.texts)
    if label := next((text for text in texts if any(map(str.isalpha, text))), texts[0]):
        findings.notes.append(f"{row.where}: skipped {quoted(label)}, which is not a character.")


def _is_one_figure(row: HeadedRow, above: list[HeadedRow]) -> bool:
    """Below the totals, such as `Deadly, 500`, where every character has more to say."""
    texts = row.line.texts
    thin = len(texts) == 2 and figure(texts[1]) is not None
    return thin and all(len(other.line.texts) > 2 for other in above[-_FOOT:])


def _warn_of_stragglers(rows: list[HeadedRow], findings: Findings) -> None:
    """A gap may be all that parts the party from its loot, or may mean nothing."""
    gaps = [at for at, row in enumerate(rows) if at and row.line.apart]
    if gaps and not all(row.line.apart for row in rows[1:]):
        below = rows[gaps[0] :]
        findings.warnings.append(
            f"{below[0].where}: read on below a gap. Leave out any of these who are not in the "
            f"party: {some(quoted(row.cells['name']) for row in below)}."
        )


def is_alone(row: HeadedRow) -> bool:
    return len(row.cells) > 1 and sum(map(bool, row.cells.values())) == 1


def _is_label(row: HeadedRow) -> bool:
    name = row.cells["name"]
    values = [text for column, text in row.cells.items() if column != "name"]
    blank = all(says_nothing(text) or text == "0" for text in values)
    if says_nothing(name) and blank:
        return True
    if labels.is_gm(name) or (blank and any(map(labels.is_gm, row.under({*CLASSES, "role"})))):
        return True
    if not name:
        return any(map(labels.is_summary, row.line.texts))
    if labels.titles_something_else(name) and row.section.grid.turned:  # A column of notes.
        return all(figure(text) is None for text in values)
    if labels.is_summary(name) or name.isdecimal():
        # Whoever has a class or a god is somebody, whatever they are called.
        return not any(map(_describes, (*row.under(CLASSES), row.cells.get("god", ""))))
    if len(row.line.texts) == 1 and name.endswith(":"):
        return True
    return is_alone(row) and labels.is_remark(name)


def _describes(text: str) -> bool:
    return text[:1].isalpha() and not (says_nothing(text) or labels.is_summary(text))


def _may_sum_up(row: HeadedRow) -> bool:
    name = row.cells["name"]
    only_figures = all(figure(text) is not None for text in row.line.texts if text != name)
    return only_figures and names.key(name) in ("", *_EXTREMES)


def _sums_up(row: HeadedRow, above: list[HeadedRow], rows: Sequence[HeadedRow]) -> bool:
    """Totals with no label, or a row called Max that only repeats each column's highest."""
    extreme = _EXTREMES.get(names.key(row.cells["name"]))
    pairs = [
        (value, figures(other.line.text(place) for other in above))
        for place in range(len(row.line.cells))
        if (value := figure(row.line.text(place))) is not None
    ]
    if not pairs or any(len(column) < 2 for _, column in pairs):
        return False
    if extreme is None:
        sums = [value == sum(column) for value, column in pairs]
        means = [abs(value - mean(column)) <= 0.05 for value, column in pairs]
        fits = all(is_sum or is_mean for is_sum, is_mean in zip(sums, means, strict=True))
        return fits and (any(sums) or row.line.apart or any(value % 1 for value, _ in pairs))
    among_labels = any(
        other is not row and above[-1].line.number < other.line.number and other.cells["name"]
        for other in rows[-_FOOT:]
    )
    varied = any(len(set(column)) > 1 for _, column in pairs)
    same = all(value == extreme(column) for value, column in pairs)
    return same and varied and (among_labels or row.line.apart)
