"""Words among the dice: advantage, labels, comments, and those that must not pass for one.

The patterns are compiled on first use, since most rolls have no words.
"""

import re
from collections.abc import Sequence

from ..expression import Pool
from .grammar import bad, unreadable

EDGE = r"(?:adv(?:antaged?)?|dis(?:ad(?:v(?:antaged?)?)?)?)\b"
_NEGATED = r"\b(?:no|not|without)[ -](?:adv|dis)"
_ASKED = rf"(?i)(?<!\bno[ -])(?<!\bnot[ -])(?<!\bwithout[ -])(?<!\bdis-)\b(?!dis-\w){EDGE}"
_ARITHMETIC = (
    r"(?i)\b(?:drop(?:s|ped|ping)?|keep(?:s|ing)?|plus|minus|half|re-?roll(?:s|ed|ing)?"
    r"|halv(?:e[sd]?|ing)|subtract(?:s|ed|ing)?|multipl(?:y|ied)|doubled?|tripled?|highest|lowest"
    r"|times|divided?|[kdp][hl]|m[ia]|(?<!['’])[xdk](?!['’]))\b|[+*/%=<>÷—]|(?<!\w)-|-(?!\w)"
    # The start of “dis-engage” is not disadvantage, and “dis-advantage” is no mere comment.
    rf"|\bdis-|{_NEGATED}"
)

_NONLETHAL = "Nonlethal damage is not kept here. Note it on paper"
_SUBDUING = r"non\W?lethal|subdu(?:al|ed?|ing)"
_BEST = "higher|lower|better|worse|best|worst|greater|lesser|larger|smaller|bigger|biggest|largest"
# Words that would change a result, and what to type instead. These ask for what a change to the
# dice does, so they are only a comment on dice that have one.
_OF_DICE = {
    rf"(?:take|takes|taking|pick|use|choose) (?:the )?(?:{_BEST}|high|low|top|bottom|one)"
    rf"|(?:{_BEST})(?= (?:of|one|two|three|die|dice|rolls?|results?)\b|\W*$)|^(?:high|low)$"
    r"|discard(?:s|ed|ing)?|elven accuracy|savage attacker": (
        "Write which dice count, such as 2d20kh1 or 2d20kl1"
    ),
    r"reliable talent": "Write the floor, such as d20min10",
    r"gwf|great weapon fighting": "Write which faces are thrown again, such as 2d6ro<3",
}
_OF_ANY_ROLL = {
    r"(?:maximi[sz]|minimi[sz])(?:e[sd]?|ing)|maxed|^(?:max|min|maximum|minimum|average|avg)$"
    r"|tak(?:e|es|ing) (?:ten|twenty)": "Give the number that it comes to",
    r"empower(?:s|ed)?": "Write the sum, such as (3d6)*3/2",
    r"twice|thrice|doubling|tripling|quadrupled?|quartered": "Write the sum, such as (2d6+3)x2",
    r"explod(?:e|es|ing)": "Roll the further dice by themselves",
    _SUBDUING: _NONLETHAL,
    r"dbl|vital strike": "Write the sum, such as (2d6+3)x2",
    # A mistyped edge would roll one die.
    r"(?:dis)?advant(?!ageous)\w*|disadv(?!antageous)\w+|dadv": "Write adv or dis",
}
_CRITICAL = {
    r"crit(?:s|ted|ting|ical(?:s|ly)?)?(?! wounds)": "Write it out, such as 4d6+3 or (2d6+3)x2"
}
# Beside a d20 these say what the roll is for: to resist poison, say.
_OF_AMOUNTS = {
    r"max|maximum|min|minimum|average[sd]?|avg|intensified|overchannel(?:l?ed)?": (
        "Give the number that it comes to"
    ),
    r"merciful|knock[- ]?out|to subdue|nl": _NONLETHAL,
    r"resist(?:s|ed|ant|ance)?|saved|evasion|evaded|uncanny dodge|quarter": (
        "Write the sum, such as (8d6)/2"
    ),
    r"vuln(?:erable|erability)?": "Write the sum, such as (8d6)x2",
    r"immun(?:e|ity)|dr|damage reduction|hardness|reduced": "Give the amount that gets through",
    r"temp|temporary|thp": "Temporary hp are set by editing the character",
    r"(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|ability) (?:damage|dmg|drain)|negative levels?": "Only hp are kept here. Note it on paper",
}


def edges(words: str) -> set[str]:
    """“adv”, “dis”, both or neither, as these words ask."""
    return {"adv" if word[0] in "aA" else "dis" for word in re.findall(_ASKED, words)}


def without_edges(words: str) -> str:
    edge = rf"(?i)(?<!\S)(?:(?:with|at) )?[,.()!]*{EDGE}[,.()!]*(?!\S)"
    return " ".join(re.sub(edge, "", words).split())


def require_no_arithmetic(text: str, start: int, end: int) -> None:
    words = text[start:end]
    slips = [place for place, letter in enumerate(words) if letter.isnumeric()]
    slips += [found.start() for found in re.finditer(_ARITHMETIC, words)]
    if slips:
        place = start + words.rfind(" ", 0, min(slips)) + 1
        raise unreadable(
            text, place, "Write it as notation, such as 4d6dl1+2, or put a # before it."
        )


def require_no_effect(text: str, words: str, pools: Sequence[Pool]) -> None:
    """Refuse words that would change the result, since we would not carry them out."""
    d20 = any(pool.sides == 20 for pool in pools)
    effects = dict(_OF_ANY_ROLL)
    if not any(pool.changes or pool.again for pool in pools):
        effects |= _OF_DICE
    if not (d20 and re.search(r"(?i)\b(?:confirm|threat)", words)):
        effects |= _CRITICAL
    if not d20:
        effects |= _OF_AMOUNTS
    plain = re.sub(_ASKED, "", words).lower().strip(" ,.!()")
    for pattern, advice in effects.items():
        if found := re.search(rf"\b(?:{pattern})\b", plain):
            why = f"“{found[0]}” would change the result, and is not notation"
            raise bad(text, why, f"{advice}. For a mere comment, put a # before it.")


def require_lethal(text: str, label: str) -> None:
    """Any other label only names a part of the roll, but this one would kill."""
    if found := re.search(rf"(?i)\b(?:{_SUBDUING})\b", label):
        raise bad(
            text, f"“{found[0]}” would change the result, and is not notation", f"{_NONLETHAL}."
        )
