"""The server's own delays cost no player anything, and long work leaves room for moves."""

from functools import partial
from itertools import pairwise

import pytest

from gamelobby.match import exports
from gamelobby.match.records import PlyRecord
from gamelobby.rules import Game, Number, Outcome
from tests.world import PASSWORD, alternate


class Treadmill(Game):
    """Counts steps. Its `cost` stands for the time that each takes to work out."""

    name = "treadmill"
    options = (Number("steps", 1000, 1, 100_000),)

    def cost(self):
        pass

    def start(self, options, dice):
        return options["steps"], 0

    def to_move(self, state):
        return state[1] % 2

    def legal(self, state, seat):
        return ["step"]

    def play(self, state, seat, move, dice):
        self.cost()
        return state[0], state[1] + 1

    def outcome(self, state):
        return Outcome(None) if state[0] == state[1] else None

    def view(self, state, viewer):
        return state[1]

    def board(self, view):
        return f"{view} steps"


@pytest.fixture
def lobby(make_lobby):
    world = make_lobby(ticking=True, restart_seconds=20, absence_seconds=10)
    world.games.add(Treadmill())
    return world


def make_slow(lobby, seconds):
    lobby.games["treadmill"].cost = partial(lobby.hold_up, seconds)


def long_match(lobby, terms="", names=("cy", "dee"), plies=100):
    pair = lobby.playing_pair(f"treadmill {terms}", names)
    alternate(*pair, ["step"] * plies)
    return pair


def longest_turn(lobby, act):
    """The most time that passes during `act` with no chance for the reactor to do other work."""
    clock = lobby.clock
    chances, call_later = [clock.seconds()], clock.callLater

    def note_chance(action, *arguments):
        chances.append(clock.seconds())
        action(*arguments)

    clock.callLater = lambda delay, *call: call_later(delay, note_chance, *call)
    act()
    return max(later - earlier for earlier, later in pairwise([*chances, clock.seconds()]))


def stall(lobby, seconds):
    cy, _ = lobby.playing_pair("treadmill", ("cy", "dee"))
    make_slow(lobby, seconds)
    cy.ok("move step")
    lobby.wait(0.1)


def test_a_slow_move_in_one_match_is_charged_to_no_clock_in_another(lobby):
    ann, _ = lobby.playing_pair("connect4 clock=2s/move")
    lobby.wait(1)
    stall(lobby, 4)
    assert 850 <= ann.ok("look")["clock_ms"][0] <= 900
    lobby.wait(1.2)
    assert ann.last("over")["reason"] == "timeout"


def test_a_stall_makes_nobody_late_for_a_deadline(lobby):
    ann, _ = lobby.playing_pair("hurry")
    stall(lobby, 4)
    ann.ok("move heads")
    lobby.wait(2.5)
    assert [each.get("late", False) for each in ann.received("moved")] == [False, True]


def test_a_stall_does_not_use_up_an_absence(lobby):
    ann, bob = lobby.playing_pair()
    bob.drop()
    stall(lobby, 30)
    lobby.wait(9)
    assert ann.refused("claim") == "too_soon"
    lobby.wait(1)
    ann.ok("claim")


def test_a_stall_does_not_use_up_the_time_to_come_back_for_a_result(lobby):
    ann, bob = lobby.playing_pair()
    bob.drop()
    lobby.wait(9)
    ann.ok("resign")
    stall(lobby, 30)
    lobby.wait(5)
    assert lobby.resume(bob).last("over")["winner"] == 1


def test_a_stall_does_not_use_up_an_idle_guest_s_grace_after_a_restart(lobby):
    ann = lobby.login("ann")
    lobby.restart()
    stall(lobby, 30)
    assert lobby.resume(ann).entered["name"] == "ann"


def test_a_burst_of_resumes_shares_the_reactor_and_each_gets_its_position(lobby):
    movers = [long_match(lobby, names=(f"a{n}", f"b{n}"))[0] for n in range(10)]
    lobby.restart()
    make_slow(lobby, 0.001)
    back = [lobby.connect() for _ in movers]

    def resume_all():
        for client, old in zip(back, movers, strict=True):
            client.protocol.dataReceived(f"resume {old.token}\n".encode())
        lobby.wait(0)

    assert longest_turn(lobby, resume_all) < 0.01
    for client in back:
        assert [line["type"] for line in client.lines[1:]] == ["ok", "start", "presence", "turn"]
        assert client.last("turn")["view"] == 100


@pytest.mark.parametrize("command", ["watch 1", "#1 look"])
def test_an_onlooker_s_replay_shares_the_reactor(lobby, command):
    long_match(lobby)
    lobby.restart()
    make_slow(lobby, 0.001)
    wes = lobby.login("wes")
    assert longest_turn(lobby, partial(wes.ok, command)) < 0.01
    assert 100 in [line.get("view") for line in wes.lines]


@pytest.mark.parametrize("secret", ["token", "password"])
def test_a_login_at_the_password_prompt_waits_for_the_replay_too(lobby, secret):
    ann = lobby.register("ann")
    ann.send("play treadmill bot=easy", "move step")
    lobby.restart()
    person = lobby.person()
    person.type("login ann")
    assert "1 steps" in person.type(ann.token if secret == "token" else PASSWORD)


def test_a_take_back_in_a_long_match_shares_the_reactor(lobby):
    cy, dee = long_match(lobby)
    cy.ok("takeback")
    make_slow(lobby, 0.001)
    assert longest_turn(lobby, partial(dee.ok, "accept")) < 0.01
    assert cy.last("turn")["view"] == 98


def test_a_start_does_not_wait_for_the_replays_of_house_matches(lobby, monkeypatch):
    lobby.login("ann").send("play treadmill bot=easy", "move step")
    with monkeypatch.context() as before_the_reactor_runs:
        before_the_reactor_runs.setattr(lobby, "wait", lambda seconds: None)
        lobby.restart()
    assert not lobby.room(1).match.is_replayed
    lobby.wait(0)
    assert [request.ply for request in lobby.bot_requests] == [1]


def test_the_export_of_a_long_match_shares_the_reactor(lobby, monkeypatch):
    cy, _ = long_match(lobby, "steps=1000", plies=1000)
    hashed = exports.sha256
    monkeypatch.setattr(exports, "sha256", lambda text: lobby.hold_up(0.00005) or hashed(text))
    assert longest_turn(lobby, partial(cy.ok, "export")) < 0.02
    assert len(cy.last("ok")["record"]["checksums"]["moves"]) == 1000


@pytest.mark.parametrize("command", ["moves", "resume"])
def test_listing_a_long_log_shares_the_reactor(lobby, monkeypatch, command):
    cy, _ = long_match(lobby, "steps=2000", plies=1000)
    shown_to = PlyRecord.shown_to
    monkeypatch.setattr(PlyRecord, "shown_to", lambda *a: lobby.hold_up(0.0001) or shown_to(*a))
    client, line = (cy, "moves") if command == "moves" else (lobby.connect(), f"resume {cy.token}")
    assert longest_turn(lobby, partial(client.ok, line)) < 0.03
    listed = client.last("ok" if command == "moves" else "start")["moves"]
    assert [entry["ply"] for entry in listed] == list(range(1000))


def test_a_name_that_is_taken_while_a_roster_is_prepared_spoils_it(lobby):
    root, visitor = lobby.register("root", operator=True), lobby.connect()
    root.protocol.dataReceived(b"roster ann bob\nissue\n")
    visitor.ok("login bob")
    assert list(root.last("ok")["problems"]) == ["bob"]
    assert lobby.state.accounts.names.get("ann") is None


def test_a_replay_is_given_up_when_its_reader_has_gone(lobby):
    long_match(lobby, "steps=100")
    channel, _ = lobby.browse()
    steps = []

    def leave_at_the_tenth_step():
        steps.append(None)
        if len(steps) == 10:
            channel.connectionLost()

    lobby.games["treadmill"].cost = leave_at_the_tenth_step
    channel.dataReceived(b"GET /api/matches/1/positions HTTP/1.0\r\n\r\n")
    lobby.wait(0.1)
    assert len(steps) == 10


@pytest.mark.parametrize("terms", ["connect4 clock=1m", "hurry"])
def test_both_players_are_told_when_a_restart_gives_time_back(lobby, terms):
    ann, bob = lobby.playing_pair(terms)
    assert "time_reset" not in ann.last("start")
    lobby.wait(0.5)
    lobby.restart()
    ann, person = lobby.resume(ann), lobby.person()
    assert ann.last("start")["time_reset"]
    assert "its time has begun again" in person.type(f"resume {bob.token}")
    ann.ok(f"move {ann.last('turn')['legal'][0]}")
    lobby.wait(2.5)
    assert "time_reset" not in lobby.resume(ann).last("start")


def test_nobody_is_told_of_time_in_a_match_that_keeps_none(lobby):
    ann, _ = lobby.playing_pair()
    lobby.restart()
    assert "time_reset" not in lobby.resume(ann).last("start")
