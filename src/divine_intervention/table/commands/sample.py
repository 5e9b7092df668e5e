"""The sample campaign, made by playing the two rules' worked examples."""

from ..command import Command, Reply, Scene
from .campaigns import hosts


class Demo(Command, frozen=True):
    """Play the rules' worked examples into a campaign called Sample, and choose it.

    A Sample that is already there is kept as it is.
    """

    about = hosts("demo", "demo")

    def run(self, scene: Scene) -> Reply:
        from .. import sample

        return sample.make(scene.home)
