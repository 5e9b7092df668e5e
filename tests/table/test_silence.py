import pytest

from divine_intervention import Campaign, Refusal


def test_two_players_cannot_take_turns_to_lift_each_others_paper_silence(table):
    table("add Rannos --favor 0", "add Lars --favor 0", "add Mira")
    with Campaign("test") as campaign:

        def ask(who):
            return campaign.run("reroll", player=who, who=who, paper=True).data["answered"]

        assert (ask("Rannos"), ask("Lars")) == (False, False)
        with pytest.raises(Refusal, match="asked in vain"):
            ask("Rannos")
        assert ask("Mira") is True
        assert ask("Rannos") is False


def test_a_new_pantheon_changes_no_word_of_the_log(table, tmp_path):
    table("add Lars --god Peoni", "reroll Lars --paper", "pray Lars --to Peoni")
    before = table("log")["log"]
    (tmp_path / "gods.csv").write_text("God,Target,Conditions,Retribution\nTide,17,14,2\n")
    table(f"pantheon {tmp_path / 'gods.csv'} --replace")
    assert table("log")["log"][:-1] == before
