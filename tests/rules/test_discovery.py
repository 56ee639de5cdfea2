import pytest

from gamelobby.catalog.discovery import LoadError, Unavailable, discover, load_file, load_rules
from tests.daemons import EXAMPLES
from tests.games.playing import Board

NIM = (EXAMPLES / "nim.py").read_text()
FAMILY = """
from gamelobby.catalog.discovery import Unavailable

class Heaps:
    def rules(self, name):
        if name != "one":
            raise Unavailable("There is only one.")
        return Nim
"""


def package(folder, entry_point, group="games"):
    """Lay out an installed package that declares a game."""
    info = folder / "extra-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[gamelobby.{group}]\n{entry_point}\n")


def test_games_are_found_by_entry_point(tmp_path, monkeypatch):
    package(tmp_path, "nim = packaged_nim:Nim")
    (tmp_path / "packaged_nim.py").write_text(NIM)
    monkeypatch.syspath_prepend(tmp_path)
    assert {"connect4", "gomoku", "nim"} <= discover().games.keys()


def test_a_broken_package_is_noted_and_spares_the_rest(tmp_path, monkeypatch):
    package(tmp_path, "lost = no_such_module:Game")
    monkeypatch.syspath_prepend(tmp_path)
    catalog = discover()
    assert "connect4" in catalog.games
    assert "No module named 'no_such_module'" in catalog.problems[0]


def test_a_familys_games_are_looked_up_but_not_listed(tmp_path, monkeypatch):
    package(tmp_path, "heaps = packaged_heaps:Heaps", group="families")
    (tmp_path / "packaged_heaps.py").write_text(NIM.replace('"nim"', '"heaps:one"') + FAMILY)
    monkeypatch.syspath_prepend(tmp_path)
    games = discover().games
    assert "heaps:one" in games
    assert games["heaps:one"] is games.get("heaps:one")
    assert "heaps:one" not in list(games)
    assert "heaps:two" not in games
    assert games.get("heaps:two") is games.get("piles:one") is None
    with pytest.raises(Unavailable, match="only one"):
        games["heaps:two"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1", "defines no subclass"),
        ("def f(:", "SyntaxError"),
        ("\n1 / 0", "line 2: ZeroDivisionError"),
        ("raise SystemExit(3)", "line 1: SystemExit: 3"),
        (NIM.replace("def board", "def picture"), "Nim lacks board"),
        (NIM.replace('"nim"', '"Big Nim"'), "lower-case"),
        (NIM.replace('"nim"', '"gomoku"'), "already a game named gomoku"),
        (NIM.replace('Number("sticks"', 'Number("clock"'), "option named 'clock'"),
        (NIM.replace("    summary", "    has_dice = True\n    summary"), "needs a sample"),
        (NIM.replace("21,", "None,"), "default of sticks"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, source, words):
    file = tmp_path / "game.py"
    file.write_text(source)
    with pytest.raises(LoadError, match=f"game.py.*{words}"):
        discover([file])


@pytest.mark.parametrize("load", [load_rules, load_file])
def test_a_huge_file_is_refused_unread(tmp_path, load):
    with (file := tmp_path / "game.py").open("wb") as sparse:
        sparse.truncate(200 << 20)
    with pytest.raises(LoadError, match=r"game\.py is over 64 MiB"):
        load(file)


@pytest.mark.parametrize("sticks", [5, 6, 7, 9])
def test_the_generic_bot_finds_the_winning_move(sticks):
    nim = discover([EXAMPLES / "nim.py"]).games["nim"]
    assert Board(nim, sticks=sticks).house_move("hard") == str(sticks % 4)
