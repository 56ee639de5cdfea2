"""Rule code that never returns, in a real daemon."""

import pytest

from tests.daemons import EXAMPLES, eventually

LOOPS = """
import re, sys, time
from pathlib import Path
from gamelobby.rules import Choice

def spin():
    Path("spinning").touch()
    while True: pass

class Loops(Nim):
    name = "loops"
    options = (Choice("where", "play", (
        "play", "stubborn", "sleep", "regex", "generator", "view", "explain", "board", "options",
        "exit",
    )),)

    def check_options(self, options):
        return spin() if options["where"] == "options" else options

    def start(self, options, dice):
        return options["where"], 0

    def to_move(self, state):
        return state[1]

    def legal(self, state, seat):
        return (spin() for _ in "1") if state == ("generator", 1) else ["1"]

    def play(self, state, seat, move, dice):
        while state[0] == "stubborn":
            try:
                spin()
            except Exception:
                pass
        if state[0] == "sleep":
            time.sleep(1000)
        if state[0] == "regex":
            re.match("(a+)+b", "a" * 99)
        if state[0] == "exit":
            sys.exit()
        return spin() if state[0] == "play" else (state[0], 1)

    def outcome(self, state):
        return None

    def view(self, state, viewer):
        return spin() if state == ("view", 1) else state

    def explain(self, view, seat, text):
        spin()

    def board(self, view):
        return spin() if view == ["board", 1] else "-"
"""


@pytest.fixture
def daemon(daemons):
    rules = daemons.folder / "loops.py"
    rules.write_text((EXAMPLES / "nim.py").read_text() + LOOPS)
    return daemons.start("--rules", rules, "--rules-seconds", "1")


def pair_at(daemon, terms, name):
    return [daemon.connect(f"login {name}{seat}", f"play {terms}") for seat in (0, 1)]


def mover_of(pair):
    return min(pair, key=lambda wire: wire.next("start")["seat"])


def test_a_loop_aborts_only_its_match_and_the_log_names_the_game_and_the_line(daemon, daemons):
    hurried = mover_of(pair_at(daemon, "connect4 clock=1s/move", "quick"))
    stuck = mover_of(pair_at(daemon, "loops", "slow"))
    assert stuck.ask("move 1")["code"] == "game_failed"
    assert hurried.ask("move 4")["type"] == "ok"
    over = stuck.next("over")
    assert (over["reason"], over["detail"]) == ("aborted", "the game's rules ran for too long")
    rules = daemons.folder / "loops.py"
    line = rules.read_text().splitlines().index("    while True: pass") + 1
    assert "Match 2 of loops is aborted" in daemon.log
    assert f"Loops.play has run for the limit of 1 seconds, and is at line {line} of" in daemon.log
    assert rules.name in daemon.log


@pytest.mark.parametrize("where", ["stubborn", "sleep", "regex", "generator", "view", "exit"])
def test_every_way_to_hang_in_a_move_aborts_the_match(daemon, where):
    stuck = mover_of(pair_at(daemon, f"loops where={where}", "slow"))
    stuck.send("move 1")
    assert stuck.next("over")["reason"] == "aborted"


def test_a_loop_in_explaining_a_refusal_aborts_the_match(daemon):
    stuck = mover_of(pair_at(daemon, "loops where=explain", "slow"))
    assert stuck.ask("move 9")["code"] == "game_failed"
    assert stuck.next("over")["reason"] == "aborted"


@pytest.mark.parametrize("commands", [["watch 1", "mode text"], []])
def test_a_loop_in_drawing_aborts_the_match(daemon, commands):
    stuck = mover_of(pair_at(daemon, "loops where=board", "slow"))
    watcher = daemon.connect("login wes")
    watcher.send(*commands, "tell slow0 here", "tell slow1 here")
    stuck.next("chat")
    stuck.send("move 1", *([] if commands else ["look"]))
    assert stuck.next("over")["reason"] == "aborted"


def test_a_loop_in_checking_options_fails_only_that_command(daemon):
    ann = daemon.connect("login ann", "play loops where=options", "play nim")
    assert [reply.get("code") for reply in ann.replies[-2:]] == ["server_error", None]


def test_sigterm_during_a_loop_stops_the_daemon(daemon, daemons):
    mover_of(pair_at(daemon, "loops", "slow")).send("move 1")
    eventually((daemons.folder / "spinning").exists)
    daemon.stop()
    assert "Stopped" in daemon.log


def test_a_loop_in_a_cluster_costs_no_node_its_lease(daemons, postgres, redis):
    rules = daemons.folder / "loops.py"
    rules.write_text((EXAMPLES / "nim.py").read_text() + LOOPS)
    flags = "--rules", rules, "--db", postgres.new_database(), "--bus", redis.url
    nodes = [daemons.start(*flags) for _ in range(2)]
    stuck = mover_of(pair_at(nodes[1], "loops", "slow"))
    assert stuck.ask("move 1")["code"] == "game_failed"
    assert stuck.next("over")["detail"] == "the game's rules ran for too long"
    assert not any("has left the lobby" in node.log for node in nodes)
