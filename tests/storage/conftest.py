import shutil
from pathlib import Path

import pytest

from divine_intervention import Campaign
from divine_intervention.storage import disk


@pytest.fixture(autouse=True)
def flushing():
    """Here every write waits for the disk, as it does in play."""


@pytest.fixture
def path(table, divine_home):
    """The file of `test`, in which Rannos has 1 point after 3 actions."""
    table("add Rannos --hp 20", "damage Rannos 5")
    return divine_home / "test.sqlite"


@pytest.fixture
def campaign(path):
    """`test`, held open by a program."""
    with Campaign("test") as campaign:
        campaign.run("status")
        yield campaign


@pytest.fixture
def old(divine, divine_home):
    """A file of format 1 with 51 actions, chosen as `old`."""
    path = divine_home / "old.sqlite"
    shutil.copyfile(Path(__file__).parents[1] / "promises" / "format-1.sqlite", path)
    divine("use old")
    return path


@pytest.fixture
def windows(monkeypatch):
    """Windows' rule: what is open, or holds an open file, is not moved, replaced or deleted."""
    descriptors = Path("/proc/self/fd")
    if not descriptors.is_dir():
        pytest.skip("needs a list of open files")

    def guarded(real):
        def call(*paths, **options):
            held = [each.resolve() for each in descriptors.iterdir()]
            if any(each.is_relative_to(path) for each in held for path in paths):
                raise PermissionError(13, "The file is being used by another process")
            return real(*paths, **options)

        return call

    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.setattr(disk, "PATIENCE", 0.2)
    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
