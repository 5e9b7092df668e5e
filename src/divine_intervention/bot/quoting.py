"""Reading the message that a message command was used on.

Discord sends it whole with the command, so this needs no privileged intent.
"""

from collections.abc import Iterator

from .messages import Passage, Payload, Quoted


def quoted(data: Payload) -> Quoted:
    message = data["resolved"]["messages"][data["target_id"]]
    if snapshots := message.get("message_snapshots"):
        # A forwarded roll is the same roll as its original. Discord leaves out who wrote that.
        id = message.get("message_reference", {}).get("message_id", message["id"])
        original = snapshots[0]["message"]
        return Quoted(int(id), None, list(_passages(original, "someone")))
    author = message["author"]
    return Quoted(int(message["id"]), int(author["id"]), list(_passages(message, _name(author))))


def _passages(message: Payload, whose: str) -> Iterator[Passage]:
    # A dice bot replies to the slash command of whoever it rolled for, or mentions them.
    if asker := (message.get("interaction_metadata") or {}).get("user"):
        whose = _name(asker)
    elif mentions := message.get("mentions"):
        whose = _name(mentions[0])
    yield Passage(whose, "", message.get("content") or "")
    for embed in message.get("embeds") or ():
        title, meta = embed.get("title") or "", ""
        yield Passage(whose, title, embed.get("description") or "")
        for field in embed.get("fields") or ():
            # Avrae puts what has no target, such as the DC of the saves below, in this field.
            if field["name"] == "Meta":
                meta = field["value"]
                yield Passage(whose, title, meta)
            else:
                yield Passage(whose, title, field["value"], field["name"], meta)


def _name(user: Payload) -> str:
    return str(user.get("global_name") or user["username"])
