"""A host game that no release has, to prove that one module is all that a game takes.

The dying count up to 4. Their check is against 10 plus that count, and moves it down or up.
"""

from divine_intervention.rules.games.base import Game, Tally
from divine_intervention.rules.structs import replace


class Fourth(Game):
    name = "fourth"
    title = "The Fourth Game"
    check_die = 20
    first_dying_hp = 0
    tally = Tally(successes=0, failures=4)

    def death_hp(self, vitals):
        return 0

    def at(self, vitals, hp):
        if hp > 0:
            return replace(vitals, hp=hp, state="well", failures=0)
        return replace(vitals, hp=0, state="dying", failures=1)

    def check_target(self, vitals):
        return 10 + vitals.failures

    def check(self, vitals, face):
        count = vitals.failures + (-1 if face >= self.check_target(vitals) else 1)
        state = {0: "stable", 4: "last_chance"}.get(count, "dying")
        return replace(vitals, failures=count, state=state)
