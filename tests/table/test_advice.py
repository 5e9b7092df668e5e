"""The rules name a next step, and only the command line has words for it."""

import ast
import re
from pathlib import Path

from divine_intervention import rules
from divine_intervention.table.text.advice import ADVICE

NODES = [
    node
    for path in Path(rules.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def test_the_rules_hold_none_of_the_command_lines_words():
    texts = [str(node.value) for node in NODES if isinstance(node, ast.Constant)]
    assert [text for text in texts if re.search(r": divine |(^| )--[a-z]", text)] == []


def test_every_step_has_its_words():
    calls = [node for node in NODES if isinstance(node, ast.Call)]
    steps = [call.args[0] for call in calls if getattr(call.func, "id", "") == "Next"]
    named = {step.value for step in steps if isinstance(step, ast.Constant)}
    assert named | {"verdict", "amount", "fate"} == set(ADVICE)


def test_advice_names_whom_it_is_about(table):
    table('add "Sir Kay" --hp 5', "slay Kay")
    assert table.refusal("heal Kay 1")["message"].endswith('divine revive "Sir Kay"')
