"""Byte-exact transcripts for each row of the NetConnect4 table."""

import re
import socket

import pytest

from gamelobby.net.classic.netconnect4 import NetConnect4Protocol
from tests.daemons import PATIENCE, refusal
from tests.world import FULL_BOARD, Client

DRAWN = "".join(str(int(column) - 1) for column in FULL_BOARD)


class Classic(Client):
    def __init__(self, world, address="127.0.0.1"):
        super().__init__(world, address, NetConnect4Protocol)

    def heard(self, after=1):
        """The bytes that came since the last look."""
        self.world.wait(after)
        data = self.transport.value()
        self.transport.clear()
        return data


@pytest.fixture
def pair(lobby):
    """Two clients in a match, with all said so far read."""
    clients = Classic(lobby), Classic(lobby)
    for client in clients:
        client.heard()
    return clients


def play(pair, columns):
    for ply, column in enumerate(columns):
        pair[ply % 2].write(f"{column}\n".encode())
        for client in pair:
            client.heard()


def result(lobby):
    ending = lobby.store.match(1).record.result
    return ending.winner, ending.reason


def test_the_first_to_connect_waits_and_then_starts(lobby):
    first = Classic(lobby)
    assert first.heard() == b"PLSWAIT\n"
    second = Classic(lobby)
    assert (first.heard(), second.heard()) == (b"YOURTURN\n", b"THEIRTURN\n")


def test_a_move_is_passed_on_and_never_echoed(pair):
    first, second = pair
    first.write(b"3\n")
    assert (first.heard(), second.heard()) == (b"THEIRTURN\n", b"3\nYOURTURN\n")
    second.write(b" 0 \r\n")
    assert (first.heard(), second.heard()) == (b"0\nYOURTURN\n", b"THEIRTURN\n")


@pytest.mark.parametrize("claim", [b"IWON\n", b"iwon\r\n", b"", b"ITIED\n"])
def test_a_winning_move_is_judged_from_the_board(lobby, pair, claim):
    first, second = pair
    play(pair, "343434")
    first.write(claim + b"3\n")
    assert (first.heard(), second.heard()) == (b"", b"THEYWON\n3\n")
    assert first.closed and second.closed
    assert result(lobby) == (0, "rules")


def test_the_last_cell_is_a_tie(lobby, pair):
    first, second = pair
    play(pair, DRAWN[:-1])
    second.write(b"ITIED\n6\n")
    assert (first.heard(), second.heard()) == (b"THEYTIED\n6\n", b"")
    assert first.closed and second.closed
    assert result(lobby) == (None, "rules")


def test_a_false_claim_is_an_ordinary_move(pair):
    first, second = pair
    first.write(b"IWON\n3\n")
    assert (first.heard(), second.heard()) == (b"THEIRTURN\n", b"3\nYOURTURN\n")


@pytest.mark.parametrize("seat", [0, 1])
def test_quitting_resigns(lobby, pair, seat):
    pair[seat].write(b"IQuit\n")
    assert (pair[seat].heard(), pair[1 - seat].heard()) == (b"", b"THEYQUIT\n")
    assert all(client.closed for client in pair)
    assert result(lobby) == (1 - seat, "resigned")


def test_vanishing_resigns_at_once_and_leaves_nothing_behind(lobby, pair):
    first, second = pair
    first.drop()
    assert (second.heard(after=0), second.closed) == (b"THEYQUIT\n", True)
    assert (lobby.state.tables, len(lobby.state.players)) == ({}, 0)


@pytest.mark.parametrize("line", [b"0", b"7", b"-1", b"03", b"hello", b"\xff\xfe", b"3" * 5000])
def test_an_illegal_column_or_a_bad_line_forfeits_only_its_own_match(lobby, pair, line):
    first, second = pair
    others = Classic(lobby), Classic(lobby)
    play(pair, "000000")
    first.write(line + b"\n1\n")
    assert (first.heard(), second.heard()) == (b"GAMEOVER\n", b"THEYQUIT\n")
    assert first.closed and second.closed
    assert result(lobby) == (1, "resigned")
    others[0].write(b"3\n")
    assert others[1].heard() == b"THEIRTURN\n3\nYOURTURN\n"


def test_a_move_out_of_turn_forfeits(pair):
    first, second = pair
    second.write(b"3\n")
    assert (first.heard(), second.heard()) == (b"THEYQUIT\n", b"GAMEOVER\n")


def test_a_bots_instant_reply_is_held_for_200_ms(lobby):
    classic, bot = Classic(lobby), lobby.login("bot")
    bot.ok("play connect4")
    classic.heard()
    classic.write(b"3\n")
    assert bot.last("moved")["move"] == "4"
    bot.ok("move 7")
    assert classic.heard(after=0.199) == b"THEIRTURN\n"
    assert classic.heard(after=0.002) == b"6\nYOURTURN\n"


def test_offers_and_challenges_are_declined_and_chat_is_not_passed_on(lobby):
    ann = lobby.login("ann")
    ann.ok("play connect4")
    classic = Classic(lobby)
    lobby.wait(0)
    name = ann.last("start")["players"][1]
    ann.send("move 1", "say YOURTURN", f"challenge {name} gomoku", "draw")
    ann.ok("takeback")
    assert [offer["status"] for offer in ann.received("offer")] == ["offered", "declined"] * 2
    assert ann.last("challenge")["status"] == "declined"
    assert classic.heard() == b"THEIRTURN\n0\nYOURTURN\n"


def test_an_opponent_who_stays_away_loses(lobby):
    classic, ann = Classic(lobby), lobby.login("ann")
    ann.ok("play connect4")
    ann.drop()
    assert classic.heard(after=59) == b"PLSWAIT\nYOURTURN\n"
    assert (classic.heard(after=2), result(lobby)) == (b"THEYQUIT\n", (0, "abandoned"))


def test_a_restart_aborts_the_match(lobby):
    classic, ann = Classic(lobby), lobby.login("ann")
    ann.ok("play connect4")
    classic.write(b"3\n")
    lobby.restart()
    assert lobby.resume(ann).last("over")["reason"] == "aborted"
    assert [player.name for player in lobby.state.players] == ["ann"]
    assert result(lobby) == (None, "aborted")


def test_a_full_server_or_a_crowded_address_closes_without_a_word(make_lobby):
    for limit in ({"max_players": 1}, {"max_address_connections": 1}):
        lobby = make_lobby(**limit)
        first, second = Classic(lobby, "192.0.2.1"), Classic(lobby, "192.0.2.1")
        assert (first.heard(), second.heard(), second.closed) == (b"PLSWAIT\n", b"", True)


def test_a_real_socket_meets_an_ordinary_player(daemons):
    daemon = daemons.start("--netconnect4", "0")
    port = int(re.search(r"netconnect4 clients on 127.0.0.1:(\d+)", daemon.log)[1])
    ann = daemon.connect("login ann", "play connect4")
    with (
        socket.create_connection(("127.0.0.1", port), PATIENCE) as sock,
        sock.makefile("rb") as file,
    ):
        heard = file.readline()
        for _ in range(3):
            ann.next("turn")
            ann.ask("move 1")
            heard += file.readline() + file.readline()
            sock.sendall(b"6\r\n")
            heard += file.readline()
        ann.next("turn")
        ann.ask("move 1")
        assert (
            heard + file.read()
            == b"THEIRTURN\n" + 3 * b"0\nYOURTURN\nTHEIRTURN\n" + b"THEYWON\n0\n"
        )


def test_classic_listeners_are_off_by_default(server):
    assert "clients on" not in server.log


@pytest.mark.parametrize("guard", [("--join-password", "words"), ("--no-guests",)])
def test_a_classic_listener_is_no_way_round_a_password(tmp_path, guard):
    assert "--netconnect4 lets guests in" in refusal(tmp_path, "--netconnect4", 0, *guard)
