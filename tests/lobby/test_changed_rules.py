"""A game's code changes between two starts of the server, with a new version or without."""

import json

import pytest

from gamelobby.catalog.discovery import Shelf, discover
from gamelobby.match.records import PlyRecord
from gamelobby.match.verification import BadRecord, verify
from gamelobby.rules import Notice, Outcome, Step
from tests.daemons import EXAMPLES
from tests.world import alternate

Nim = type(discover([EXAMPLES / "nim.py"]).games["nim"])


class Greedy(Nim):
    """The first move takes one stick more."""

    def play(self, state, seat, move, dice):
        return super().play(state, seat, int(move) + (state.sticks == 9), dice)


class Strict(Nim):
    def legal(self, state, seat):
        return ["1", "2"]


class Talkative(Nim):
    def play(self, state, seat, move, dice):
        return Step(super().play(state, seat, move, dice), notices=[Notice("took")])


class Misere(Nim):
    def outcome(self, state):
        return None if state.sticks else Outcome(state.seat)


class Second(Greedy):
    version = 2

    def view(self, state, viewer):
        return {"left": state.sticks}

    def board(self, view):
        return f"Left: {view['left']}"


def restart_with(lobby, *games):
    lobby.games = Shelf(game() for game in games)
    lobby.restart()


def nim_match(lobby, moves):
    restart_with(lobby, Nim)
    pair = lobby.playing_pair("nim sticks=9")
    alternate(*pair, moves)
    return pair


@pytest.mark.parametrize(
    ("changed", "difference"),
    [
        (Greedy, "ply 0 leads to another position"),
        (Strict, "the move at ply 0 is not legal"),
        (Talkative, "ply 0 makes other things known"),
    ],
)
def test_a_live_match_is_not_played_on_under_changed_rules(lobby, failures, changed, difference):
    _, bob = nim_match(lobby, "3")
    restart_with(lobby, changed)
    bob = lobby.resume(bob)
    assert (bob.last("start")["view"], bob.received("turn")) == (None, [])
    assert bob.last("over")["reason"] == "aborted"
    assert "the rules of nim are not those that it was played by" in bob.last("over")["detail"]
    assert difference in bob.last("over")["detail"]
    assert difference in failures.pop()
    assert bob.refused("move 1 ply=1 match=1") == "stale"
    assert verify(bob.ok("export")["record"], {"nim": Nim()}).moves[0].move == "3"


@pytest.mark.parametrize("changed", [Greedy, Misere])
def test_a_finished_match_is_not_shown_under_changed_rules_but_is_kept(lobby, changed):
    ann, _ = nim_match(lobby, "333")
    record, replay = ann.ok("export")["record"], lobby.get("/api/matches/1/positions")
    restart_with(lobby, changed)
    ann = lobby.resume(ann)
    assert "the rules of nim are not those" in ann.error("look")["message"]
    status, body = lobby.get("/api/matches/1/positions")
    assert (status, b"the rules of nim are not those" in body) == (410, True)
    assert ann.ok("export")["record"] == record
    restart_with(lobby, Nim)
    assert lobby.get("/api/matches/1/positions") == replay


def test_an_exported_record_tells_changed_rules_from_its_own(lobby):
    ann, _ = nim_match(lobby, "1")
    ann.ok("resign")
    with pytest.raises(BadRecord, match="ply 0 does not lead to what its players were shown"):
        verify(ann.ok("export")["record"], {"nim": Greedy()})


def test_a_house_match_outlasts_a_start_with_changed_rules(lobby):
    restart_with(lobby, Nim)
    ann = lobby.login("ann")
    ann.send("play nim sticks=9 bot=easy", "move 1")
    restart_with(lobby, Greedy)
    restart_with(lobby, Nim)
    lobby.house_thinks()
    assert lobby.resume(ann).last("turn")["ply"] == 2


def test_the_order_of_a_view_s_keys_is_no_change(lobby):
    def viewing(*keys):
        return type("Keyed", (Nim,), {"view": lambda *_: dict.fromkeys(keys, 1)})

    restart_with(lobby, viewing("a", "b"))
    ann, bob = lobby.playing_pair("nim")
    ann.ok("move 1")
    restart_with(lobby, viewing("b", "a"))
    lobby.resume(bob).ok("move 1")


def test_a_ply_that_was_stored_without_a_digest_is_played_on_from(lobby):
    _, bob = nim_match(lobby, "3")
    lobby.store.commit([PlyRecord(1, 0, 0, "3")])
    lobby.restart()
    assert lobby.resume(bob).last("turn")["view"] == {"sticks": 6}


def test_no_digest_is_sent_while_a_match_is_live(lobby):
    ann, bob = lobby.playing_pair("cards")
    ann.ok("move bury ace")
    digest = str(lobby.store.match(1).plies[0].shown).encode()
    for client in (ann, bob, lobby.resume(ann)):
        client.send("moves", "look", "export")
        assert digest not in client.transport.value()
    assert digest not in lobby.get("/api/matches/1", ann.token)[1]


def test_a_live_match_ends_under_its_version_and_the_rematch_uses_the_newest(lobby):
    ann, bob = nim_match(lobby, "3")
    restart_with(lobby, Nim, Second)
    ann, person = lobby.resume(ann), lobby.person()
    assert "|||||| (6 left)" in person.type(f"resume {bob.token}")
    assert "(6 left)" in person.type("look")
    person.type("3")
    ann.send("move 3", "ready")
    assert ann.last("over")["winner"] == 0
    assert "Left: 9" in person.type("ready")
    assert "Left: 7" in person.type("1")
    assert ann.last("start")["version"] == 2


def test_a_finished_match_replays_and_verifies_under_its_version(lobby):
    ann, _ = nim_match(lobby, "333")
    restart_with(lobby, Second, Nim)
    positions = json.loads(lobby.get("/api/matches/1/positions")[1])["positions"]
    assert [each["view"]["sticks"] for each in positions] == [9, 6, 3, 0]
    assert verify(lobby.resume(ann).ok("export")["record"], lobby.games).version == 1


def test_a_house_bot_is_asked_under_its_match_s_version(lobby):
    restart_with(lobby, Nim)
    lobby.login("ann").send("play nim bot=easy", "move 1")
    restart_with(lobby, Nim, Second)
    lobby.login("bob").send("play nim bot=easy", "move 1")
    assert [request.version for request in lobby.bot_requests] == [1, 2]
