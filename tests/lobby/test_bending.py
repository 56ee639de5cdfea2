"""What a game can opt into, as a server plays it."""

import pytest

from gamelobby.catalog.discovery import discover
from gamelobby.match.exports import sealed
from gamelobby.match.room import MAX_UNDOS
from gamelobby.match.verification import BadRecord, verify
from tests.bending import Grab, Stakes
from tests.daemons import EXAMPLES

GAMES = discover([EXAMPLES / "battleship.py"]).games
GAMES.add(Grab())
GAMES.add(Stakes())
FLEET = "fleet a1-a5 b1-b4 c1-c3 d1-d3 e1-e2"


@pytest.fixture
def lobby(make_lobby):
    return make_lobby(games=GAMES)


def own_ships(client):
    look = client.ok("look")
    return look["view"]["seas"][look["seat"]]["ships"]


def moves_seen_by(client):
    return [(moved["seat"], moved["move"]) for moved in client.received("moved")]


def test_a_game_reads_typed_moves_with_their_case(lobby):
    ann, bob = lobby.playing_pair("chess fen=4k3/8/8/8/8/2p5/1P1B4/4K2Q_w_-_-_0_1")
    for typed, stored in {"bxc3": "bxc3", "Bxc3": "Bxc3", "Qh5+": "Qh5", "h1h5": "Qh5"}.items():
        ann.ok(f"move {typed}")
        assert bob.last("moved")["move"] == stored
        ann.ok("takeback")
        bob.ok("accept")


def test_a_repeat_may_be_in_any_notation_even_once_its_table_has_closed(lobby):
    ann, bob = lobby.playing_pair("chess fen=4k3/8/8/8/8/2p5/1P1B4/4K2Q_w_-_-_0_1")

    def check_repeats():
        for typed in ("Bxc3", "d2c3"):
            ann.ok(f"move {typed} ply=0 match=1")
        for typed in ("bxc3", "b2c3", "nonsense"):
            assert ann.refused(f"move {typed} ply=0 match=1") == "stale"

    ann.ok("move d2c3 ply=0 match=1")
    bob.ok("move Kd8")
    check_repeats()
    assert moves_seen_by(bob) == [(0, "Bxc3"), (1, "Kd8")]
    bob.ok("resign")
    for player in (ann, bob):
        player.ok("stand")
    check_repeats()


def test_a_bare_move_keeps_its_case_even_where_it_looks_like_a_slip_of_a_verb(lobby):
    ann = lobby.person("ann")
    ann.type("play chess bot=easy fen=4k3/8/8/8/8/2p5/3B4/4K2R_w_K_-_0_1")
    assert "played" not in ann.type("bxc3")
    assert "You played Bxc3." in ann.type("Bxc3")


def test_other_games_options_and_moves_still_ignore_case(lobby):
    ann, bob = lobby.playing_pair("GOMOKU Rule=RENJU opening=H8 CLOCK=5M")
    bob.ok("move A1")
    assert (ann.last("start")["options"]["opening"], moves_seen_by(ann)) == ("h8", [(1, "a1")])


def test_a_move_too_wide_to_list_is_checked_by_the_game(lobby):
    ann, bob = lobby.playing_pair("battleship")
    assert ann.refused("move fleet a1-a5 a1-a4 c1-c3 d1-d3 e1-e2") == "illegal"
    ann.ok("move A5 A1, B1 B4, C1 C3, D1 D3, E1 E2")
    assert (moves_seen_by(ann), moves_seen_by(bob)) == ([(0, FLEET)], [(0, "a fleet")])
    assert "wide" not in ann.last("turn")


def test_each_seat_is_offered_a_secret_draw_of_a_wide_move_which_a_restart_keeps(lobby):
    ann, bob = lobby.playing_pair("battleship")
    first, second = (each.last("turn") for each in (ann, bob))
    assert first["wide"] and first["legal"][-1].startswith("fleet ")
    assert first["legal"][-1] != second["legal"][-1]
    lobby.restart()
    assert lobby.resume(ann).last("turn")["legal"] == first["legal"]


def test_at_their_own_pace_no_seat_waits_for_the_other(lobby):
    ann, bob = lobby.playing_pair("battleship")
    bob.ok("move a1-a5")
    bob.ok("move b1-b4")
    ann.ok("move j1-j5")
    assert moves_seen_by(ann) == [(1, "a ship"), (1, "a ship"), (0, "j1-j5")]
    lobby.restart()
    assert own_ships(lobby.resume(bob)) == ["a1-a5", "b1-b4"]


def test_a_persons_board_is_not_drawn_again_for_a_hidden_move_that_leaves_it_as_it_was(lobby):
    ann, bob = lobby.person("ann"), lobby.login("bob")
    ann.type("play battleship")
    bob.ok("play battleship")
    assert ann.type("a1-a5").count("\n") > 10
    bob.ok("move b1-b5")
    shown = ann.screen()
    assert "bob played a ship." in shown and shown.count("\n") < 5


def test_a_numbered_move_that_the_opponent_has_overtaken_is_played_once(lobby):
    ann, bob = lobby.playing_pair("grab")
    bob.ok("move a ply=0 match=1")
    assert ann.refused("move a ply=0 match=1") == "stale"
    ann.ok("move b ply=0 match=1")
    ann.ok("move b ply=0 match=1")
    assert ann.refused("move c ply=1 match=1") == "stale"
    assert moves_seen_by(bob) == [(1, "a"), (0, "b")]


def test_a_house_bot_whose_choice_was_taken_meanwhile_is_asked_again(lobby):
    ann = lobby.login("ann")
    ann.ok("play grab bot=easy")
    first = lobby.bot_requests.pop()
    ann.ok("move a")
    lobby.hub.referee.house_moved(first, "a")
    lobby.house_thinks()
    assert ann.last("over")["reason"] == "rules"


def test_both_clocks_run_at_their_own_pace_and_a_step_earns_no_time(lobby):
    ann, bob = lobby.playing_pair("battleship clock=1m+5s")
    lobby.wait(10)
    ann.ok(f"move {FLEET}")
    ann.ok("undo")
    ann.ok(f"move {FLEET}")
    assert ann.last("moved")["clock_ms"] == [50_000, 50_000]
    ann.ok("move done")
    lobby.wait(20)
    assert bob.ok("look")["clock_ms"] == [55_000, 30_000]


def test_the_opponents_moves_do_not_put_off_a_deadline(lobby):
    ann, _ = lobby.playing_pair("grab hurry=yes")
    lobby.wait(6)
    ann.ok("move e")
    lobby.wait(5)
    assert moves_seen_by(ann) == [(0, "e"), (1, "a")]


def test_a_step_is_undone_though_the_opponent_has_moved_since(lobby):
    ann, bob = lobby.playing_pair("battleship")
    assert ann.refused("undo") == "not_allowed"
    for client, move in ((ann, "a1-a5"), (bob, "j1-j5"), (ann, "b1-b4"), (bob, "i1-i4")):
        client.ok(f"move {move}")
    assert ann.last("turn")["can_undo"]
    for client in (ann, bob, ann):
        client.ok("undo")
    assert [each["undoes"] for each in bob.received("moved")[4:]] == [[2], [3], [0]]
    assert "can_undo" not in ann.last("turn")
    lobby.restart()
    ann, bob = lobby.resume(ann), lobby.resume(bob)
    assert (own_ships(ann), own_ships(bob)) == ([], ["j1-j5"])
    ann.ok("resign")
    assert verify(ann.ok("export")["record"], GAMES).result.winner == 1


def test_a_finished_turn_or_a_step_that_the_opponent_built_on_stands(lobby):
    ann, _ = lobby.playing_pair("battleship")
    ann.send(f"move {FLEET}", "move done")
    assert ann.refused("undo") == "not_allowed"
    cy, dee = lobby.playing_pair("grab", ("cy", "dee"))
    cy.ok("move a")
    dee.ok("move on")
    assert "built on that step" in cy.error("undo")["message"]
    cy.ok("move b")


def test_undoing_cannot_run_a_match_into_its_limit_of_plies(lobby, monkeypatch):
    assert MAX_UNDOS == 200
    monkeypatch.setattr("gamelobby.match.room.MAX_UNDOS", 2)
    ann, _ = lobby.playing_pair("grab")
    replies = ann.send(*["move a", "undo"] * 3)
    assert [reply["type"] for reply in replies] == ["ok"] * 5 + ["error"]


def test_undo_points_to_takeback_in_other_games(lobby):
    ann, _ = lobby.playing_pair()
    ann.ok("move 4")
    assert ann.error("undo")["commands"] == ["takeback"]


def test_a_game_whose_move_is_called_undo_keeps_it(make_lobby):
    class Older(Stakes):
        def legal(self, state, seat):
            return ["undo", "redo"]

    games = discover().games
    games.add(Older())
    ann = make_lobby(games=games).person("ann")
    ann.type("play stakes bot=easy")
    assert "You played undo." in ann.type("undo")


@pytest.mark.parametrize("how", ["resigned", "timeout", "abandoned"])
def test_a_game_scores_each_kind_of_forfeit(lobby, how):
    ann, bob = lobby.playing_pair("stakes clock=5m/move")
    ann.ok("move double")
    if how == "resigned":
        bob.ok("resign")
    elif how == "timeout":
        lobby.wait(301)
    else:
        bob.drop()
        lobby.wait(61)
        ann.ok("claim")
    over = ann.last("over")
    assert (over["winner"], over["reason"], over["scores"]) == (0, how, [2, 0])
    record = ann.ok("export")["record"]
    assert verify(record, GAMES).result.scores == (2, 0)
    with pytest.raises(BadRecord, match="scores that forfeit otherwise"):
        verify(sealed(record | {"result": record["result"] | {"scores": [64, 0]}}), GAMES)


def test_a_game_can_make_a_timeout_a_draw(lobby):
    ann = lobby.person("ann")
    bob = lobby.login("bob")
    ann.type("create stakes clock=5m/move")
    bob.send("sit 1", "ready")
    ann.type("ready")
    ann.type("move quit now")
    lobby.wait(301)
    assert "It is a draw: time is no object." in ann.screen()


def test_a_crash_in_scoring_lets_nobody_escape_a_loss(lobby, failures):
    ann, bob = lobby.playing_pair("stakes")
    ann.ok("move k♠")
    bob.ok("resign")
    assert (ann.last("over")["winner"], ann.last("over")["reason"]) == (0, "resigned")
    assert "could not score a forfeit" in failures.pop()


def test_the_page_gets_its_own_picture_with_each_move_and_no_secret_in_it(lobby):
    ann, bob = lobby.playing_pair("battleship")
    watcher = lobby.login("cy")
    for client in (ann, bob, watcher):
        client.ok("views drawn")
    watcher.ok("watch 1")
    ann.ok("move a1-a5")
    own, others, watched = (each.last("moved")["picture"] for each in (ann, bob, watcher))
    assert own["ties"]["b1-b4"] == ["own b1", "own b4"]
    assert "b1-b4" in own["either_way"]
    assert ["#" in str(picture["parts"]) for picture in (own, others, watched)] == [
        True,
        False,
        False,
    ]
    assert (watched["ties"], own) == ({}, ann.ok("look")["picture"])
