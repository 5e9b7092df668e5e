import json

import pytest

from fuzz.targets import EXPORT, sealed


@pytest.fixture
def export(table, tmp_path):
    table("add Éowan --hp 20", "roll Ogre d20 --kind attack --vs 9 --target Éowan --dice 15")
    table("damage Éowan 12", "roll Ogre d20", "undo")
    table(f"export {tmp_path / 'saved.jsonl'}")
    return tmp_path / "saved.jsonl"


def reformatted(text):
    return "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines())


RESAVED = {
    "as written": lambda text: text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "reformatted": reformatted,
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_restored_campaign_is_the_same_and_plays_on(table, export, how):
    status, log = table("status"), table("log")
    export.write_bytes(RESAVED[how](export.read_text("utf-8")).encode())
    table(f"restore {export} --name copy")
    assert (table("status"), table("log")) == (status, log)
    table("reroll Éowan --dice 2")
    assert table.sheet("Éowan", "hp") == 20
    assert table("roll Ogre d20")["roll"]["id"] == 3


def test_an_export_cut_off_anywhere_is_refused_and_makes_nothing(table, export, divine_home):
    whole = export.read_bytes()
    ends = [place + 1 for place, byte in enumerate(whole[:-1]) if byte == ord("\n")]
    for length in [*range(0, len(whole) - 1, 37), *ends]:
        export.write_bytes(whole[:length])
        assert table.refused(f"restore {export} --name copy") == "bad_file"
    assert [each["name"] for each in table("campaigns")["campaigns"]] == ["test"]
    assert not list(divine_home.glob("*.draft*"))


def without_line(number):
    return lambda text: "".join(
        line for at, line in enumerate(text.splitlines(keepends=True), 1) if at != number
    )


@pytest.mark.parametrize(
    ("spoil", "code", "words"),
    [
        (lambda text: text.replace('"amount":12', '"amount":13'), "bad_file", "changed"),
        (without_line(3), "bad_file", "line 3"),
        (lambda text: text + text, "bad_file", "after its end"),
        (lambda text: text.replace('"retracts":5', '"retracts":2'), "bad_file", "line 7"),
        (lambda text: text.replace('"format":3', '"format":99'), "newer_format", "format 99"),
        (lambda text: text.replace('"joined"', '"ascended"'), "bad_file", "changed"),
        (lambda text: "Name,Level\nRannos,5\n", "bad_file", "not an export"),
        (lambda text: "[" * 100_000, "bad_file", "not an export"),
    ],
)
def test_a_spoiled_export_is_refused_with_its_cause(table, export, spoil, code, words):
    export.write_text(spoil(export.read_text("utf-8")), "utf-8")
    refusal = table.refusal(f"restore {export} --name copy")
    assert refusal["code"] == code
    assert words in refusal["message"]


def test_restore_never_overwrites_and_takes_no_path_from_the_file(table, export):
    assert "--name" in table.refusal(f"restore {export}")["message"]
    export.write_text(export.read_text("utf-8").replace('"test"', '"../out"'), "utf-8")
    assert table.refused(f"restore {export}") == "invalid"


def test_export_never_writes_over_a_campaign_or_into_thin_air(table, divine_home, tmp_path):
    for target in (divine_home / "test.sqlite", tmp_path, tmp_path / "no" / "such.jsonl"):
        assert table.refused(f"export {target}") == "bad_file"
    assert table("check")["actions"] == 1
    assert table.refused(f"restore {tmp_path / 'absent.jsonl'}") == "bad_file"


@pytest.mark.parametrize(
    ("sound", "forged"),
    [
        ('"bearer":3', '"bearer":9'),
        ('"present":[1,2,3]', '"present":[1,2,9]'),
        (
            '"plea":{"id":3,"who":{"name":"Rannos","id":1}',
            '"plea":{"id":3,"who":{"name":"R","id":9}',
        ),
        (
            '"debt":{"id":4,"who":{"name":"Éowan","id":3}',
            '"debt":{"id":4,"who":{"name":"E","id":9}',
        ),
        ('"place":0', '"place":7'),
    ],
)
def test_a_well_sealed_export_that_names_what_is_not_there_is_refused(
    divine, tmp_path, sound, forged
):
    text = EXPORT.read_text("utf-8").rstrip().rpartition("\n")[0]
    path = tmp_path / "forged.jsonl"
    path.write_bytes(sealed(text.encode()))
    divine(f"restore {path} --name sound")
    path.write_bytes(sealed(text.replace(sound, forged).encode()))
    assert divine.refused(f"restore {path} --name forged") == "bad_file"
