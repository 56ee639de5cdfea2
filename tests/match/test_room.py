"""A room by itself: no lobby, socket or timer."""

from random import Random

import pytest
from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.match.match import Match
from gamelobby.match.playthrough import offline_record
from gamelobby.match.room import Attendance, Regulations, Room, State
from gamelobby.replies import Ending
from tests.world import GAMES, WIN_FOR_SEAT_0


class Time:
    seconds = 0.0

    def now(self):
        return self.seconds

    play_time = now


def new_room(game="connect4", clock="off", options=None, **regulations):
    record = offline_record(GAMES[game], options or {}, "ab" * 32, ("", ""))
    record.options["clock"], time = clock, Time()
    return Room(Match(record, GAMES[game]), Regulations(**regulations), time), time


def test_a_match_goes_from_asleep_through_playing_to_one_verdict():
    room, _ = new_room()
    assert (room.state, room.begin().turns, room.state) == (State.ASLEEP, (0,), State.PLAYING)
    *first, last = (room.move(ply % 2, move) for ply, move in enumerate(WIN_FOR_SEAT_0))
    assert [(each.turns, each.verdict) for each in first] == [((1,), None), ((0,), None)] * 3
    assert ([ply.ply for ply in last.plies], last.turns, last.verdict.winner) == ([6], (), 0)
    assert (room.state, room.move(1, "3"), room.resign(0).verdict) == (State.OVER, None, None)
    assert room.match.record.result == last.verdict


def test_a_move_out_of_turn_or_against_the_rules_changes_nothing():
    room, _ = new_room()
    room.begin()
    assert (room.move(1, "4"), room.move(0, "9"), room.match.log) == (None, None, [])


def test_a_move_made_at_once_is_held_until_the_other_comes():
    room, _ = new_room("pennies")
    room.begin()
    held = room.move(1, "Heads")
    assert ([ply.held for ply in held.plies], held.turns, room.state) == ([True], (), State.HOLDING)
    assert room.move(1, "Tails") is None
    both = room.move(0, "Tails")
    assert [(ply.ply, ply.move, ply.held) for ply in both.plies] == [
        (0, "Tails", False),
        (1, "Heads", False),
    ]


def test_a_clock_runs_from_when_the_seat_is_asked_and_the_room_says_when_to_wake_it():
    room, time = new_room(clock="2s/move", lag_grace_ms=250)
    room.begin()
    time.seconds = 10
    assert room.wake_at is None
    room.start_time(0)
    assert room.wake_at == 12.25
    time.seconds = 12.2
    assert room.wake().verdict is None
    time.seconds = 12.25
    assert (room.wake().verdict, room.wake_at) == (Ending(1, "timeout"), None)


def test_word_that_a_turn_was_sent_starts_no_clock_once_its_move_has_come():
    room, _ = new_room(clock="2s/move")
    room.begin()
    room.move(0, "4")
    room.start_time(0)
    assert room.wake_at is None


def test_no_clock_runs_for_a_house_bot_or_for_a_seat_that_is_excused():
    house, _ = new_room(clock="2s/move", house_seats=(0,))
    excused, _ = new_room(clock="2s/move")
    excused.attend(0, Attendance(is_away=True, is_excused=True))
    for room in (house, excused):
        room.begin()
        room.start_time(0)
        assert room.wake_at is None
    excused.attend(0, Attendance(is_away=True, is_overdue=True))
    excused.start_time(0)
    assert excused.wake_at == 2.25


def test_a_deadline_moves_for_a_silent_seat():
    room, time = new_room("hurry", lag_grace_ms=0)
    room.begin()
    room.start_time(0)
    room.move(1, "Heads")
    time.seconds = room.wake_at
    assert [(ply.move, ply.late) for ply in room.wake().plies] == [
        ("Tails", True),
        ("Heads", False),
    ]


def test_a_house_bot_declines_a_draw_and_grants_a_take_back():
    room, _ = new_room(house_seats=(1,))
    room.begin()
    room.move(0, "4")
    assert [each.status for each in room.offer(0, "draw").offers] == ["offered", "declined"]
    granted = room.offer(0, "takeback")
    assert ([ply.undoes for ply in granted.plies], granted.turns) == ([(0,)], (0,))


def act_at_random(room, time, rng):
    seat, kind = rng.randrange(2), rng.choice(["move"] * 6 + ["offer", "answer", "wait"])
    if kind == "wait":
        time.seconds += rng.choice([0.1, 1.5])
        return room.wake()
    if kind == "move":
        return room.move(seat, rng.choice(room.match.legal(seat) or ["?"]))
    if kind == "answer":
        return room.offer_from(1 - seat) and rng.choice([room.accept, room.decline])(seat)
    try:
        return room.offer(seat, rng.choice(["draw", "takeback", "takeback"]))
    except Refused:
        return None


@pytest.mark.parametrize("game", ["connect4", "hurry", "cards", "pong"])
def test_what_a_room_gives_to_store_brings_back_the_same_room(game):
    for seed in range(25):
        rng, (room, time) = Random(seed), new_room(game, "3s+1s", max_plies=60)
        record, stored, update = room.match.record, {}, room.begin()
        while not (update and update.verdict):
            room.start_time(len(room.match.log))
            if update := act_at_random(room, time, rng):
                stored |= {ply.ply: replace(ply) for ply in update.plies}
            if room.state is not State.OVER:
                plies = [stored[ply] for ply in sorted(stored)]
                again = Room(Match(record, GAMES[game], plies), Regulations(), time)
                again.begin()
                assert (again.state, again.match.state) == (room.state, room.match.state)
        assert (room.state, room.wake_at) == (State.OVER, None)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_whether_a_draw_offer_outlasts_two_early_moves_does_not_depend_on_their_order(order):
    room, time = new_room("hurry", options={"exact": True})
    room.begin()
    room.start_time(0)
    for seat in order:
        room.move(seat, "Heads")
    room.offer(1, "draw")
    time.seconds += 5
    assert (len(room.wake().plies), room.offer_from(1)) == (2, "draw")
