"""Rolls made elsewhere. Each tool's lines are in the shapes that it prints."""

import pytest

from divine_intervention import Refusal
from divine_intervention.rules import notation, pasted

SAID = [
    ("7", "d20", [7], 7),
    ("7+4", "d20+4", [7], 11),
    (" 7 + 4 [dex] − 1 = 10\n", "d20+4-1", [7], 10),
    ("nat 1 + -3", "d20-3", [1], -2),
    ("12 (7+5)", "d20+5", [7], 12),
    ("7 plus 5 minus 1", "d20+5-1", [7], 11),
    ("DEX save DC 15: 7+4", "d20+4", [7], 11),
]
AVRAE = [
    ("2d20kh1 (~~4~~, 13) + 7 = `20`", "2d20kh1+7", [4, 13], 20),
    ("1d20 (10) + 5 [+1 axe (x)] + 1d4 (**1**) [bless] = `16`", "d20+5+d4", [10, 1], 16),
    ("1d20mi10 (16) + -1 = `15`", "d20mi10-1", [16], 15),
    ("1d20mi20 (**3 -> 20**) = `20`", "d20mi20", [3], 20),
    ("1d20rr<15 (**~~1~~**, 16) = `16`", "d20", [16], 16),
    ("2d20ro<10kh1 (~~8, 18~~, 19) + 3 = `22`", "2d20kh1+3", [18, 19], 22),
    ("2d20ro<12mi15kl1 (~~8, 18~~, ~~7~~, 16) = `16`", "2d20mi15kl1", [18, 16], 16),
    ("1d20 (13) + 1d4e4 (**4!**, **4!**, **4!**, 2) = `27`", "d20+4d4", [13, 4, 4, 4, 2], 27),
    ("<@12>  :game_die:\n**Result**: 1d20 (**20**) + 5\n**Total**: 25", "d20+5", [20], 25),
    ("I swing (1d20 (7) + 5 = `12`) at it", "d20+5", [7], 12),
    ("I am rolling 1d20 (7) + 5 = `12`", "d20+5", [7], 12),
    ("I am rolling (1d20 (7) + 5 = `12`)", "d20+5", [7], 12),
    ("*I attack* (1d20 (7) + 5 = `12`)", "d20+5", [7], 12),
    ("...strike 2 - (1d20 (7) + 5 = `12`) - and run...", "d20+5", [7], 12),
    ("rolling a d20 now(2d20kl1 (4, ~~13~~) = `4`)", "2d20kl1", [4, 13], 4),
    ("(1d20 (3) + 2) * 2 = `10`", "(d20+2)*2", [3], 10),
]
ROLL20 = [
    ("rolling 1d20+5 ( 17 )+5 = 22", "d20+5", [17], 22),
    ("Mira:rolling 2d20k1 + 5 vs AC 15\n(\n4\n+\n17\n)+5\n=\n22", "2d20kh1+5", [4, 17], 22),
    ("rolling d20ro<2+d4[bless] (2+9)+(3) = 12", "d20+d4", [9, 3], 12),
    ("Rolling 1d20cs>19 + 3[STR] = (17)+3", "d20+3", [17], 20),
]
RPG_DICE_ROLLER = [
    ("1d20+1d4+3: [15]+[3]+3 = 21", "d20+d4+3", [15, 3], 21),
    ("2d20d1: [7, 6d] = 7", "2d20dl1", [7, 6], 7),
    ("1d20min15-1: [15^]-1 = 14", "d20mi15-1", [15], 14),
    ("1d20cs>10cf<10+d%: [17**]+[52] = 69", "d20+d100", [17, 52], 69),
    ("3+2d20r<5kl1-2d6ro<3 + 5: 3+[7, 14d]-[1ro, 6]+5 = 8", "3+2d20kl1-2d6+5", [7, 14, 1, 6], 8),
]
ROLLEM = [
    ("` 12 ` ⟵ [7]1d20 + 5", "d20+5", [7], 12),
    ("'stealth', ` 23 ` ⟵ [16, ~~15~~] 2d20kh1 + 7", "2d20kh1+7", [16, 15], 23),
    ("[**20**]1d20c19 - [**4**, 1]1d4! + -1", "d20-2d4-1", [20, 4, 1], 14),
    ("@Ann, ` -2 ` ⟵ ( [**1**] 1d20 - 2 ) \\* 2", "(d20-2)*2", [1], -2),
]
DICE_MAIDEN = [
    ("🎲 **Ann** Request: `1d20+5` Roll: `[7]` = **12** Reason: `stealth`", "d20+5", [7], 12),
    ("🎲 **Ann** Request: `+d20 + 2` Roll: `[16, 3]` ~~[3]~~ = **18**", "2d20kh1+2", [16, 3], 18),
    ("🎲 **A 2** Request: `-d20` Roll: `[3, 16]` ~~[16]~~ = **3**", "2d20kl1", [3, 16], 3),
    (
        "Request: `2d20 k1 + 5 - 1d4` **hide**: Roll: `[9, 3]` - `[2]` ~~[3]~~ = **12**",
        "2d20kh1+5-d4",
        [9, 3, 2],
        12,
    ),
    ("🎲 **Ann** Request: `save +2` Roll: `[7]` = **9**", "d20+2", [7], 9),
    ("Ann Request: `[1d20+5]` Roll: `[7]` Result: `12`", "d20+5", [7], 12),
]
NO_FACE = [
    ("1d20+5 = 12", "d20+5", [7], 12),
    ("Stealth: 3 + d20 - 1 = 22", "3+d20-1", [20], 22),
    ("🎲 **Ann** Request: `s 1d20 - 2` = **-1**", "d20-2", [1], -1),
]
EVERY = SAID + AVRAE + ROLL20 + RPG_DICE_ROLLER + ROLLEM + DICE_MAIDEN + NO_FACE


def copies(text):
    """Raw, and as copied from the screen, each also pasted into a box of one line."""
    shown = text.replace("**", "").replace("~~", "").replace("`", "")
    return [text, shown, text.replace("\n", " "), shown.replace("\n", " ")]


@pytest.mark.parametrize(("text", "dice", "faces", "total"), EVERY)
def test_what_is_read(text, dice, faces, total):
    for copy in [*copies(text), pasted.read(text).text]:
        roll = pasted.read(copy)
        assert roll.expression == notation.stored(dice)
        assert ([die.face for die in roll.dice], roll.total) == (faces, total)


def test_the_short_text_is_what_the_table_would_say():
    assert pasted.read("**To Hit**: 1d20ro1 (~~1~~, 7) + 4 [str] = `11`").text == "Attack: 7+4"
    assert pasted.read("2d20kh1 (~~4~~, 13) + 7 = `20`").text == "2d20kh1(4,13)+7"


@pytest.mark.parametrize(
    ("text", "label", "kind"),
    [
        ("Mira attacks with a Bow!\n**To Hit (AC 15)**: {}", "To Hit (AC 15)", "attack"),
        ("**Damage**: 1d20 (3) [fire] = `3`\n**To Hit**: {}", "To Hit", "attack"),
        ("**DC**: 14\n**DEX Save**: {}; Failure!\n**Damage**: 1d20 (3) = `3`", "DEX Save", "save"),
        ("Mira makes an Arcana check!\n{}", "Arcana check", "check"),
        ("Mira makes a Wisdom Save!\nSave 2\n{}", "Save 2", "save"),
        ("**save against damage**: {}", "save against damage", "save"),
        ("**sneaking**: {}", "sneaking", None),
        ("**Result**: {}", "", None),
        ("I attack, and then (Dexterity Save: {})", "Dexterity Save", "save"),
        ("'dex save', ` 12 ` ⟵ [7] 1d20 + 5\n'damage', ` 3 ` ⟵ [3] 1d20", "dex save", "save"),
        ("Request: `1d20+5` Roll: `[7]` = **12** Reason: `to hit`", "to hit", "attack"),
        ("Request: `attack +5` Roll: `[7]` = **12** Reason: `axe`", "axe", "attack"),
    ],
)
def test_a_heading_gives_the_label_and_kind_and_damage_is_passed_over(text, label, kind):
    for copy in copies(text.format("1d20 (7) + 5 = `12`")):
        roll = pasted.read(copy)
        assert (roll.label, roll.kind, roll.total) == (label, kind, 12)


@pytest.mark.parametrize(
    ("text", "vs"),
    [
        ("**To Hit (AC 15)**: {}", 15),
        ("**DC**: 14\n**DEX Save**: {}; Failure!", 14),
        ("Mira makes an Arcana check!\n**DC 18**\n{}", 18),
        ("**DC**: 14\n**To Hit**: {}", None),
        ("**DC**: 14\n**DC**: 11\n**DEX Save**: {}", None),
        ("**DEX Save**: {}", None),
        ("**DC 9**\n{}", 9),
        ("Reflex save: {} vs DC 14", 14),
        ("**To Hit**: {}\n**DC**: 14", None),
        ("Save DC 12: 7+5", 12),
        ("Request: `1d20` Roll: `[7]` = **7** Reason: `con save dc 10`", 10),
    ],
)
def test_the_ac_or_dc_is_taken_where_it_is_plain(text, vs):
    for copy in copies(text.format("1d20 (7) + 5 = `12`")):
        roll = pasted.read(copy)
        again = pasted.read(roll.text)
        assert (roll.vs, again.vs, again.kind) == (vs, vs, roll.kind)


def refusal(text):
    with pytest.raises(Refusal) as caught:
        pasted.read(text)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "Rolling 2 iterations...\n1d20 (7) + 5 = `12`\n1d20 (3) + 5 = `8`\n20 total.",
        "` 12 ` ⟵ [7] 1d20 + 5\n` 8 ` ⟵ [3] 1d20 + 5",
        "Request: `2 d20+5`\n**Set 1**: Roll: `[7]` = **12**\n**Set 2**: Roll: `[3]` = **8**",
    ],
)
def test_several_rolls_are_found_in_order_and_none_is_chosen(text):
    for copy in copies(text):
        assert [roll.text for roll in pasted.find(copy)] == ["7+5", "3+5"]
        assert refusal(copy).code == "ambiguous_roll"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no d20"),
        ("d20+5", "no d20"),
        ("7+d4", "no d20"),
        ("2d6 (3, 4) + 1 = 8", "no d20"),
        ("**To Hit**: 1d20... = `17`", "no d20"),
        ("25+3", "has no 25"),
        ("0", "has no 0"),
        ("1d20 (7) + 1d4 (5) = 12", "has no 5"),
        ("7+4 = 12", "make 11"),
        ("1d20 (7) + 5 = 13", "make 12"),
        ("1d20+5: [7]+5 = 13", "make 12"),
        ("rolling 1d20+5 (7)+5 = 13", "make 12"),
        ("1d20 (7) = 7\n1d20 (3) = 4", "make 3"),
        ("1d20+5: [7]+4 = 11", "no total"),
        ("rolling 1d20+5 (7)+4 = 12", "no total"),
        ("` 13 ` ⟵ [7]1d20 + 5", "make 12"),
        ("` 18 ` ⟵ [18]1d20 + [-, +]2dF", "goes on"),
        ("Request: `1d20+5` Roll: `[7]` = **13**", "make 12"),
        ("Request: `+d20` Roll: `[7]` = **7**", "faces shown"),
        ("13 (7+5)", "make 12"),
        ("To Hit: 17", "no d20"),
        ("Damage: 7+3", "no d20"),
        ("1d20+5 = 26", "no one face"),
        ("1d20mi10+5 = 15", "no one face"),
        ("1d20+1d4+5 = 12", "several dice"),
        ("2d20kh1+5 = 12", "several dice"),
        ("With advantage: 1d20+5 = 12", "both dice"),
        ("Str + 1d20+5 = 12", "comes before"),
        ("1d20 (7) + 1d4 = 9", "no face"),
        ("2d20kh1 (7) = 7", "faces shown"),
        ("1d20 (7, 8) = 8", "faces shown"),
        ("1d20 (7) + 5 + 1d...\n**Total**: 12", "no total"),
        ("(1d20 (7), ~~1d20 (3)~~)kh1 = `7`", "no total"),
        ("1d20 (7) + 5 = 12 + 2", "goes on"),
        ("(1d20 (3) + 2) / 2 = `2`", "whole numbers"),
        ("2d20k1 (**1**, ~~5~~) = `1`", "make 5"),
        ("1d20e20 (**20!**, 2) = `22`", "not understood"),
        ("1d20>10: [17*] = 1", "not understood"),
    ],
)
def test_what_is_refused_and_why(text, why):
    refused = refusal(text)
    assert refused.code == "bad_expression"
    assert why in refused.reason


@pytest.mark.parametrize("dice", ["d20", "d20ma1", "d20kh1"])
def test_a_count_of_dice_past_any_machine_word(dice):
    assert refusal(f"{'4' * 30}{dice} + 5 = 12").code == "too_large"


def test_the_limit():
    longest = "1d20 (7) = 7".ljust(pasted.MOST_CHARACTERS, "\n")
    assert pasted.read(longest).total == 7
    assert refusal(longest + " ").code == "too_large"


@pytest.mark.parametrize("line", ["--d20+5 = 6", "(--d20)+5 = 6"])
def test_a_roll_that_opens_with_two_signs_reads_back(line):
    roll = pasted.read(line)
    assert (roll.total, pasted.read(roll.text)) == (6, roll)
