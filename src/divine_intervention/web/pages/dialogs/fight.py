"""Rolls and harm."""

from .request import DialogRequest, Facts, pick


def harm(request: DialogRequest) -> Facts:
    """The roll that caused it, if its button has said."""
    id = request.query.get("roll")
    rolls = request.status.open_rolls
    return {"roll": pick(rolls, lambda roll: str(roll.id) == id) if id else None}
