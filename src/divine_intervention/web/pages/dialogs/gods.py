"""The campaign's gods: listing, making and loading them."""

from ....rules import names
from ....rules.gods import God
from ....rules.prayers import domains, own_gods, pantheon
from ....table.commands.gods import SetGod
from ....table.commands.odds import OddsGods
from ....table.views.gods import rated
from .request import DialogRequest, Facts

_NUMBERS = ("target", "conditions", "retribution")


def every_god(request: DialogRequest) -> Facts:
    return {"rated": rated(pantheon.of(request.state))}


def chart(request: DialogRequest) -> Facts:
    return {"ranked": request.read(OddsGods, request.filled(OddsGods, {})).data.gods}


def _named(request: DialogRequest) -> God | None:
    gods, typed = pantheon.of(request.state).gods, request.query.get("name")
    return next((god for god in gods if names.same(god.name, typed)), None)


def god_form(request: DialogRequest) -> Facts:
    """Each choice of Like comes with what it would put in the other boxes."""
    gods, god = pantheon.of(request.state), _named(request)
    now = god or God("", 0, 0, 0)

    def boxes(like: str) -> dict[str, object]:
        made = own_gods.like(gods, now, like) if like else now
        return {box: getattr(made, box) for box in (*_NUMBERS, "concerns", "morals")}

    return {
        "god": god,
        "opposed": gods.named_opponents(now),
        "as_they_are": boxes(""),
        "domains": {name: boxes(name) for name in domains.NAMES if not gods.exactly(name)},
        "others": {other.name: boxes(other.name) for other in gods.in_order() if other != god},
    }


def god_preview(request: DialogRequest) -> Facts:
    """The odds can be tried before the god has a name."""
    query, known = request.query, _named(request)
    if not (known or query.get("like") or all(query.get(number) for number in _NUMBERS)):
        return {"made": None}
    name = query.get("name", "").strip() or "this god"
    made = request.read(SetGod, request.filled(SetGod, {"name": name, "dry_run": True})).data
    return {"made": made, "known": known}
