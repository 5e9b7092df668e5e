from divine_intervention.web.pages import pieces


def test_a_piece_is_drawn_again_only_for_other_facts_or_for_want_of_room(monkeypatch):
    drawn = []

    def row(name, hp):
        drawn.append((name, hp))
        return f"{name} {hp}"

    draw = pieces.drawn_once(row)
    assert [draw("Ann", hp) for hp in (5, 5, None, 5)] == ["Ann 5", "Ann 5", "Ann None", "Ann 5"]
    assert drawn == [("Ann", 5), ("Ann", None)]
    monkeypatch.setattr(pieces, "_ROOM", 0)
    draw("Bob", 1), draw("Ann", 5)
    assert drawn[2:] == [("Bob", 1), ("Ann", 5)]
