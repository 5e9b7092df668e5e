"""Characters, settings and files."""

from ....rules import names
from ....table.commands.exports import Export
from ....table.commands.importing import Import, ImportView
from ....table.commands.party import Add, Edit, Retire
from ....table.commands.setup import Set
from ....table.views.gm_offers import for_character
from ....table.views.status import StatusView
from ..part import Dialog, DialogRequest, Facts, Part, pick


def _character(request: DialogRequest) -> Facts:
    typed = request.query.get("who")
    who = pick(request.status.characters, lambda character: names.same(character.name, typed))
    state = request.state
    return {"who": who, "choices": list(for_character(state, state.character(who.name)))}


def _retire(request: DialogRequest) -> Facts:
    everyone = request.state.characters.values()
    return {"retired": [character.name for character in everyone if character.retired]}


PART = Part(
    "party",
    dialogs={
        "add": Dialog(Add, replaces=(Add,)),
        "character": Dialog(Edit, _character),
        "edit": Dialog(Edit, replaces=(Edit,)),
        "import": Dialog(Import, replaces=(Import,)),
        "retire": Dialog(Retire, _retire, replaces=(Retire,)),
        "settings": Dialog(Set, replaces=(Set,)),
        "files": Dialog(Export),
    },
    replies={StatusView: "status", ImportView: "imported"},
)
