"""`gamelobby operator` takes a guest's name only where the running lobby would give it away."""

import io

import pytest

from gamelobby.cli import main


@pytest.mark.parametrize("initial", ["l", "1"])
@pytest.mark.parametrize(
    ("form", "steps", "is_kept"),
    [
        ("round-robin", ["start", "pause"], True),
        ("swiss", ["start", "pause"], True),
        ("knockout", ["start", "pause"], True),
        ("round-robin", ["start"], True),
        ("round-robin", [], False),
        ("round-robin", ["start", "stop"], False),
        ("ladder", ["start", "pause"], False),
    ],
)
def test_a_guest_in_the_draw_of_a_tournament_keeps_their_name(
    make_lobby, tmp_path, monkeypatch, capsys, form, steps, is_kept, initial
):
    db = str(tmp_path / "lobby.db")
    lobby = make_lobby(db=db)
    root = lobby.register("root", operator=True)
    root.ok(f"organise {form} connect4")
    codes = {}
    for name in ("lena", "lina", "luna"):
        guest = lobby.connect()
        codes[name] = guest.ok(f"login {name}")["token"]
        guest.ok("enter 1")
    for step in steps:
        root.ok(f"tournament 1 {step}")
    seatless = next(name for name in codes if not lobby.state.players.names.get(name).tables)
    wanted = initial + seatless[1:]
    lobby.restart()
    root = lobby.resume(root)
    root.ok(f"roster {wanted} twice twice")
    assert (wanted in root.ok("issue")["problems"]) == is_kept
    lobby.store.close()

    monkeypatch.setattr("sys.stdin", io.StringIO("secret\n"))
    assert main(["operator", wanted, "--db", db]) == int(is_kept)
    if is_kept:
        assert f"{seatless}, who plays in tournament 1" in capsys.readouterr().err
        assert make_lobby(db=db).connect().ok(f"resume {codes[seatless]}")["name"] == seatless
