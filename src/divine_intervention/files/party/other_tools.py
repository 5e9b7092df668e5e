"""Exports that cannot be imported, known by their shape so that the advice can name the tool."""

from ...rules.refusals import Refusal
from ..foundry.document import Node

_INSTEAD = (
    "Put the party in a spreadsheet with the columns Name, Level, Max HP, Con and God, and import "
    "that, or add each character by hand."
)


def refuse_other_tools(name: str, root: Node) -> None:
    documents = root.documents() if isinstance(root.value, list) else [root]
    if documents and (tool := _tool(documents[0])):
        raise Refusal("bad_file", f"{name} is from {tool}, which cannot be imported. {_INSTEAD}")


def _tool(document: Node) -> str | None:
    if document.has("system", "_stats", "prototypeToken"):
        return None  # Foundry's, even if one of these tools first made it.
    for inner in (document, document["data"], document["character"]):
        if (
            inner.has("baseHitPoints", "removedHitPoints")
            or "dndbeyond" in inner["readonlyUrl"].text
        ):
            return "D&D Beyond"
        if inner.has("attribs") or (
            document.has("schema_version") and inner.has("attributes", "characters", "bio")
        ):
            return "Roll20"
    if document["build"].has("ancestry", "keyability", "class", "abilities"):
        return "Pathbuilder"
    return None
