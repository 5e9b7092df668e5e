"""Words that stand where a name would, and are nobody's: titles, totals and remarks."""

import re
from collections.abc import Sequence

from ...rules import names


def _set(text: str) -> set[str]:
    return set(map(names.key, text.split()))


_PARTY = _set(
    "party group team roster players player characters character pcs pc members heroes "
    "adventurers active rank row gruppe groupe grupo personnages personajes charaktere"
)
_FILLER = _set(
    "the our my of and per all a b c s main current front back rear middle first second list "
    "known shared magic other important carried prepared level levels lvl hp hit points ac "
    "size grand sub next to last no number value du de del la"
)
_THINGS = _set(
    "loot treasure inventory items equipment gear spells spellbook npcs monsters enemies "
    "villains foes encounters quests sessions notes companions cohorts hirelings henchmen "
    "followers familiars mounts pets allies retainers sidekicks graveyard bestiary locations "
    "factions weapons potions scrolls supplies beute schätze butin trésor tesoro botín pnj nsc"
)
_GONE = _set("dead deceased fallen retired former inactive departed past old")
_TOTALS = _set(
    "total totals subtotal sum average averages avg mean median apl highest lowest minimum "
    "maximum count summary overall combined xp gold gp funds fund treasury session date "
    "summe gesamt durchschnitt mittelwert somme moyenne totaux suma promedio totale totaal "
    "gemiddelde média razem итого всего"
)
_GM = re.compile(
    r"(the )?(gm|dm|(dungeon|game) ?master|referee|spielleiter(in)?|ma[iî]tre d[ue] jeu)"
    r"( ?[(/].*)?|.*\((gm|dm)\)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"([*#]|//).*|\(.*\)|.*:|[^:]+: .*|(\S+ ){2,}\S+[.!]|(\S+ ){8,}\S+")
# What a column of skills holds: a bonus, a tick, or a word for being trained.
_MARK = re.compile(
    r"[\W_]*(\d.*|[a-z])?[\W_]*|.*[-+−] ?\d+\W*"
    r"|(yes|no|true|false|ja|nein|wahr|falsch|oui|non|vrai|faux|s[ií]|verdadero|vero|falso"
    r"|(not |non-?|half[ -]?)?(prof|proficient|proficiency)|exp|expert|expertise|half|joat"
    r"|(un)?trained|master|legendary|adv|advantage|class skill|cs|ranks?|int|wis)\b[\W\d]*",
    re.IGNORECASE,
)


def _words(text: str) -> list[str]:
    return [names.key(word) for word in re.findall(r"[^\W\d_]+", text[:100])]


def _only(words: list[str], wanted: set[str], allowed: set[str]) -> bool:
    return bool(wanted.intersection(words)) and (wanted | allowed).issuperset(words)


def titles_the_party(text: str) -> bool:
    """`The party`, `Group B`, `Front rank:`."""
    return _only(_words(text), _PARTY, _FILLER)


def titles_something_else(text: str) -> bool:
    """`Loot`, `Orla's spells`, `Treasure from the tomb`, `Retired characters`."""
    words = _words(text)
    if not 0 < len(words) <= 6 or re.search(r": *\S", text):  # `Notes: …` is whole in itself.
        return False
    return (
        words[-1] in _THINGS
        or (words[0] in _THINGS and words[1] in ("from", "in", "of", "for", "found", "met", "and"))
        or _only(words, _THINGS | _GONE, _PARTY | _FILLER)
    )


def is_summary(text: str) -> bool:
    """`Average Party Level` is, and `Total Eclipse` is not."""
    words = _words(re.sub(r"\([^()]*\)", "", text[:100]))
    if len(words) > 1 and _only(words, {"min", "max"}, _PARTY | _FILLER):
        return True
    of_the_party = _only(words, {"party", "group", "players", "pcs", "characters"}, _FILLER)
    return of_the_party or _only(words, _TOTALS, _PARTY | _FILLER | _THINGS | {"min", "max"})


def is_gm(text: str) -> bool:
    return bool(_GM.fullmatch(text[:100]))


def is_remark(text: str) -> bool:
    return bool(_REMARK.fullmatch(text[:400]))


def is_mark(text: str) -> bool:
    return len(text) < 30 and bool(_MARK.fullmatch(text))


def says_not_playing(text: str) -> bool:
    return len(text) < 20 and names.key(text) in ("dead", "deceased", "retired", "inactive")


def says_npc(texts: Sequence[str], under_npc: Sequence[str]) -> bool:
    """By the word in a cell, or by a tick in a column headed NPC."""
    ticked = any(text.lower() in ("yes", "y", "x", "true", "1", "✓", "✔") for text in under_npc)
    return ticked or any(text.lower() == "npc" for text in texts)
