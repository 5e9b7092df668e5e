"""Ending an encounter, and paying its XP then or later."""

from ....rules import stamps
from ....table.commands.encounters import Award, EndEncounter
from ....table.views import party
from .request import DialogRequest, Facts, pick


def ending(request: DialogRequest) -> Facts:
    """The form, once the GM has answered every question about the fight."""
    if request.status.questions:
        return {"encounter": None}
    # Taken first, so that if the encounter ends meanwhile the form is stale.
    seen = stamps.of_encounter(request.state)
    return {
        "encounter": request.read(EndEncounter, {"dry_run": True}).data.encounter,
        "stamp": seen,
    }


def xp_preview(request: DialogRequest) -> Facts:
    if request.status.questions:
        return {"encounter": None}
    ended = request.read(EndEncounter, request.filled(EndEncounter, {"dry_run": True}))
    return {"encounter": ended.data.encounter, "warnings": ended.warnings}


def award(request: DialogRequest) -> Facts:
    """One encounter's form or, with none named, the list of all that wait."""
    state, id = request.state, request.query.get("encounter")
    waiting = [party.encounter(state, unpaid) for unpaid in state.unpaid.values()]
    encounter = pick(waiting, lambda unpaid: str(unpaid.id) == id) if id else None
    return {"waiting": waiting, "encounter": encounter}


def award_preview(request: DialogRequest) -> Facts:
    given = request.filled(Award, {"dry_run": True})
    if "encounter" in given and not {"xp", "each", "share"} & given.keys():
        return award(request)
    return {"encounter": request.read(Award, given).data.encounter}
