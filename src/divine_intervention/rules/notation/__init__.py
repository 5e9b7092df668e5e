"""Reading dice notation. All of an expression is read, or none of it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .. import limits
from ..expression import Expression, Pool, combined_span, span
from ..names import tidy
from ..refusals import Refusal
from ..structs import replace
from . import slips, words
from .grammar import Terms, Token, bad, postfix, token_at, unreadable

PHONE_SIGNS = str.maketrans("−–×", "--*")
_KEEPS = {"adv": "kh", "dis": "kl"}
_LETTERS = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_WORDS = rf"{_LETTERS}(?:,? {_LETTERS})*"
_WORDS_START = rf"(?i)(?<= )[^\W\d_]|{words.EDGE}|\({_WORDS}\)"
# Words with more of the sum after them.
_INNER_WORDS = rf"(?:\({_WORDS}\)|{_WORDS})(?= ?[-+*/)\[])"


def parse(typed: str) -> Expression:
    """An amount, such as damage or healing."""
    return _parse(typed, False)


def parse_d20(typed: str) -> Expression:
    """A check, attack or save, where a modifier alone is added to a d20."""
    return _parse(typed, True)


@lru_cache(maxsize=256)
def stored(text: str) -> Expression:
    """The `text` of an expression, as any release wrote it: nothing is taken for a slip here."""
    edge = text[-3:] if text.endswith((" adv", " dis")) else ""
    notation = text.removesuffix(f" {edge}") if edge else text
    # Only a damaged or hand-made file is past the limits, but that must not hang a reroll.
    if len(text) > 2 * limits.EXPRESSION:
        raise _too_large(f"{limits.EXPRESSION} characters")
    tokens, place = _tokens(notation, 0)
    if place < len(notation):
        raise unreadable(text, place)
    terms = postfix(notation, tokens)
    return _checked(Expression(text, _with_edge(terms, edge, notation) if edge else terms))


@lru_cache(maxsize=256)
def _parse(typed: str, d20: bool) -> Expression:
    if len(typed) > limits.EXPRESSION:
        raise _too_large(f"{limits.EXPRESSION} characters")
    whole = tidy(typed)
    text, remark, comment = _without_comments(whole)
    slips.require_no_repeat(whole)
    slips.require_no_stat_block(text)
    tokens, said, closing = _read(text)
    terms = postfix(text, tokens)
    slips.require_clear_times(text, tokens)
    pools = [term for term in terms if isinstance(term, Pool)]
    # Before anything asks which of them are kept.
    _require_few_enough(pools)
    for phrase in said:
        words.require_no_effect(text, phrase, pools)
    if not any(pool.sides == 20 for pool in pools) and not d20:
        for label in (token.text for token in tokens if token.kind == "label"):
            words.require_lethal(text, label)
    if d20 and _is_modifier(tokens, pools):
        return parse(f"{whole[: tokens[0].start]}d20{whole[tokens[0].start :]}")
    if d20:
        slips.require_plain_d20(text[tokens[0].start :])

    asking = [*said, remark]
    if _labels_may_ask(pools):
        asking += [token.text for token in tokens if token.kind == "label"]
    edges = {edge for phrase in asking if phrase for edge in words.edges(phrase)}
    if len(edges) > 1:
        raise bad(text, "it has advantage and disadvantage", "Leave out both.")
    notation = _written(text, tokens, bool(edges))
    if edges:
        edge = edges.pop()
        terms = _with_edge(terms, edge, notation)
        notation += f" {edge}"
    comment = " ".join(part for part in (closing, remark, comment) if part)
    return _checked(Expression(notation, terms, comment))


def _without_comments(text: str) -> tuple[str, str, str]:
    """The notation, what follows a !, and what follows a #."""
    marks = r"\[[^\[\]]*\]|(#)|((?<=[ 0-9)\]])! ?(?=[^\W\d_]++(?![0-9])))"
    end, remark = len(text), None
    for found in re.finditer(marks, text):
        if found[1]:
            end = found.start()
            break
        # Hard against a die, a ! would make it explode.
        if found[2] and not re.search(r"(?i)d ?[0-9]+[a-z0-9<>=]*$", text[: found.start()]):
            remark = remark or found
    notation = text[: remark.start() if remark else end].translate(PHONE_SIGNS).strip()
    return notation, text[remark.end() : end].strip() if remark else "", text[end + 1 :].strip()


def _tokens(text: str, place: int) -> tuple[list[Token], int]:
    """As many as there are from this place, and where they stop."""
    tokens: list[Token] = []
    while True:
        if text.startswith(" ", place):
            place += 1
        token = token_at(text, place)
        if not token or (token.kind == "(" and _bracketed_words(text, place)):
            return tokens, place
        tokens.append(token)
        place = token.end


def _bracketed_words(text: str, place: int) -> bool:
    inside = text[place + 1 :].partition(")")[0]
    return inside[:1].isalpha() and not token_at(inside, 0)


def _read(text: str) -> tuple[list[Token], list[str], str]:
    """The tokens, each run of bare words, and those of them that are a comment.

    Words within the sum become a label, and closing words then do too.
    """
    opening = text[:1] not in "0123456789+-" and not token_at(text, 0)
    first = re.match(rf"(?i)(?:with )?{words.EDGE} ", text) if opening else None
    said = [first[0]] if first else []
    tokens, place = _tokens(text, first.end() if first else 0)
    labelled = False
    while place < len(text):
        after_value = bool(tokens) and tokens[-1].kind in ("number", "pool", "label", ")")
        if not after_value or not re.compile(_WORDS_START).match(text, place):
            raise unreadable(text, place)
        inner = re.compile(_INNER_WORDS).match(text, place)
        end = inner.end() if inner and re.search(r"[0-9%]", text[inner.end() :]) else len(text)
        words.require_no_arithmetic(text, place, end)
        said.append(text[place:end])
        left = words.without_edges(said[-1])
        if end == len(text) and (not labelled or "[" in left or "]" in left):
            return tokens, said, left
        if left.lower() not in ("", "with"):
            tokens.append(Token("label", f"[{left.strip('()')}]", place))
            labelled = True
        following, place = _tokens(text, end)
        tokens += following
    return tokens, said, ""


def _is_modifier(tokens: Sequence[Token], pools: Sequence[Pool]) -> bool:
    signed = tokens[0].kind == "+" or (tokens[0].kind == "-" and tokens[1].kind == "number")
    return signed and all(pool.sides != 20 for pool in pools)


def _labels_may_ask(pools: Sequence[Pool]) -> bool:
    """In 2d20kh1 [advantage], or on damage, the label only describes."""
    d20s = [pool for pool in pools if pool.sides == 20]
    return bool(d20s) and all(pool.kept() == range(pool.count) for pool in d20s)


def _written(text: str, tokens: Sequence[Token], has_edge: bool) -> str:
    """The tokens as they were spaced, less any label that only says what the closing edge will."""
    written = ""
    for token in tokens:
        if has_edge and token.kind == "label" and not words.without_edges(token.text[1:-1]):
            continue
        written += f" {token.text}" if text.endswith(" ", 0, token.start) else token.text
    return written.strip()


def _with_edge(terms: Terms, edge: str, notation: str) -> Terms:
    d20s = [term for term in terms if isinstance(term, Pool) and term.sides == 20 and term.count]
    if len(d20s) != 1 or d20s[0].count != 1 or len(d20s[0].kept()) != 1:
        raise bad(notation, "advantage or disadvantage needs a lone d20")
    pair = replace(d20s[0], count=2, changes=((_KEEPS[edge], 1), *d20s[0].changes))
    return tuple(pair if term is d20s[0] else term for term in terms)


def _require_few_enough(pools: Sequence[Pool]) -> None:
    if sum(pool.count for pool in pools) > limits.DICE:
        raise _too_large(f"{limits.DICE:,} dice")


def _checked(expression: Expression) -> Expression:
    pools = expression.pools
    _require_few_enough(pools)
    for pool in pools:
        if pool.sides > limits.SIDES:
            raise _too_large(f"{limits.SIDES:,} sides on a die")
        if not pool.sides:
            raise bad(expression.text, f"{pool.count}d0 rolls nothing")
    try:
        # Judged by what could come up, so that no roll or reroll can fail halfway.
        lowest, highest = expression.fold(span, combined_span)
    except ZeroDivisionError:
        raise bad(expression.text, "what follows the / could be zero") from None
    if max(-lowest, highest) > limits.TOTAL:
        raise _too_large(f"a total of {limits.TOTAL:,}")
    return expression


def _too_large(limit: str) -> Refusal:
    return Refusal("too_large", f"That roll is over the limit of {limit}. Make it smaller.")
