"""Today's code on the lowest version of each dependency that setup.cfg allows."""

import pytest

from tests.daemons import ROOT, run

LOWEST = (ROOT / ".envs" / "lowest").resolve()
STARTING_AND_PLAYING = [
    "tests/cluster/test_daemons.py::test_the_script_of_make_cluster_starts_one_lobby_and_stops_it_all",
    "tests/contest/test_class_list.py",
    "tests/contest/test_matching.py",
    "tests/contest/test_ratings.py",
    "tests/daemon/test_every_game.py::test_two_bots_finish_a_match",
    "tests/daemon/test_proxies.py",
    "tests/daemon/test_sockets.py",
    "tests/games/test_openspiel.py::test_every_sequential_game_for_two_is_played_or_refused",
    "tests/games/test_openspiel.py::test_a_match_survives_a_restart_and_its_record_verifies",
    "tests/lobby/test_accounts.py",
    "tests/net/test_text.py",
    "tests/web/test_websocket.py",
]

pytestmark = pytest.mark.skipif(
    not (LOWEST / "installed").exists(), reason="run make .envs/lowest/installed"
)


def test_the_lowest_versions_are_the_ones_installed():
    def spelled(text):
        return {line.lower().replace("_", "-").removesuffix(".0") for line in text.split()}

    wanted = spelled((LOWEST / "constraints.txt").read_text().replace(".0\n", "\n"))
    installed = spelled(run(LOWEST / "bin" / "pip", "list", "--format=freeze").stdout)
    assert "openskill==6.2" in wanted
    assert {each.removesuffix(".0") for each in installed} >= wanted


def test_the_server_starts_and_plays_on_them():
    done = run(LOWEST / "bin" / "pytest", "-p", "no:cacheprovider", *STARTING_AND_PLAYING, cwd=ROOT)
    assert done.returncode == 0, done.stdout[-5000:]
