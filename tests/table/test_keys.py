"""One key, one request."""

import pytest

from divine_intervention import Campaign, Refusal


@pytest.fixture
def campaign():
    with Campaign.create("test") as campaign:
        campaign.run("add", who="Ann", hp=20)
        yield campaign


def code_of(campaign, command, **arguments):
    with pytest.raises(Refusal) as refused:
        campaign.run(command, **arguments)
    return refused.value.code


def test_the_same_request_may_be_spelt_another_way(campaign):
    first = campaign.run("roll", key="k", who="Ann", expression="d20", dice=[7], secret=False)
    assert campaign.run("roll", key="k", dice="7", expression="d20", who="Ann") == first
    assert code_of(campaign, "roll", key="k", who="Ann", expression="d20") == "key_reused"


def test_a_file_is_part_of_the_request(campaign):
    def party(name):
        return [("party.csv", f"Name,Level\n{name},2\n".encode())]

    for _ in range(2):
        assert campaign.run("import", key="k", files=party("Bob")).data["added"] == ["Bob"]
    assert code_of(campaign, "import", key="k", files=party("Cy")) == "key_reused"


def test_text_that_cannot_be_stored_is_refused_as_it_is_without_a_key(campaign):
    asked = {"who": "Ann", "expression": "d20+\ud800"}
    assert code_of(campaign, "roll", key="k", **asked) == code_of(campaign, "roll", **asked)


def test_a_question_is_answered_once_under_its_own_key(campaign):
    campaign.run("damage", who="Ann", expression=3)
    spend = {"key": "k", "who": "Ann", "paper": True}
    assert code_of(campaign, "reroll", **spend) == "ambiguous_harm"
    assert campaign.run("reroll", **spend, harmed="nobody").data["answered"]
    assert code_of(campaign, "reroll", **spend, harmed="Ann") == "key_reused"


def test_a_preview_uses_no_key_up(campaign):
    campaign.run("undo", key="k", dry_run=True)
    campaign.run("undo", key="k")
    assert campaign.run("status").data["characters"] == []


def test_a_links_token_is_given_again_but_never_written_down(campaign, divine_home):
    token = campaign.run("invite", key="k", gm=True).data["token"]
    assert campaign.run("invite", key="k", gm=True).data["token"] == token
    assert not any(token.encode() in file.read_bytes() for file in divine_home.rglob("*.sqlite"))
    with Campaign("test") as restarted:
        assert "cannot be shown again" in restarted.run("invite", key="k", gm=True).text
        assert len(restarted.run("seats").data["seats"]) == 1


def test_the_repeat_of_an_undone_spend_is_not_told_as_standing(campaign):
    spend = {"player": "Ann", "key": "k", "who": "Ann", "paper": True}
    campaign.run("reroll", **spend)
    campaign.run("undo")
    again = campaign.run("reroll", **spend)
    assert "since undone" in again.text and not again.public_text


def test_a_refused_request_can_be_tried_again_under_its_key(campaign):
    assert code_of(campaign, "grant", key="k", who="Bob") == "unknown_character"
    campaign.run("add", who="Bob")
    for _ in range(2):
        campaign.run("grant", key="k", who="Bob")
    assert campaign.run("status").data["characters"][1]["points"] == 2
