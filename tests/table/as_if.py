"""The host games' dying rules written a second time, sharing nothing with the product's."""


class Body:
    """A character who always has a point, so that a failed last check is a last chance."""

    def __init__(self, rules, max_hp, con):
        self.rules, self.max_hp, self.con = rules, max_hp, con
        self.floor = {"3.5": -10, "pf1": -con, "5e": 0}[rules]
        self.hp = max_hp
        self.become("well")

    def become(self, state):
        self.state, self.saves, self.fails = state, 0, 0

    def shown(self):
        counting = self.rules == "5e" and self.state in ("dying", "last_chance")
        tally = {"successes": self.saves, "failures": min(self.fails, 3)} if counting else None
        return self.hp, self.state, tally

    def die(self):
        self.hp, self.state = min(self.hp, self.floor), "dead"

    def hurt(self, amount, critical=False):
        if not amount:
            return
        doomed, was_down = self.state in ("last_chance", "dead"), self.hp == 0
        self.hp -= amount
        if self.rules == "5e":
            self.fails += was_down * (1 + critical)
            doomed = doomed or self.fails >= 3 or -self.hp >= self.max_hp
            self.hp = max(self.hp, 0)
            self.state = "well" if self.hp else "dying"
        else:
            doomed = doomed or self.hp <= self.floor
            self.state = "well" if self.hp > 0 else "dying" if self.hp else "disabled"
        if doomed:
            self.state = "dead"

    def heal(self, amount):
        if self.state not in ("last_chance", "dead"):
            self.hp = min(self.hp + amount, self.max_hp)
            self.become("well" if self.hp > 0 else "stable" if self.hp else "disabled")

    def aid(self):
        if self.state == "dying":
            self.become("stable")

    def stabilize(self):
        if self.state in ("dying", "last_chance"):
            self.become("stable")

    def revive(self, hp):
        if self.state == "dead":
            self.hp = min(hp, self.max_hp)
            self.become("well")

    def check(self, face):
        if self.state == "last_chance":
            self.die()
        elif self.state == "dying" and self.rules == "5e":
            self.death_save(face)
        elif self.state == "dying":
            pathfinder = face == 20 or face + self.con // 2 - 5 + self.hp >= 10
            if pathfinder if self.rules == "pf1" else face <= 10:
                self.state = "stable"
            elif self.hp - 1 == self.floor:
                self.state = "last_chance"
            else:
                self.hp -= 1

    def death_save(self, face):
        self.saves += face >= 10
        self.fails += (face < 10) + (face == 1)
        if face == 20:
            self.heal(1)
        elif self.saves == 3:
            self.become("stable")
        elif self.fails >= 3:
            self.state = "last_chance"
