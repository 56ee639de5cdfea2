"""Several versions of one game, side by side."""

import os

import pytest

from gamelobby.arena.replays import Replay
from gamelobby.catalog.discovery import LoadError, Shelf, discover
from gamelobby.client import connect
from tests.rules.test_discovery import NIM, package


def nim(version):
    return NIM.replace("    summary", f"    version = {version}\n    summary")


def saved(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    return path


@pytest.mark.parametrize("order", [(1, 2, 10), (10, 1, 2), (2, 10, 1)])
def test_a_name_gives_the_newest_version_and_the_older_ones_are_kept(tmp_path, order):
    games = discover([saved(tmp_path / f"v{n}" / "nim.py", nim(n)) for n in order]).games
    assert games["nim"].version == 10
    assert games.versions("nim") == (1, 2, 10)
    assert [games.at_version("nim", n).version for n in order] == list(order)
    assert games.at_version("nim", 3) is games.at_version("nom", 1) is None
    assert games.versions("nom") == ()
    assert list(games).count("nim") == 1


def test_a_subclass_that_sets_only_its_version_is_another_version(tmp_path):
    file = saved(tmp_path / "nim.py", NIM + "\nclass Newer(Nim):\n    version = 2\nLatest = Newer")
    games = discover([file]).games
    assert games.versions("nim") == (1, 2)
    assert type(games["nim"]).__name__ == "Newer"


def test_the_base_class_of_another_game_is_no_version_of_its_own_parent(tmp_path):
    source = (
        "from gamelobby.games.gomoku import Gomoku\n"
        "class Base(Gomoku): version = 7\n"
        "class Mine(Base): name = 'mine'\n"
    )
    games = discover([saved(tmp_path / "mine.py", source)]).games
    assert (games.versions("gomoku"), games.versions("mine")) == ((1,), (7,))


def test_entry_points_and_files_add_up(tmp_path, monkeypatch):
    package(tmp_path, "nim = two_nims:Newer\nnim-1 = two_nims:Nim")
    saved(tmp_path / "two_nims.py", NIM + "\nclass Newer(Nim):\n    version = 3\n")
    monkeypatch.syspath_prepend(tmp_path)
    catalog = discover([saved(tmp_path / "nim.py", nim(2))])
    assert (catalog.games.versions("nim"), catalog.problems) == ((1, 2, 3), [])


@pytest.mark.parametrize(
    ("versions", "words"),
    [
        ((1, 2, 1), "2.py: there is already a game named nim at version 1"),
        ((1, "'2.0'"), "1.py: nim has several versions, so each must be a whole number"),
    ],
)
def test_versions_that_have_no_order_are_refused(tmp_path, versions, words):
    files = [saved(tmp_path / f"{i}.py", nim(version)) for i, version in enumerate(versions)]
    with pytest.raises(LoadError, match=words):
        discover(files)


def test_a_shelf_is_built_from_games(tmp_path):
    games = discover([saved(tmp_path / f"{n}.py", nim(n)) for n in (1, 2)]).games
    copy = Shelf(games.every_version())
    assert copy == games
    assert copy.at_version("nim", 1) is games.at_version("nim", 1)


@pytest.mark.parametrize(
    ("imports", "neighbour"),
    [
        ("import {0} as heaps", "{0}.py"),
        ("import {0}.heaps; heaps = {0}.heaps", "{0}/heaps.py"),
        ("from {0} import heaps", "{0}/heaps.py"),
    ],
)
def test_each_folders_version_imports_its_own_neighbours(tmp_path, monkeypatch, imports, neighbour):
    name = f"near_{tmp_path.name}"
    for n in (1, 2, 3):
        method = f"\n    def size(self):\n        {imports.format(name)}\n        return heaps.SIZE"
        saved(tmp_path / f"v{n}" / "nim.py", nim(n) + method)
        saved(tmp_path / f"v{n}" / neighbour.format(name), f"from {name}_far import SIZE")
        saved(tmp_path / f"v{n}" / f"{name}_far.py", f"SIZE = {n}")
    monkeypatch.syspath_prepend(tmp_path / "v3")  # As twistd does with its working folder.
    games = discover([tmp_path / f"v{n}" / "nim.py" for n in (1, 2, 3)]).games
    assert [games.at_version("nim", n).size() for n in (3, 2, 1)] == [3, 2, 1]


def test_a_neighbour_does_not_replace_a_library(tmp_path):
    for library in ("colorsys", "attrs"):
        saved(tmp_path / f"{library}.py", "1 / 0")
    file = saved(tmp_path / "nim.py", "import attrs, colorsys\n" + NIM)
    assert discover([file]).games.versions("nim") == (1,)


def test_an_edit_within_one_second_is_not_hidden_by_cached_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    for version in (1, 2):
        os.utime(file := saved(tmp_path / "nim.py", nim(version)), (0, 0))
        assert discover([file]).games.versions("nim") == (version,)


def test_libraries_that_pip_has_put_beside_a_game_are_not_copied(tmp_path):
    saved(tmp_path / "big_library-1.dist-info" / "RECORD", "")
    saved(tmp_path / "big_library" / "__init__.py", "")
    code = discover([saved(tmp_path / "nim.py", "import big_library\n" + NIM)]).code
    assert "big_library" not in code.sources


def test_a_bot_and_a_replay_get_the_version_of_their_match(daemons, tmp_path):
    old, new = (saved(tmp_path / f"v{n}" / "nim.py", nim(n)) for n in (1, 2))
    versions = set()

    def choose(turn):
        versions.add(turn.game.version)
        return turn.legal[0]

    with connect(daemons.start("--rules", old).address, name="ann", rules=[old, new]) as ann:
        record = ann.export(ann.play("nim", choose, bot="easy").match)
    assert versions == {1}
    assert Replay(record, [old, new]).game.version == 1
