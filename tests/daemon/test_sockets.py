"""What only real sockets and processes can show."""

import json
import os
import signal
import socket

from tests.daemons import eventually, is_running


def test_fifty_clients_race_for_the_last_seat(server):
    host = server.connect("login host", "create connect4")
    table = host.replies[-1]["table"]
    racers = [server.connect(f"login racer{number}") for number in range(50)]
    for racer in racers:
        racer.send(f"sit {table}")
    codes = [racer.next("ok", "error").get("code") for racer in racers]
    assert sorted(codes, key=str) == [None] + ["seat_taken"] * 49
    seen = {tuple(each.ask(f"#{table} look")["info"]["players"]) for each in (host, *racers)}
    assert seen == {("host", f"racer{codes.index(None)}")}


def test_commands_sent_before_the_greeting_run_in_order_and_end_of_input_flushes(server):
    commands = ["mode json", "login early", "moves 999999", "create gomoku", *["ping"] * 200]
    with socket.create_connection(("127.0.0.1", server.port), 60) as sock:
        sock.sendall("\n".join([*commands, "stand", ""]).encode())
        sock.shutdown(socket.SHUT_WR)
        with sock.makefile("rb") as lines:
            replies = [json.loads(line) for line in lines if line.startswith(b"{")]
    assert len(replies) == 205
    assert (replies[1]["name"], replies[2]["code"]) == ("early", "no_match")
    assert replies[3]["table"] == replies[-1]["table"]


def test_other_tables_play_on_while_a_house_bot_thinks(daemons):
    daemon = daemons.start()
    assert daemon.children() == []
    daemon.connect("login slow", "play fragile fails=bot_hangs bot=hard", "move go")
    ann = daemon.connect("login ann", "play connect4 bot=easy", "move 4")
    assert [ann.next("moved")["seat"] for _ in range(2)] == [0, 1]
    daemon.stop()


def test_a_killed_bot_process_is_replaced_and_none_outlives_the_daemon(daemons):
    daemon = daemons.start()
    ann = daemon.connect("login ann", "play connect4 bot=easy", "move 4")
    ann.next("turn"), ann.next("turn")
    os.kill(int(daemon.children()[0]), signal.SIGKILL)
    ann.ask("move 4")
    assert ann.next("turn")["ply"] == 4
    (worker,) = daemon.children()
    daemon.kill()
    assert eventually(lambda: not is_running(worker))
