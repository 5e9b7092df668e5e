"""The campaign's gods: listing, making and loading them."""

from ....rules import names
from ....table.commands.choices import GodModels, RateGods
from ....table.commands.gods import Gods, SetGod, SetPantheon
from ....table.views.gods import GodInBrief, GodView, PantheonView
from ..part import Dialog, DialogRequest, Facts, Part


def _gods(request: DialogRequest) -> Facts:
    return {"rated": request.read(RateGods()).data.gods}


def _named(request: DialogRequest) -> GodInBrief | None:
    pantheon = request.read(Gods()).data
    assert isinstance(pantheon, PantheonView)
    typed = request.query.get("name")
    return next((god for god in pantheon.gods if names.same(god.name, typed)), None)


def _god(request: DialogRequest) -> Facts:
    return {"god": _named(request), "models": request.read(GodModels()).data}


def _god_preview(request: DialogRequest) -> Facts:
    """The odds can be tried before the god has a name."""
    query, known = request.query, _named(request)
    numbers = (query.get(each) for each in ("target", "conditions", "retribution"))
    if not (known or query.get("like") or all(numbers)):
        return {"made": None}
    name = query.get("name", "").strip() or "this god"
    made = request.read(request.filled(SetGod, {"name": name, "dry_run": True})).data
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
