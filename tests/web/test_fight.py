"""What the fight's part of each page draws."""

import html
import re

import pytest

PAGE = "/table/test"


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def press(caller, text):
    """Press the page's first button that sends a command and starts with this text."""
    page = caller.get(PAGE).text
    path = re.search(f'formaction="([^"]+)"[^>]*>(<b>)?{text}', page)[1]
    return caller.post(html.unescape(path)).raise_for_status()


@pytest.mark.parametrize(
    ("game", "first", "harm", "face", "answer", "hp"),
    [
        ("3.5", "Ann d20 --kind save --vs 15 --dice 4", "28", 19, "14 damage", 26),
        ("3.5", "Ann d20 --kind save --vs 15 --dice 19", "14", 4, "28 damage", 12),
        ("3.5", "Orc d20 --kind attack --vs 15 --dice 19", "60", 4, None, 40),
        ("3.5", "Orc d20 --kind attack --vs 9 --dice 19", "20 --critical", 4, "10 damage", 30),
        ("5e", "Orc d20 --kind attack --vs 9 --dice 20", "20", 12, "10 damage", 30),
    ],
)
def test_harm_ends_right_by_the_first_button(site, divine, game, first, harm, face, answer, hp):
    divine(f"new test --game {game}", "add Ann --hp 40", f"roll {first}", f"damage Ann {harm}")
    divine(f"reroll Ann --dice {face}")
    gm = site.seat()
    if answer:
        assert re.search(f'class=" first"[^>]*>{answer}<', gm.get(PAGE).text)
        press(gm, answer)
    assert divine.sheet("Ann", "hp") == hp
    assert 'class="prompt' not in gm.get(PAGE).text


def test_a_preview_spends_nothing_and_says_what_it_cannot_read(lars, party):
    before = party("log")
    preview = f"{PAGE}/dialog/spend-preview"
    seen = words(lars.get(preview, params={"was": "7+4", "why": "Reflex", "dice": "x"}).text)
    assert "Reflex d20+4 11" in seen and "1 point and this encounter’s XP" in seen
    assert "make 11, not 12" in lars.get(preview, params={"was": "7+4=12"}).text
    assert party("log") == before


def test_a_roll_is_picked_from_those_in_a_text(lars):
    was = "**To Hit**: 1d20 (13) + 7 = `20`\n**DEX Save**: 1d20 (6) + 2 = `8`"
    assert lars.do("reroll", who="Lars", was=was, pick=3).json()["error"]["code"] == "invalid"
    roll = lars.do("reroll", who="Lars", was=was, pick=2, dice=[10]).json()["roll"]
    assert (roll["title"], roll["total"]) == ("DEX Save", 12)


def test_a_player_is_told_that_a_reroll_awaits_its_verdict(lars, party):
    party("damage Rannos 40", "reroll Rannos --paper --harmed Rannos")
    page = words(lars.get(PAGE).text.partition('id="live-log"')[0])
    assert "waits for the GM’s verdict" in page
    assert "Rannos undecided" in page and not re.search("dead|/20 hp", page)


def test_a_friends_paper_roll_is_not_what_a_spend_opens_on(lars, party):
    party("set allies on", "reroll Rannos --was 7+4")
    dialog = lars.get(f"{PAGE}/dialog/spend").text
    assert "paper=True" in re.search(r'action="([^"]+)"', dialog)[1]
    assert 'class="big spend"' not in lars.get(PAGE).text


def test_stabilising_on_paper_is_once_for_each_fall(site, divine):
    divine("new test --game 5e", "add Mira", "edit Mira --points 3")
    mira = site.seat("Mira")

    def spend():
        form = mira.get(f"{PAGE}/dialog/spend?offer=paper_stabilize").text
        assert "below 0" not in form
        return html.unescape(re.search(r'action="([^"]+)"', form)[1])

    late = spend()
    divine("stabilize Mira --at 0")
    assert mira.post(late).status_code == 409
    divine("end-encounter --xp 0")
    mira.post(spend()).raise_for_status()
    assert divine.sheet("Mira", "points") == 1


def test_damage_for_saves_that_have_had_theirs_is_warned_of(gm, party):
    party("area 4 --vs 15 --save Lars=2")
    assert "already entered for Lars" in gm.post(f"{PAGE}/do/area?damage=4").text
    assert party.sheet("Lars", "hp") == 26


def test_with_points_off_a_fight_says_nothing_of_them(gm, lars, party):
    party("set points off", "roll Ogre d20 --kind attack --target Lars --vs 5 --dice 9")
    party("damage Lars 50", "damage Rannos 22")
    pages = [seat.get(PAGE).text for seat in (gm, lars)]
    pages = [page.partition('id="live-log"')[0] for page in pages]
    pages += [gm.get(f"{PAGE}/dialog/{name}?who=Davion").text for name in ("damage", "slay")]
    for page in pages:
        assert not re.search(r"(?i)\bpoints?\b|reroll|stabilis", words(page))


def test_a_page_draws_little_of_very_many_dice(gm, lars, party):
    party(*["roll Lars 1000d20 --together"] * 20)
    for seat in (gm, lars):
        page = seat.get(PAGE).text
        assert page.count('class="die') <= 36 and page.count("<button") < 100


def test_in_a_crowd_a_killing_blow_can_still_be_rerolled_by_anyone(gm, party):
    names = [f"Extra{n}" for n in range(20)]
    party(*(f"add {name} --hp 50" for name in names), "edit Davion --points 0")
    party("area 25 --vs 15 " + " ".join(f"--save {name}=2" for name in ("Davion", *names)))
    prompt = gm.get(PAGE).text.partition('class="prompt killed"')[2].partition("</section>")[0]
    assert "Someone else" in prompt
    assert "Lars" in {each["who"] for each in gm.status()["offers"] if each["roll"] == 1}


def test_a_friends_paper_death_comes_before_an_unrelated_roll(lars, party):
    party("roll Davion d20", "damage Rannos 40")
    first = re.search(r'class="big spend"[^>]*><b>([^<]+)', lars.get(PAGE).text)[1]
    assert first == "Reroll the paper roll that harmed Rannos"


def test_the_dead_are_not_told_why_they_cannot_stabilise_another(lars, party):
    party("set allies on", "damage Rannos 22")
    assert "Stabilise Rannos" in lars.get(PAGE).text
    party("slay Lars")
    dying = lars.get(PAGE).text.partition('class="prompt dying"')[2].partition("</article>")[0]
    assert "Rannos is dying" in dying and not re.search("<button|why-not", dying)


def test_allies_buttons_do_not_stand_beside_a_bar_that_is_the_other_sides(gm, party):
    party("add Imp --npc undevoted --no-hidden", "grant Imp", "edit Lars --points 2")
    party("roll Ogre d20 --kind attack --vs 5 --target Rannos --dice 9", "slay Rannos")
    party("reroll Lars --dice 10")
    assert "nobody else may counter it" in gm.get(PAGE).text
    press(gm, "Allow allies")
    assert "nobody else may counter it" not in gm.get(PAGE).text
