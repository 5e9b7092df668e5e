"""Odds as percentages and stacked bars."""

from fractions import Fraction

import click

from ..rules.names import listed
from ..rules.records import Outcome
from ..table.text.line import percent
from ..table.views.odds import DyingOdds, PrayerOdds, RankedGods, RerollOdds
from .terminal import Cell, Style, columns, say, styled, width_of

# Each outcome has its own shade, so that a bar reads without colour.
_OUTCOMES: dict[Outcome, tuple[str, Style]] = {
    "granted": ("█", "good"),
    "conditional": ("▓", "warn"),
    "unanswered": ("·", "quiet"),
    "retribution": ("▒", "bad"),
}


def draw(view: PrayerOdds | RankedGods | RerollOdds | DyingOdds) -> None:
    match view:
        case PrayerOdds():
            _prayer(view)
        case RankedGods(ranked):
            _gods(ranked)
        case _:
            _chances(view.labelled)


def _bar(shares: list[tuple[Fraction, str, Style]], width: int = 40) -> str:
    """Rounded at each running total, so that every bar is as long as the next."""
    bar, total, drawn = "", Fraction(), 0
    for place, (share, shade, tone) in enumerate(shares):
        total += share
        # The smallest chance still shows, so leave room for those to come.
        room = width - sum(later > 0 for later, _, _ in shares[place + 1 :])
        end = min(round(total * width), room)
        length = max(end - drawn, 1) if share else 0
        bar += styled(shade * length, tone)
        drawn += length
    return bar


def _outcome_bar(odds: PrayerOdds) -> str:
    return _bar([(Fraction(odds.outcomes[name]), *look) for name, look in _OUTCOMES.items()])


def _prayer(odds: PrayerOdds) -> None:
    data = odds.outcomes
    click.echo(f"  {_outcome_bar(odds)}")
    columns(
        [Cell(f"{shade} {name}", tone), percent(data[name]).rjust(6), Cell(data[name], "quiet")]
        for name, (shade, tone) in _OUTCOMES.items()
    )


def _gods(ranked: list[PrayerOdds]) -> None:
    width = max(width_of(god.name) for god in ranked)
    say(f"{'':{width}}  {'aid':>5}  {'retribution':>48}", "head")
    for god in ranked:
        name = styled(god.name, "plain") + " " * (width - width_of(god.name))
        aid, harm = percent(god.aid), percent(god.retribution)
        click.echo(f"{name}  {aid:>5}  {_outcome_bar(god)}  {harm:>6}")
    click.echo(
        "  ".join(styled(f"{shade} {name}", tone) for name, (shade, tone) in _OUTCOMES.items())
    )
    if hopeless := [god.name for god in ranked if god.aid == "0"]:
        whom = "any of them" if len(hopeless) == len(ranked) else listed(hopeless, "or")
        say(f"This prayer cannot succeed at all with {whom}.", "warn")


def _chances(labelled: dict[str, str]) -> None:
    width = max(map(len, labelled))
    for label, exact in labelled.items():
        chance = Fraction(exact)
        bar = _bar([(chance, "█", "good"), (1 - chance, "·", "quiet")], 30)
        click.echo(f"  {label:{width}}  {bar}  {percent(exact):>7}")
