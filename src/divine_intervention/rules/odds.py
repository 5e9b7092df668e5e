"""Exact chances, worked out with the same functions that play uses."""

from collections import Counter
from fractions import Fraction
from typing import Any, get_args

from .expression import OPERATORS, Expression, Pool, combined_span, span
from .games import Game
from .points.invoke import is_answered
from .prayers.call import Call, outcome, succeeds
from .records import Outcome, RollKind
from .refusals import Refusal
from .structs import replace
from .vitals import Vitals

FACES = range(1, 21)
# In steps of icepool's work: about a second for the GM, and a tenth of that for a player.
GM_WORK = 450_000
PLAYER_WORK = 40_000


def prayer(call: Call) -> dict[Outcome, Fraction]:
    heard = [succeeds(call, first) for first in FACES]
    ways = Counter(outcome(call.god, success, second) for success in heard for second in FACES)
    return {result: Fraction(ways[result], ways.total()) for result in get_args(Outcome)}


def answered(favor: int | None) -> Fraction:
    return Fraction(sum(is_answered(favor, face) for face in range(1, 101)), 100)


def reroll(
    game: Game,
    expression: Expression,
    kind: RollKind,
    vs: int,
    points: int,
    favor: int | None,
    most_work: int,
) -> Fraction:
    """Spending until the roll succeeds, the points run out or a request goes unanswered.

    The other dice fall once, unseen, and stay through every reroll.
    """
    heard = answered(favor)
    totals = _totals_by_face(expression, most_work)
    ways: Counter[int] = Counter()  # By how many of the d20's faces succeed.
    for by_face, weight in totals.items():
        ways[sum(game.succeeds(kind, face, by_face[face - 1], vs) for face in FACES)] += weight

    def in_the_end(win: Fraction) -> Fraction:
        goes_on = heard * (1 - win)
        return heard * win * (1 - goes_on**points) / (1 - goes_on)

    weighed = (in_the_end(Fraction(wins, 20)) * weight for wins, weight in ways.items() if wins)
    return Fraction(sum(weighed), totals.denominator())


def _totals_by_face(expression: Expression, most_work: int) -> Any:
    """A die over the ways the other dice fall, each a total for every face of the d20."""
    d20s = [pool for pool in expression.pools if pool.sides == 20 and pool.count]
    if len(d20s) != 1 or d20s[0].count != 1 or not d20s[0].kept():
        raise Refusal(
            "invalid", f"Reroll odds are for a roll with exactly one d20, not “{expression.text}”."
        )
    _require_affordable(expression, most_work)
    import icepool

    def value(term: int | Pool) -> Any:
        if isinstance(term, int):
            return icepool.Die([term])
        kept = term.kept()
        if not kept:
            return icepool.Die([0])
        if term.sides == 20:
            # A point's face stands, whatever ro says.
            return icepool.Die([tuple(term.worth(face) for face in FACES)])
        die = icepool.Die(_ways_to_stand(term)).map(term.worth)
        if len(kept) == term.count:
            return term.count @ die
        return die.pool(term.count)[kept.start : kept.stop].sum()

    def combine(sign: str, left: Any, right: Any) -> Any:
        def apply(one: Any, other: Any) -> Any:
            if isinstance(one, tuple):
                return tuple(OPERATORS[sign](total, other) for total in one)
            if isinstance(other, tuple):
                return tuple(OPERATORS[sign](one, total) for total in other)
            return OPERATORS[sign](one, other)

        return icepool.map(apply, left, right, star=False)

    return expression.fold(value, combine)


def _ways_to_stand(pool: Pool) -> dict[int, int]:
    """Each face's weight: as a first throw that stays, and as the second of one that does not."""
    faces = range(1, pool.sides + 1)
    again = sum(pool.throws_again(face) for face in faces)
    if not again:
        return dict.fromkeys(faces, 1)
    return {face: again if pool.throws_again(face) else again + pool.sides for face in faces}


def _require_affordable(expression: Expression, most_work: int) -> None:
    work = 0
    Size = tuple[int, tuple[int, int], bool]  # Outcomes, their span, and whether the d20 is in it.

    def value(term: int | Pool) -> Size:
        nonlocal work
        if isinstance(term, int) or term.sides == 20:
            return 1, span(term), isinstance(term, Pool) and term.count > 0
        low, high = span(term)
        kept = len(term.kept())
        outcomes = min(high - low + 1, term.count * term.sides)
        work += term.sides * (10 + len(term.changes) + 10 * len(term.again))
        if kept < term.count:
            work += term.count**2 * term.sides * (kept * term.sides + 10) // 4
        elif term.count > 1:
            work += (term.count * term.sides) ** 2 // 3 + term.count * 50
        return outcomes, (low, high), False

    def combine(sign: str, left: Size, right: Size) -> Size:
        nonlocal work
        pairs, by_face = left[0] * right[0], left[2] or right[2]
        work += pairs * (30 if by_face else 5) + 100
        low, high = combined_span(sign, left[1], right[1])
        merges = not by_face or (sign in "+-" and _only_adds(expression))
        return (min(pairs, high - low + 1) if merges else pairs), (low, high), by_face

    outcomes = expression.fold(value, combine)[0]
    if work + outcomes * 40 > most_work:
        raise Refusal(
            "too_large",
            f"“{expression.text}” has too many outcomes to work out exactly. Use fewer dice.",
        )


def _only_adds(expression: Expression) -> bool:
    return not any(term in ("*", "/") for term in expression.terms)


def dying_at(game: Game, vitals: Vitals, hp: int | None, con: int | None) -> Vitals:
    """Where to reckon from: the hp given, or a dying character's own, or else just fallen."""
    body = replace(vitals, con=con or vitals.con)
    if hp is not None or vitals.hp is None or not (vitals.sinking or vitals.state == "dead"):
        return game.at(body, game.first_dying_hp if hp is None else hp)
    # Another game or Constitution may not have them dying at their own hp.
    there = game.at(body, vitals.hp)
    return body if vitals.state == "dead" or (there.sinking and there.hp == vitals.hp) else there


def dying(
    game: Game, vitals: Vitals, favor: int | None, has_point: bool = True, asked: bool = False
) -> dict[str, Fraction]:
    """Survival with no point, with one asked for at the last moment, and asking every round.

    Someone who has `asked` in vain this round must wait for the next check.
    """
    heard = answered(favor) if has_point else Fraction()
    never = Fraction()
    return {
        "unaided": _survival(game, vitals, never, never, asked),
        "last_moment": _survival(game, vitals, never, heard, asked),
        "every_round": _survival(game, vitals, heard, heard, asked),
    }


def _survival(game: Game, start: Vitals, early: Fraction, last: Fraction, asked: bool) -> Fraction:
    """`early` and `last` are the chances that a point saves them before a check, and after all.

    A check may lead back to an earlier state, so icepool solves the chain and nothing recurses.
    """
    import icepool

    begins, lives, dies = -1, -2, -3
    faces = range(1, game.check_die + 1)
    dying_states: list[Vitals] = []  # Numbered by their places, since icepool sorts its outcomes.

    def saved(chance: Fraction, otherwise: int) -> Any:
        ways = {lives: chance.numerator, otherwise: chance.denominator - chance.numerator}
        return icepool.Die(ways).simplify()

    def fate(vitals: Vitals, chance: Fraction) -> Any:
        if vitals.state == "last_chance":
            return saved(last, dies)
        if vitals.state != "dying":
            return icepool.Die([dies if vitals.state == "dead" else lives])
        if vitals not in dying_states:
            dying_states.append(vitals)
        return saved(chance, dying_states.index(vitals))

    def check(now: int) -> Any:
        if now in (lives, dies):
            return now
        if now == begins:
            return fate(start, Fraction() if asked else early)
        results = Counter(game.check(dying_states[now], face) for face in faces)
        return icepool.Die([fate(after, early) for after in results], times=list(results.values()))

    # From one state, since icepool leaves out the chance of starting at an end.
    return Fraction(icepool.Die([begins]).map(check, repeat="inf").probability(lives))
