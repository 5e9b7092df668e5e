"""Artifacts, relics and amulets, and who bears them."""

from msgspec import Struct

from .decision import Decision
from .events import ArtifactGiven
from .names import key, same
from .records import Artifact
from .refusals import Next, Refusal
from .state import Character, State
from .structs import replace


class Marks(Struct, frozen=True):
    """What the GM says that a thing is. None leaves that part as it is."""

    god: str | None = None
    relic: bool | None = None
    amulet: bool | None = None


def borne_by(state: State, bearer: Character) -> list[Artifact]:
    return [artifact for artifact in state.artifacts.values() if artifact.bearer == bearer.id]


def lends_point_to(artifact: Artifact, bearer: Character) -> bool:
    return artifact.lends_point and not artifact.spent and same(artifact.god, bearer.god)


def marked(state: State, name: str, marks: Marks) -> Artifact:
    """The thing of that name, which is new if there is none. A new relic or amulet has no point."""
    artifact = state.artifacts.get(key(name))
    if artifact is None:
        artifact = Artifact(name, None, None, lends_point=not (marks.relic or marks.amulet))
        if artifact.lends_point and not state.options.points:
            raise Refusal(
                "switched_off",
                f"Points are switched off, so “{name}” can only be a relic or an amulet.",
                Next("relic"),
            )
    artifact = replace(
        artifact,
        god=marks.god or artifact.god,
        relic=artifact.relic if marks.relic is None else marks.relic,
        amulet=artifact.amulet if marks.amulet is None else marks.amulet,
    )
    if artifact.god is None and artifact.lends_point:
        raise Refusal(
            "invalid",
            f"There is no artifact called “{name}”. To make it, name its god.",
            Next("god"),
        )
    if artifact.god is None and artifact.relic:
        raise Refusal("invalid", "A relic counts only for its own god. Name the god.", Next("god"))
    return artifact


def bearer_of(state: State, artifact: Artifact) -> Character | None:
    return None if artifact.bearer is None else state.characters[artifact.bearer]


def give(decision: Decision, artifact: Artifact, bearer: Character | None) -> Artifact:
    """Hand it to a bearer, or to nobody. Its one point goes with it, spent or not."""
    holder = bearer or bearer_of(decision.state, artifact)
    given = replace(artifact, bearer=bearer.id if bearer else None)
    usable = bearer is not None and lends_point_to(given, bearer)
    if given != decision.state.artifacts.get(key(given.name)):
        decision.record(ArtifactGiven(holder.who if holder else None, given, usable))
    return given
