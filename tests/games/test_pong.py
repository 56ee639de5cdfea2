from random import Random

import pytest
from attrs import evolve

from gamelobby.common.refusals import Refused
from gamelobby.games.pong import Pong
from gamelobby.games.pong.court import Court, ticks
from gamelobby.games.pong.game import Ball
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Dice
from tests.daemons import EXAMPLES, run

PONG = Pong()
START = Playthrough(PONG).state


def flight(y, dy, hits=0, paddles=(240, 240)):
    """The ball on its way to B."""
    return evolve(START, ball=Ball(y, dy), hits=hits, paddles=paddles, seat=1)


def stroke(state, height, seed=0):
    step = PONG.play(state, state.seat, str(height), Dice(bytes([seed % 256, seed // 256])))
    return step.state, step.notices[0].data


def test_a_serves_first_from_where_it_puts_its_paddle():
    state, logged = stroke(START, 96)
    assert logged == {"end": "A", "height": 96, "status": "INIT"}
    assert (state.ball.y, state.seat) == (96, 1)


def test_a_serve_draws_dy_within_240():
    assert {stroke(START, 240, seed)[0].ball.dy for seed in range(5000)} == set(range(-240, 241))


@pytest.mark.parametrize(
    ("y", "arrives"), [(0, 0), (480, 480), (500, 460), (-30, 30), (1000, 40), (-500, 460)]
)
def test_the_ball_is_folded_at_the_walls(y, arrives):
    assert Court(640, 480).folded(y) == arrives


@pytest.mark.parametrize(
    ("ball", "status"), [(159, "MISS"), (160, "HIT"), (200, "HIT"), (240, "HIT"), (241, "MISS")]
)
def test_within_40_of_the_paddles_middle_is_a_hit(ball, status):
    assert stroke(flight(100, ball - 100), 200)[1] == {"end": "B", "height": 200, "status": status}


def test_the_next_dy_is_twelve_times_the_offset_with_spin_that_grows():
    third_hits = [stroke(flight(100, 110, hits=2), 200, seed)[0] for seed in range(1000)]
    assert {(state.ball.y, state.hits) for state in third_hits} == {(210, 3)}
    assert {state.ball.dy for state in third_hits} == set(range(120 - 30, 120 + 31))


def test_flights_shorten_and_so_does_the_reach():
    assert [ticks(hits) for hits in (0, 1, 11, 12, 50)] == [60, 56, 16, 12, 12]
    assert PONG.legal(flight(0, 0), 1) == tuple(map(str, range(40, 441, 8)))
    late = flight(0, 0, hits=12, paddles=(240, 400))
    assert PONG.legal(late, 1) == tuple(map(str, range(304, 441, 8)))


def test_the_points_winner_serves_so_the_ends_alternate():
    state, _ = stroke(flight(100, 0, hits=5), 240)
    assert (state.score, state.seat, state.ball, state.hits) == ((1, 0), 0, None, 0)


def test_the_first_to_seven_wins():
    assert PONG.outcome(stroke(evolve(flight(0, 0), score=(5, 6)), 240)[0]) is None
    outcome = PONG.outcome(stroke(evolve(flight(0, 0), score=(6, 6)), 240)[0])
    assert (outcome.winner, outcome.scores) == (0, (7, 6))


def test_the_match_is_opened_with_its_courts_size():
    match = Playthrough(PONG, {"width": 300, "height": 200})
    assert (match.view(0)["width"], match.view(0)["paddles"]) == (300, [96, 96])
    assert (match.legal(0)[0], match.legal(0)[-1]) == ("40", "160")
    with pytest.raises(Refused, match="multiple of 8"):
        Playthrough(PONG, {"height": 204})


@pytest.mark.parametrize(
    ("text", "why"), [("8", "stick out"), ("96", "cannot get to 96"), ("243", "240 and 248")]
)
def test_a_refusal_names_its_cause(text, why):
    view = PONG.view(flight(0, 0, hits=12), 1)
    assert why in PONG.explain(view, 1, text).message


def test_the_board_shows_the_flight_and_the_paddles():
    lines = PONG.board(PONG.view(flight(80, 320, paddles=(80, 240)), 1)).splitlines()
    rows = {int(line[:3]): line[5:-1] for line in lines if line.endswith("|")}
    assert [y for y, row in rows.items() if row[0] == "#"] == [40, 80, 120]
    assert [y for y, row in rows.items() if row[-1] == "#"] == [200, 240, 280]
    assert (rows[80][1], rows[400][-2]) == (".", "O")


def test_both_screens_show_the_same_ball_and_the_log_is_read_from_an_index(lobby):
    ann, bob = lobby.playing_pair("pong")
    assert not bob.received("turn")
    ann.ok("move 240")
    assert ann.ok("look")["view"] == bob.last("turn")["view"]
    (entry,) = bob.ok("moves 1 from=0")["moves"]
    assert entry["notices"][0]["data"] == {"end": "A", "height": 240, "status": "INIT"}
    assert bob.ok("moves 1 from=1")["moves"] == []


def test_hard_sends_the_ball_where_the_opponent_cannot_get():
    match = Playthrough(PONG)
    state = flight(240, 0, hits=12, paddles=(40, 240))
    seen = evolve(match.seen(1), view=PONG.view(state, 1), legal=PONG.legal(state, 1))
    state, _ = stroke(state, PONG.house_move(seen, "hard", Random(0)))
    assert PONG.view(state, 0)["ball"]["arrives"] > 40 + 96 + 40


def test_the_example_bot_plays_a_real_server(server):
    done = run("python", EXAMPLES / "pong_bot.py", server.address)
    assert (done.returncode, done.stderr) == (0, "")
    assert "'status': 'MISS'" in done.stdout.splitlines()[-2]
