"""Changing a character, and retiring one."""

from ....rules import names
from ....table.views.gm_offers import for_character
from .request import DialogRequest, Facts, pick


def character_form(request: DialogRequest) -> Facts:
    typed = request.query.get("who")
    who = pick(request.status.characters, lambda character: names.same(character.name, typed))
    state = request.state
    return {"who": who, "choices": list(for_character(state, state.character(who.name)))}


def retiring(request: DialogRequest) -> Facts:
    everyone = request.state.characters.values()
    return {"retired": [character.name for character in everyone if character.retired]}
