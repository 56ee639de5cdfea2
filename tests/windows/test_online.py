"""The daemon, the client and `gamelobby bot`, on Windows."""

import signal
import socket

from gamelobby.client import connect
from tests.daemon.test_socket_limit import check_a_crowd_is_turned_away
from tests.daemons import PATIENCE, eventually

PASSWORD = "a long password"
CLIENTS = """
import asyncio, sys
from twisted.internet.task import react
from gamelobby import client
from gamelobby.client import asyncio as with_asyncio, twisted as with_twisted

address, terms = sys.argv[1], {"bot": "easy"}

def first(turn):
    return turn.legal[0]

async def play(connecting):
    async with await connecting as lobby:
        print((await lobby.play("connect4", first, **terms)).reason)

with client.connect(address) as lobby:
    print(lobby.play("connect4", first, **terms).reason)
asyncio.run(play(with_asyncio.connect(address)))
react(lambda reactor: play(with_twisted.connect(reactor, address)))
"""
FAULTY = """
from gamelobby.games.connect4 import Connect4

class Loops(Connect4):
    name = "loops"
    def play(self, *arguments):
        while True:
            pass

class Ponders(Connect4):
    name = "ponders"
    def house_move(self, seen, level, rng):
        print("pondering", flush=True)
        while True:
            pass
"""


def test_each_client_plays_a_house_bot(windows, windows_server):
    windows.write("clients.py", CLIENTS)
    clients = windows.start_python("clients.py", f"localhost:{windows_server.port}")
    assert windows.output_of(clients).split() == ["rules"] * 3


def test_ctrl_c_stops_a_waiting_bot_that_has_any_name_and_a_token(windows, windows_server):
    with connect(windows_server.address, name="Жук", password=PASSWORD, register=True) as owner:
        flags = "--server", windows_server.address, "--token", owner.token("bot")
    bot = windows.start("bot", "random_bot.py", "--game", "gomoku", *flags)
    assert bot.stdout.readline().startswith("Жук is waiting")
    bot.send_signal(signal.SIGINT)
    assert windows.output_of(bot, status=130) == ""
    assert "Жук entered" in windows_server.log


def test_several_copies_of_a_bot_play_at_once(windows, windows_server):
    flags = "--against", "easy", "--games", 4, "--at-once", 2, "--server", windows_server.address
    assert windows.run("bot", "random_bot.py", "--game", "connect4", *flags).count("Match") == 4


def test_a_missing_server_is_named(windows):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        flags = "--server", f"localhost:{unused.getsockname()[1]}"
        output = windows.run("standings", 1, *flags, status=1)
    assert "No server answers at localhost" in output


def test_a_teacher_runs_a_tournament_in_which_a_hang_costs_one_match(windows):
    windows.run("operator", "root", typed=PASSWORD)
    daemon = windows.daemon()
    server = "--server", daemon.address
    with connect(daemon.address, name="root", password=PASSWORD) as root:
        root.operate("organise", "round-robin", "connect4", "clock=3s/move")
        windows.write("class.csv", "name\nann\nŽofie\n")
        windows.run("accounts", "class.csv", "--operator", "root", *server, typed=PASSWORD)
        rows = (windows.folder / "tokens.csv").read_text("utf-8-sig").split()[1:]
        windows.write(
            "moody.py",
            "import time\ndef choose(t): time.sleep(600 * (t.match == 1)); return t.legal[0]",
        )
        bots = [
            windows.start("bot", file, "--tournament", 1, "--token", row.split(",")[1], *server)
            for file, row in zip(("moody.py", "random_bot.py"), rows, strict=True)
        ]
        for bot in bots:
            assert "Waiting for it to start" in bot.stdout.readline(), bot.stderr.read()
        root.operate("tournament", 1, "start")
        assert "when the time ran out" in windows.output_of(bots[0])
        assert "Žofie" in windows.output_of(bots[1])
    results = windows.json("standings", 1, *server)["results"]
    assert results[0]["reason"] == "timeout" != results[1]["reason"]
    windows.run("backup", "copy.db")
    windows.run("export", 2, "--db", "copy.db")
    daemon.process.send_signal(signal.SIGINT)
    daemon.process.wait(PATIENCE)
    eventually(lambda: "Stopped" in daemon.log)
    assert "Traceback" not in daemon.log


def test_looping_rules_are_stopped_and_a_house_bot_dies_with_the_daemon(windows):
    windows.write("faulty.py", FAULTY)
    daemon = windows.daemon("--rules", "faulty.py", "--rules-seconds", "1")
    ann = daemon.connect("login ann", "play loops bot=easy", "move 4")
    assert ann.next("over")["reason"] == "aborted"
    ann.send("play ponders bot=easy", "move 4")
    eventually(lambda: "pondering" in daemon.log)
    assert len(windows.pythons()) == 2
    daemon.kill()
    eventually(lambda: not windows.pythons())


def test_past_the_limit_of_select_newcomers_are_told_and_the_others_play_on(windows):
    check_a_crowd_is_turned_away(windows.daemon(), 500, 600)


def test_bench_measures_what_select_can_carry_and_refuses_more(windows):
    words = "bench", "--game", "connect4", "--seconds", 1, "--tables"
    assert windows.json(*words, 5)["moves"] > 0
    assert "limit of 500" in windows.run(*words, 251, status=1)
    assert [file.name for file in windows.folder.iterdir()] == ["random_bot.py"]
