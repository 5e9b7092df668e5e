"""A whole home that a sync tool rolls back, or that is played on in two places."""

import shutil

import pytest

from divine_intervention import Campaign, Refusal
from divine_intervention.storage.home import Home


@pytest.fixture
def elsewhere(path, divine_home, tmp_path):
    """A copy of the home, made when `test` had 3 actions."""
    return shutil.copytree(divine_home, tmp_path / "elsewhere")


def lay_over(copy, home):
    shutil.copytree(copy, home, dirs_exist_ok=True)


def play_in(home, *notes):
    with Campaign("test", home=home) as campaign:
        for text in notes:
            campaign.run("note", text=text)


def has_note(table, text):
    return text in table.text("log")


def health(table):
    return table("campaigns")["campaigns"][0]["health"]


def look(home):
    store = home.open("test")
    try:
        with store.reading():
            store.recorded()
    finally:
        store.close()


def test_backups_that_hold_more_than_the_file_stop_it_forking(table, elsewhere, divine_home):
    table("note later", "end-encounter")
    lay_over(elsewhere, divine_home)
    for line in ("check", "grant Rannos"):
        refusal = table.refusal(line)
        assert refusal["code"] == "file_changed"
        assert "older copy" in refusal["message"]
        assert "divine recover" in refusal["message"]
    assert health(table) == "older_copy"
    got = table("recover --replace")
    assert (got["actions"], got["lost"], got["rest"]) == (5, None, None)
    assert table("grant Rannos", "check")["actions"] == 6


def test_seats_from_a_rolled_back_home_are_not_given_back(table, path, divine_home, tmp_path):
    table("invite Rannos")
    older = shutil.copytree(divine_home, tmp_path / "older")
    table("end-encounter", "revoke Rannos")
    lay_over(older, divine_home)
    assert table("recover --replace", "seats")["seats"] == []


def test_what_a_running_program_saw_holds_for_every_program(table, elsewhere, divine_home):
    running = Home()
    table("note later")
    look(running)
    for _ in range(2):
        lay_over(elsewhere, divine_home)
        with pytest.raises(Refusal, match="older copy"):
            look(running)
        assert table.refused("grant Rannos") == "file_changed"
    got = table("recover --replace")
    assert (got["actions"], got["lost"], got["rest"]) == (3, 1, None)
    look(running)


@pytest.mark.parametrize(
    "lines",
    [
        ["recover --backup 1 --replace"],
        ["delete test", "new test"],
        ["delete test", "restore {export}"],
        ["new other --game 5e", "delete test", "rename test"],
    ],
)
def test_a_file_that_is_meant_to_be_there_is_no_rollback(table, path, tmp_path, lines):
    running, export = Home(), tmp_path / "test.jsonl"
    table(f"export {export}", "note later", "invite --gm")
    look(running)
    table(*(line.format(export=export) for line in lines))
    look(running)
    table("check")


@pytest.mark.parametrize("there", [["far"], ["far", "farther", "farthest"]])
@pytest.mark.parametrize("copied", ["file", "home"])
def test_two_that_diverged_are_both_recovered_by_name(table, elsewhere, path, there, copied):
    table("note near", "end-encounter")
    play_in(elsewhere, *there)
    if copied == "file":
        shutil.copy(elsewhere / path.name, path)
    else:
        lay_over(elsewhere, path.parent)
    assert "diverged" in table.refusal("grant Rannos")["message"]
    assert health(table) == "diverged"
    assert "in another place" in table("recover --name copy")["warnings"][0]

    assert table("recover test --replace")["rest"] == "test (diverged 1)"
    assert [each["name"] for each in table("campaigns")["gone"]] == ["test (diverged 1)"]
    held = []
    for line in ("use test", 'recover "test (diverged 1)"'):
        actions = table(line, "check")["actions"]
        held.append((has_note(table, "near"), has_note(table, there[-1]), actions))
        table("grant Rannos")
    assert sorted(held) == [(False, True, 3 + len(there)), (True, False, 5)]
    assert table("campaigns")["gone"] == []


def test_a_fork_over_a_running_program_brings_no_revoked_seat_back(table, path, tmp_path):
    running = Home()
    table("invite Rannos")
    elsewhere = shutil.copytree(path.parent, tmp_path / "elsewhere")
    play_in(elsewhere, "far")
    with Campaign("test", home=elsewhere) as there:
        there.run("invite", gm=True)
    table("note near", "revoke Rannos")
    look(running)
    lay_over(elsewhere, path.parent)
    with pytest.raises(Refusal, match="diverged"):
        look(running)
    assert "could not be had" in table("recover --replace")["warnings"][0]
    assert table("seats")["seats"] == []


def test_actions_from_there_and_seats_from_here_are_put_together(table, elsewhere, path):
    table("invite Rannos")
    play_in(elsewhere, "far")
    shutil.copy(elsewhere / path.name, path)
    assert health(table) == "diverged"
    got = table("recover --replace")
    assert (got["actions"], got["seats"], got["rest"]) == (4, 1, None)
