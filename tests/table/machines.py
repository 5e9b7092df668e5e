"""What the state machines share. For a long search, add --hypothesis-profile long to pytest."""

from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from tests.table.playing import Game

PCS = ["Ysa", "Bram"]
PC = st.sampled_from(PCS)
ANYONE = st.sampled_from([*PCS, *PCS, "Col", "Monk"])
D20 = st.sampled_from([1, 2, 9, 10, 19, 20])
AMOUNT = st.sampled_from([0, 1, 3, 8, 9, 15, 17, 30])
COIN = st.booleans()
SMALL = st.integers(1, 3)


def maybe(strategy):
    return st.none() | strategy


def command(name, /, **arguments):
    drawn = {k: v if isinstance(v, st.SearchStrategy) else st.just(v) for k, v in arguments.items()}
    return st.tuples(st.just(name), st.fixed_dictionaries(drawn))


class Playing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.opened = ExitStack()

    def open(self, **how):
        folder = self.opened.enter_context(TemporaryDirectory())
        return self.opened.enter_context(closing(Game(folder, **how)))

    def teardown(self):
        self.opened.close()


def search(machine, rules, share):
    """Play for this share of the profile's examples."""
    examples = int(settings().max_examples * share)
    run_state_machine_as_test(
        lambda: machine(rules), settings=settings(max_examples=examples, stateful_step_count=30)
    )
