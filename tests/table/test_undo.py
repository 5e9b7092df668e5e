"""The GM's undo and overrides."""


def test_undo_goes_back_one_action_at_a_time_and_stops_at_the_start(table):
    table("add Ysa", "grant Ysa", "edit Ysa --xp 5", "undo", "grant Ysa", "status", "undo", "undo")
    assert table.sheet("Ysa", "points", "xp") == (1, 0)
    table("undo")
    assert table.refused("undo") == "nothing_to_undo"
    assert [entry["undone"] for entry in table("log")["log"]] == [False, True, True, True, True]


def test_ids_are_never_reused(table):
    def ids():
        prayed = table("pray Ysa --to Siem --dice 2,1")
        return [
            prayed["prayer"]["id"],
            prayed["debt"]["id"],
            table("roll Ysa d20")["roll"]["id"],
            table("end-encounter")["encounter"]["id"],
            table("plead Ysa --to Siem --plea Help")["request"]["id"],
        ]

    table("add Ysa")
    assert ids() == [1] * 5
    table(*["undo"] * 5, "add Ysa")
    assert ids() == [2] * 5


def test_the_gm_can_override_hp_either_way(table):
    def edit(options):
        sheet = table(f"edit Ysa {options}")["character"]
        return sheet["hp"], sheet["max_hp"], sheet["state"]

    table("add Ysa")
    assert edit("--hp 12") == (12, 12, "well")
    assert edit("--max-hp 20") == (12, 20, "well")
    assert edit("--max-hp 8") == (8, 8, "well")
    assert edit("--hp -3") == (-3, 8, "dying")
    assert edit("--hp -10") == (-10, 8, "dead")
    assert edit("--hp 4") == (4, 8, "well")
    assert table.refused("edit Ysa --hp 9") == table.refused("edit Ysa --points -1") == "invalid"
