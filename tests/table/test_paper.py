"""What is taken on trust from paper, and what is not."""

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


def refusal_of(player, command, **arguments):
    with Campaign("test") as campaign, pytest.raises(Refusal) as refused:
        campaign.run(command, player=player, who=player, **arguments)
    return refused.value.code


def test_a_player_cannot_declare_another_tracked_character_dying(table):
    table("add Lars --favor 0", "add Mira --hp 30", "set allies on")
    assert refusal_of("Lars", "stabilize", patient="Mira", at=-9) == "forbidden"


def test_lower_hp_are_no_dying_check_where_hp_are_tracked(table):
    table("add Lars --hp 10 --favor 0", "damage Lars 11", "stabilize Lars")
    assert refusal_of("Lars", "stabilize", at=-2) == "already_asked"


def test_a_player_cannot_reopen_a_closed_roll_as_a_paper_one(table):
    table("add Lars --hp 10", "roll Ogre d20 --kind attack --target Lars", "damage Lars 30")
    table("roll Ogre d20")
    assert refusal_of("Lars", "reroll", paper=True, harmed="Lars") == "stale_roll"


def test_one_who_bled_to_death_was_not_just_killed_by_a_paper_roll(table):
    table("add Lars --hp 10", "damage Lars 19", "edit Lars --points 0", "bleed Lars --dice 50")
    table("grant Lars")
    assert table.refused("reroll Lars --paper --harmed Lars") == "dead"


def test_getting_an_untracked_character_up_does_not_start_tracking(table):
    table("add Lars", "stabilize Lars --at -4", "edit Lars --hp 1")
    assert table.sheet("Lars", "state", "hp", "max_hp") == ("well", None, None)


def test_a_target_without_a_kind_warns_that_no_damage_will_hang(table):
    table("add Lars")
    assert "attack" in table("roll Ogre d20 --target Lars")["warnings"][0]
    assert "warnings" not in table("roll Ogre d20 --target Lars --kind attack")


def test_players_are_not_told_that_a_secret_roll_did_the_killing(table):
    table("add Lars --hp 5", "roll Spy d20 --kind attack --target Lars --secret", "damage Lars 20")
    assert [len(table(line)["prompts"]) for line in ("status", "status --as Lars")] == [1, 0]


def test_no_button_wastes_a_last_chance_or_reaches_back_past_a_dying_check(table):
    def kinds(who):
        return [offer["kind"] for offer in table(f"status --as {who}")["offers"]]

    table("add Lars --hp 10", "add Mira", "damage Lars 19")
    assert kinds("Mira") == ["paper_harm"]
    table("bleed Lars --dice 50")
    assert (kinds("Lars"), kinds("Mira")) == (["stabilize"], ["paper"])


def test_the_end_of_an_encounter_is_told_before_hp_go_back_on_paper(table):
    table("add Tess", "stabilize Tess --at -3")
    told = [line["text"] for line in table("end-encounter")["lines"]]
    assert told[0] == "Encounter 1 is over." and "hp are back on paper" in told


def test_a_refusal_writes_a_minus_as_the_rest_does(table):
    table("add Tess")
    assert "At −12 hp" in table.refusal("stabilize Tess --at -12")["message"]
