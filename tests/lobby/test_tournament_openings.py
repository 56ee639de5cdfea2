"""The openings of tournaments on the server."""

from collections import defaultdict

import pytest

from gamelobby.match.verification import verify
from tests.arena.helpers import GAMES

from .test_tournaments import Event


def first_moves(event, match):
    return tuple(move["move"] for move in event.root.ok(f"export {match}")["record"]["moves"])


def by_pairing(event):
    """The moves of each finished match. Each is resigned at once, so they are its opening."""
    openings = defaultdict(list)
    for result in event.results():
        if result["match"] and result["reason"]:
            openings[result["pairing"]].append(first_moves(event, result["match"]))
    return list(openings.values())


def test_two_bots_with_no_chance_play_distinct_ladder_games_through_restarts(lobby):
    event = Event(lobby, "ladder connect4 openings=4 rated=yes rest=0s", "ab")
    for played in range(30):
        if played % 7 == 3:
            event.restart()
        table = min(event.live)
        while table in event.live:
            match = lobby.room(table).match
            seat = match.to_move[0]
            event.clients[match.record.names[seat]].ok(f"#{table} move {match.legal(seat)[0]}")
    pairs = by_pairing(event)
    assert sum(map(len, pairs)) == 30 and all(len(set(games)) == 1 for games in pairs)
    assert len({games[0][:4] for games in pairs}) == len(pairs) >= 15
    assert verify(event.root.ok("export 1")["record"], GAMES)


@pytest.mark.parametrize("format_", ["round-robin", "swiss", "knockout"])
def test_each_pair_of_matches_shares_an_opening_of_its_own(lobby, format_):
    event = Event(lobby, f"{format_} gomoku openings=3 games=3")
    event.settle(min(event.live))
    event.restart()
    event.play_on()
    pairings = by_pairing(event)
    assert {len(opening) for pairing in pairings for opening in pairing} == {3}
    assert all(first == second != third for first, second, third in pairings)
    assert len({opening for pairing in pairings for opening in pairing}) == 2 * len(pairings)


def test_a_knockouts_tie_breaks_come_in_pairs_too(lobby):
    event = Event(lobby, "knockout connect4 openings=4 games=1", "ab")
    while event.live:
        for name, word in ("a", "draw"), ("b", "accept"):
            event.clients[name].ok(f"#{min(event.live)} {word}")
    ((first, second, third, fourth, fifth),) = by_pairing(event)
    assert first != second == third != fourth == fifth


def test_players_start_after_the_opening_with_whole_clocks(lobby):
    event = Event(lobby, "round-robin connect4 openings=3 clock=60s+5s", "ab")
    (table, (first, second)), *_ = event.live.items()
    start, turn = event.clients[first].last("start"), event.clients[second].last("turn")
    assert (start["ply"], len(start["moves"]), start["to_move"]) == (3, 3, [1])
    assert (turn["table"], turn["ply"], turn["clock_ms"]) == (table, 3, [60_000, 60_000])
    assert event.info["openings"] == 3


def test_a_slow_match_that_has_slept_still_has_its_opening(lobby):
    event = Event(lobby, "round-robin connect4 openings=4 clock=3d/move", "ab")
    before = event.clients["a"].last("start")["moves"]
    event.restart()
    assert len(before) == 4 and event.clients["a"].last("start")["moves"] == before


def test_a_book_gives_each_of_its_lines_as_it_is(lobby):
    event = Event(lobby, "round-robin gomoku games=6", "ab", start=False)
    for line in "H8 i9", "0,0, 1,1, -7,7", "c3d4", "h8,i9":
        reply = event.root.ok(f"book 1 {line}")
    assert reply["info"]["book"] == 3
    refusal = event.root.error("book 1 h8 h8")
    assert refusal["message"] == 'Move 2, "h8", is not legal. h8 is taken.'
    event.restart()
    event.root.ok("tournament 1 start")
    assert event.root.refused("book 1 a1") == "not_allowed"
    event.play_on()
    (played,) = by_pairing(event)
    assert sorted(played[::2]) == [("c3", "d4"), ("h8", "i7", "a1"), ("h8", "i9")]
    assert played[::2] == played[1::2]


@pytest.fixture
def chess_lobby(make_lobby):
    return make_lobby(games={"chess": GAMES["chess"]})


def test_a_position_in_the_book_is_the_first_of_both_matches(chess_lobby):
    event = Event(chess_lobby, "round-robin chess", "ab", start=False)
    event.root.ok("book 1 4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1 moves e2e4")
    event.root.ok("tournament 1 start")
    event.restart()
    event.play_on()
    for match in 1, 2:
        record = event.root.ok(f"export {match}")["record"]
        assert record["options"]["fen"] == "4k3/8/8/8/8/8/4P3/R3K3_w_Q_-_0_1"
        assert first_moves(event, match) == ("e4",) and verify(record, GAMES)


@pytest.mark.parametrize("plies", [0, 2])
def test_a_pair_shares_its_first_position_of_chess960(chess_lobby, plies):
    event = Event(chess_lobby, f"round-robin chess chess960=yes games=4 openings={plies}", "ab")
    starts = []
    while event.live:
        start = event.clients["a"].last("start")
        starts.append((start["ply"], start["view"]["fen"]))
        event.settle(min(event.live))
    assert starts[0] == starts[1] != starts[2] == starts[3] and starts[0][0] == plies


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("belot openings=2", "its dice"),
        ("gomoku opening=h8 openings=4", "The option opening"),
        ("gomoku openings=31", "0 to 30"),
    ],
)
def test_openings_that_cannot_be_had_open_no_tournament(lobby, words, cause):
    root = lobby.register("root", operator=True)
    assert cause in root.error(f"organise ladder {words}")["message"]


def test_rules_that_fail_at_an_opening_hold_no_tournament_up(lobby, failures):
    event = Event(lobby, "round-robin fragile fails=play openings=4", "ab")
    assert event.live and len(failures) == 1
    failures.clear()
