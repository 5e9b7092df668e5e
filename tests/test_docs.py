"""The manual says what the product does."""

import doctest
import re
from pathlib import Path

import pytest

from divine_intervention.cli.words import split
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("file", reference.PAGES)
def test_generated_pages_are_current(file):
    assert (ROOT / "docs" / file).read_text("utf-8") == reference.PAGES[file](), "run: make docs"


@pytest.mark.parametrize("page", ["docs/command-line.md", "docs/rules.md"])
def test_the_examples_play_as_printed(divine, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    examples = "".join(blocks).split("$ divine ")[1:]
    assert examples
    for example in examples:
        line, *shown = example.splitlines()
        status, printed = divine._play(split(line))
        assert status == 0, printed
        assert [each for each in shown if each not in printed] == [], printed


def test_the_python_examples_run():
    results = doctest.testfile(str(ROOT / "docs" / "scripting.md"), False, encoding="utf-8")
    assert (results.failed, results.attempted > 10) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
