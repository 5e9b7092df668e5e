"""A prayer modifier is one row of a table."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_a_new_row_works_at_the_command_line_on_the_page_and_in_the_odds():
    """Commands are made from the table as they are imported, so this needs its own process."""
    plugin = ["-p", "tests.web.with_new_modifiers", "-p", "no:cacheprovider"]
    line = [sys.executable, "-m", "pytest", "-q", *plugin, str(HERE / "with_new_modifiers.py")]
    ran = subprocess.run(line, cwd=HERE.parents[1], capture_output=True, text=True, check=False)
    assert "1 passed" in ran.stdout, ran.stdout + ran.stderr
