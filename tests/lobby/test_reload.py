"""An operator loads changed rules under a running server."""

import pytest

from gamelobby.catalog.discovery import discover
from tests.daemons import eventually, run

RULES = """
from gamelobby.rules import Game, Outcome
from {helper} import STICKS

class Sticks(Game):
    name, version = "sticks", {version}
    def start(self, options, dice): return STICKS, 0
    def to_move(self, state): return state[1]
    def legal(self, state, seat): return ["take"]
    def play(self, state, seat, move, dice): return state[0] - 1, 1 - seat
    def outcome(self, state): return None if state[0] else Outcome(1 - state[1])
    def view(self, state, viewer): return state[0]
    def board(self, view): return "|" * view
"""


def save(folder, version, sticks):
    helper = f"helper_{folder.name}"
    (folder / f"{helper}.py").write_text(f"STICKS = {sticks}\n")
    (folder / "sticks.py").write_text(RULES.format(helper=helper, version=version))
    return folder / "sticks.py"


@pytest.fixture
def lobby(make_lobby, tmp_path):
    return make_lobby(games=discover([save(tmp_path, 1, 3)]).games)


def test_new_matches_get_the_new_version_and_live_ones_keep_theirs(lobby, tmp_path):
    chief, (ann, bob) = lobby.register("chief", operator=True), lobby.playing_pair("sticks")
    assert ann.refused("reload") == "not_allowed"
    assert chief.ok("reload")["message"] == "No file has changed."
    for version, sticks in ((2, 5), (3, 7)):
        save(tmp_path, version, sticks)
        assert f"sticks now has version {version}." in chief.ok("reload")["message"]
    for client in (ann, bob, ann):
        client.ok("move take")
    assert ann.last("over")["winner"] == 0
    ann.ok("ready")
    bob.ok("ready")
    assert (ann.last("start")["version"], ann.last("start")["view"]) == (3, 7)


def test_a_change_with_no_new_version_or_a_broken_file_changes_nothing(lobby, tmp_path):
    chief = lobby.register("chief", operator=True)
    save(tmp_path, 1, 5)
    for _ in range(2):
        assert "has no new version. Raise its version. Mend" in chief.error("reload")["message"]
    save(tmp_path, 2, "1 / 0")
    assert "ZeroDivisionError" in chief.error("reload")["message"]
    assert lobby.playing_pair("sticks")[0].last("start")["view"] == 3
    save(tmp_path, 2, 5)
    chief.ok("reload")
    assert lobby.playing_pair("sticks", ("cy", "dee"))[0].last("start")["view"] == 5


def test_every_node_and_its_house_bots_take_up_the_new_version(daemons, postgres, redis, tmp_path):
    flags = "--db", postgres.new_database(), "--bus", redis.url, "--rules", save(tmp_path, 1, 3)
    host, other = (daemons.start(*map(str, flags)) for _ in range(2))
    chief = other.connect("register chief a-long-password")
    assert run("gamelobby", "operator", "chief", *flags[:2]).returncode == 0
    eventually(lambda: chief.ask("reload")["type"] == "ok")
    save(tmp_path, 2, 4)
    assert "version 2" in chief.ask("reload")["message"]
    eventually(lambda: "sticks now has version 2" in other.log)
    for node, name in ((host, "ann"), (other, "bob")):
        player = node.connect(f"login {name}", "play sticks bot=easy")
        assert player.next("start")["view"] == 4
        while player.next("turn", "over")["type"] == "turn":
            player.ask("move take")
        assert player.ask("look")["result"]["winner"] == 1
