"""Belot's and Isles' hidden cards, tested on the bytes that the server sends."""

import json
from random import Random

import pytest

from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Dice
from tests.world import GAMES, play_at_random

BELOT, ISLES = GAMES["belot"], GAMES["isles"]
SEED = "secrets"


def moves_until(game, is_wanted):
    """The moves of two house bots, up to the first that is wanted, and the match before that."""
    match, rng, moves = Playthrough(game, seed=SEED), Random(0), []
    while True:
        seat = match.to_move[0]
        moves.append((seat, game.house_move(match.seen(seat), "easy", rng)))
        if is_wanted(match, *moves[-1]):
            return moves, match
        match.play(moves[-1][1])


def with_other_dice(monkeypatch, method, ply, change):
    usual = getattr(Dice, method)

    def draw(dice, argument):
        drawn = usual(dice, argument)
        return change(drawn, argument) if dice._label == str(ply) else drawn

    monkeypatch.setattr(Dice, method, draw)


def swapped(first, second):
    def swap(cards, _):
        cards[first], cards[second] = cards[second], cards[first]
        return cards

    return swap


def everything_heard(lobby, game, moves, guesses=()):
    """Each seat's final view, and all bytes sent to each seat and to the public.

    They watch live, join late, resume after a restart, read the log, and guess at moves.
    """
    seats = [lobby.register("root", operator=True), lobby.login("bob")]
    watcher, person = lobby.login("wes"), lobby.person("pat")
    seats[0].send("views on", f"create {game} seed={SEED}", "ready")
    watcher.send("views on", "watch 1")
    person.type("watch 1")
    seats[1].send("views on", "sit 1", "ready")
    for seat, move in moves:
        seats[seat].ok(f"move {move}")
    latecomer = lobby.login("late")
    latecomer.ok("watch 1")
    lobby.restart()
    again = [lobby.resume(client) for client in (*seats, watcher)]
    for client in again:
        client.send("#1 look", "moves 1", "export 1", "tables", "who")
        client.send(*(f"move {guess} ply={len(moves) - 1} match=1" for guess in guesses))
    views = [client.ok("#1 look")["view"] for client in again[:2]]
    for client in again:
        client.send("mode text", "#1 look", "moves 1")
    heard = [[seats[0], again[0]], [seats[1], again[1]], [watcher, person, latecomer, again[2]]]
    sent = [[client.transport.value() for client in group] for group in heard]
    sent[2].append(web_pages(lobby))
    return views, sent


def web_pages(lobby):
    paths = ["/", "/healthz", "/metrics", "/api/matches/1", "/api/matches/1/positions"]
    pages = [lobby.get(path)[1] for path in paths]
    assert b'"moves":[{' in pages[3]
    return [line for page in pages for line in page.splitlines() if not is_timing(line)]


def is_timing(line):
    return line.startswith(b"process_") or b"_created" in line


def assert_hidden_from(outsiders, owner, first, second):
    """`outsiders` are seats, and 2 for the public."""
    (views, sent), (other_views, other_sent) = first, second
    assert views[owner] != other_views[owner]
    assert sent[owner] != other_sent[owner]
    for outsider in outsiders:
        assert sent[outsider] == other_sent[outsider]


def test_another_belot_hand_changes_no_byte_while_it_is_bid_on(make_lobby, monkeypatch):
    first_bidder = Playthrough(BELOT, seed=SEED).to_move[0]
    moves = [(first_bidder ^ n % 2, "pass") for n in range(3)]
    usual = everything_heard(make_lobby(), "belot", moves)
    with_other_dice(monkeypatch, "shuffled", "start", swapped(0, -1))
    assert_hidden_from((1, 2), 0, usual, everything_heard(make_lobby(), "belot", moves))


def test_a_belot_card_that_is_not_played_yet_changes_no_byte(make_lobby, monkeypatch):
    moves, _ = moves_until(BELOT, lambda match, seat, move: len(match.log) == 9)
    call = next(ply for ply, (_, move) in enumerate(moves) if move != "pass")
    usual = everything_heard(make_lobby(), "belot", moves)
    with_other_dice(monkeypatch, "shuffled", call, swapped(1, -1))
    caller = moves[call][0]
    other = everything_heard(make_lobby(), "belot", moves)
    assert_hidden_from((1 - caller, 2), caller, usual, other)


@pytest.mark.parametrize("card", [0, -1], ids=["first of the deck", "last of the deck"])
def test_a_bought_isles_card_changes_no_byte(make_lobby, monkeypatch, card):
    moves, _ = moves_until(ISLES, lambda match, seat, move: move == "buy")
    buyer, heard = moves[-1][0], []
    for place in (card, 16):
        with monkeypatch.context() as patch:
            with_other_dice(patch, "below", len(moves) - 1, lambda _, size, at=place: at % size)
            heard.append(everything_heard(make_lobby(), "isles", [*moves, (buyer, "end")]))
    assert_hidden_from((1 - buyer, 2), buyer, *heard)


def test_a_stolen_isles_card_is_hidden_from_watchers(make_lobby, monkeypatch):
    def steals_from_a_mixed_hand(match, seat, move):
        before = match.state
        results = {ISLES.after(before, seat, move, Dice(bytes([n]))) for n in range(20)}
        return move.startswith("robber") and len(results) > 1

    moves, _ = moves_until(ISLES, steals_from_a_mixed_hand)
    heard = []
    for place in (0, -1):
        with monkeypatch.context() as patch:
            with_other_dice(patch, "choice", len(moves) - 1, lambda _, cards, at=place: cards[at])
            heard.append(everything_heard(make_lobby(), "isles", moves))
    assert_hidden_from((2,), moves[-1][0], *heard)


def test_a_discard_is_hidden_and_a_right_guess_at_it_is_answered_like_a_wrong_one(make_lobby):
    moves, match = moves_until(
        ISLES, lambda match, seat, move: move.startswith("discard") and len(match.legal(seat)) > 1
    )
    owner = moves.pop()[0]
    choices = match.legal(owner)[:2]
    heard = [
        everything_heard(make_lobby(), "isles", [*moves, (owner, choice)], guesses=choices)
        for choice in choices
    ]
    assert_hidden_from((1 - owner, 2), owner, *heard)


@pytest.mark.parametrize("game", ["belot", "isles", "pong"])
def test_the_seed_is_unseen_until_the_end_and_then_reproduces_every_state(lobby, game):
    ann, bob = lobby.seated_pair(game)
    watcher = lobby.login("wes")
    watcher.ok("watch 1")
    ann.send("views on", "ready salt=a")
    bob.ok("ready salt=b")
    play_at_random((ann, bob), Random(0), plies={"belot": 40, "isles": 150, "pong": 12}[game])
    for client in (ann, bob, watcher):
        client.send("look", "moves 1", "export 1", "tables")
    before_the_end = b"".join(client.transport.value() for client in (ann, bob, watcher))
    bob.ok("resign")
    seed = watcher.last("over")["seed"]
    assert seed[:16].encode() not in before_the_end

    replay, views = Playthrough(GAMES[game], seed=seed, salts=("a", "b")), []
    for move in ann.ok("export")["record"]["moves"]:
        replay.play(move["move"])
        views.append(replay.view(0))
    assert json.dumps(views) == json.dumps([moved["view"] for moved in ann.received("moved")])
