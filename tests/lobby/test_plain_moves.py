"""The short way of a move must be one that nobody can tell from the long way."""

import gc
from random import Random

import pytest

from gamelobby.lobby.referee.plain_moves import PlainMoves
from gamelobby.net import lines
from tests.world import WIN_FOR_SEAT_0, alternate

ASIDES = [
    *("views on", "views off", "mode text", "mode json", "draw", "takeback", "accept", "decline"),
    *("look", "quit x", "watch 2", "unwatch", "sit 1", "password", "move 99", "move", ""),
]


def transcript(lobby, terms, seed):
    """Every byte that three people get, and all that is stored, in matches with interruptions."""
    rng, clients = Random(seed), [*lobby.playing_pair(terms), lobby.login("wes")]
    clients[2].ok("create connect4")
    for _ in range(250):
        match = lobby.room(1).match
        if not match.live:
            for client in clients[:2]:
                client.send("", "#1 ready")
            continue
        seat = rng.choice(match.to_move)
        client = next(c for c in clients if c.name == match.record.names[seat])
        move, ply = rng.choice(match.legal(seat)), len(match.log) - (rng.random() < 0.05)
        ending = rng.choice(["", "", f" ply={ply}", f" ply={ply} match={match.id}", " match=1"])
        client.write(f"move {move}{ending}\n".encode())
        if rng.random() < 0.1:
            rng.choice(clients[:2]).write(f"{rng.choice(ASIDES)}\r\n".encode())
        if rng.random() < 0.03:
            clients[2].send(rng.choice(["watch 1", "unwatch 1"]))
        lobby.wait(rng.choice([0, 0, 0.3]))
    stored = [lobby.store.match(n) for n in range(1, lobby.store.snapshot().last_match + 1)]
    return [client.transport.value() for client in clients], stored, lobby.state.runtime.counts


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "terms",
    ["connect4", "connect4 clock=3s+1s", "gomoku size=7 swap2=yes", "belot", "isles", "cards"],
)
def test_every_byte_is_the_same_without_it(make_lobby, monkeypatch, terms, seed):
    taken, play = [], PlainMoves.take
    monkeypatch.setattr(PlainMoves, "take", lambda *args: taken.append(play(*args)) or taken[-1])
    short = transcript(make_lobby(max_plies=30), terms, seed)
    assert sum(taken) > 20
    monkeypatch.setattr(PlainMoves, "take", lambda *_: False)
    monkeypatch.setattr(lines.LobbyProtocol, "_is_between_lines", lambda _: False)
    assert transcript(make_lobby(max_plies=30), terms, seed) == short


def test_a_move_is_encoded_once_and_drawn_once_for_any_number_of_watchers(lobby, monkeypatch):
    ann, _ = lobby.playing_pair()
    watchers = [lobby.login(f"w{number}") for number in range(60)]
    for number, watcher in enumerate(watchers):
        watcher.send("watch 1", ["views on", "views off", "mode text"][number % 3])
    encoded, drawn, game = [], [], lobby.games["connect4"]
    encode, board = lobby.hub._encode, game.board
    monkeypatch.setattr(lobby.hub, "_encode", lambda e: encoded.append(e.type) or encode(e))
    monkeypatch.setattr(game, "board", lambda view: drawn.append(view) or board(view))
    ann.ok("move 4")
    # The players come first, with `moved` as it is without a view. Then come the watchers.
    assert (encoded, len(drawn)) == (["ok", "moved", "turn", "moved"], 1)
    assert "(X)" in watchers[2].screen()


def test_connections_and_matches_leave_no_garbage_for_the_collector(lobby):
    """The daemon runs it rarely, so a cycle would stay for long."""

    def visit(names):
        pair = lobby.playing_pair("connect4 clock=5+3", names)
        alternate(*pair, WIN_FOR_SEAT_0)
        pair[0].send("play pong pace=live bot=easy")
        lobby.wait(5)
        pair[1].send("move 1", "quit")
        for client in pair:
            client.drop()
            client.transport.producer = None  # As a real one does.
        lobby.bot_requests.clear()
        lobby.wait(600)

    visit(("ann", "bob"))
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        visit(("cat", "dan"))
        gc.collect()
        ours = [each for each in gc.garbage if type(each).__module__.startswith("gamelobby")]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert ours == []
