"""The campaign's gods: listing, making and loading them."""

from ....rules import names
from ....rules.prayers import pantheon
from ....table.commands.gods import Gods, SetGod, SetPantheon
from ....table.views.gods import GodInBrief, GodView, PantheonView, models, rated
from ..part import Dialog, DialogRequest, Facts, Part


def _gods(request: DialogRequest) -> Facts:
    return {"rated": rated(pantheon.of(request.state)).gods}


def _named(request: DialogRequest) -> GodInBrief | None:
    listed = request.read(Gods).data
    assert isinstance(listed, PantheonView)
    typed = request.query.get("name")
    return next((god for god in listed.gods if names.same(god.name, typed)), None)


def _god(request: DialogRequest) -> Facts:
    return {"god": _named(request), "models": models(pantheon.of(request.state))}


def _god_preview(request: DialogRequest) -> Facts:
    """The odds can be tried before the god has a name."""
    query, known = request.query, _named(request)
    numbers = (query.get(each) for each in ("target", "conditions", "retribution"))
    if not (known or query.get("like") or all(numbers)):
        return {"made": None}
    name = query.get("name", "").strip() or "this god"
    made = request.read(SetGod, request.filled(SetGod, {"name": name, "dry_run": True})).data
    return {"made": made, "known": known}


PART = Part(
    "gods",
    dialogs={
        "gods": Dialog(SetGod, _gods, replaces=(Gods,)),
        "god": Dialog(SetGod, _god, replaces=(SetGod,)),
        "god-preview": Dialog(SetGod, _god_preview),
        "pantheon": Dialog(SetPantheon, replaces=(SetPantheon,)),
    },
    replies={GodView: "god", PantheonView: "gods"},
    titles={"god": "Add a god", "gods": "The gods", "pantheon": "Load gods"},
    labels={"toml": "Save as"},
)
