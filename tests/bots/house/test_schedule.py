"""The pool on a fake clock, with pretended processes that think for as long as a request says."""

from itertools import count
from math import inf

import pytest
from msgspec.json import decode, encode
from twisted.internet.error import ProcessTerminated
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from gamelobby.bots.house.pool import MOST_IDLE, Pool
from gamelobby.bots.house.schedule import OVERDUE_SECONDS
from gamelobby.bots.python.wire import PATIENCE_SECONDS, Answer
from gamelobby.catalog.discovery import Code
from gamelobby.match.bot_request import BotRequest


class Process:
    def __init__(self, house, protocol):
        self.house, self.protocol = house, protocol
        protocol.transport = self
        house.processes.append(self)

    def write(self, line):
        seconds = decode(line).get("options", {}).get("seconds")
        if seconds is not None:
            answer = encode(Answer("go", seconds)) + b"\n"
            self.house.callLater(seconds, self.protocol.outReceived, answer)

    def signalProcess(self, signal):
        self.house.processes.remove(self)
        self.house.callLater(0, self.protocol.processEnded, Failure(ProcessTerminated(signal=9)))


class House(Clock):
    """A pool with two places."""

    def __init__(self):
        super().__init__()
        self.processes, self.unwanted, self.waits, self.failed = [], set(), {}, set()
        self._matches, self._asked, self._restless = count(), {}, set()
        self._pool = Pool(
            self, self._spawn, Code(), lambda p: p.match not in self.unwanted, self._answered, 2
        )

    def _spawn(self, protocol, command):
        Process(self, protocol)

    def ask(self, game, level, seconds, *, matches=1, again=False):
        """With `again`, each match asks for its next move as soon as it has one."""
        numbers = [next(self._matches) for _ in range(matches)]
        for match in numbers:
            if again:
                self._restless.add(match)
            options = {"seconds": None if seconds == inf else seconds}
            self._think(BotRequest(match, 0, game, level, 0, options, 0, None, ("go",), ()))
        return numbers

    def run(self, seconds):
        end = self.seconds() + seconds
        while self.calls and (due := self.calls[0].getTime()) <= end:
            self.advance(due - self.seconds())
        self.advance(end - self.seconds())

    def longest_wait(self, matches):
        return max(self.waits.get(match, inf) for match in matches)

    def _think(self, request):
        self._asked[request.match] = self.seconds()
        self._pool.think(request)

    def _answered(self, request, answer):
        match = request.match
        self.waits[match] = max(self.waits.get(match, 0), self.seconds() - self._asked[match])
        if answer != "go":
            self.failed.add(match)
        if match in self._restless:
            self._think(request)


@pytest.fixture
def house():
    return House()


def test_an_easy_move_goes_first_and_unwanted_requests_are_skipped(house):
    house.ask("four", "hard", 1, matches=5)
    house.ask("four", "easy", 0.001)
    house.unwanted.add(2)
    house.run(5)
    assert list(house.waits) == [5, 0, 1, 3, 4]


def test_among_200_matches_an_easy_move_waits_for_no_hard_one(house):
    hard = house.ask("four", "hard", 0.4, matches=100, again=True)
    house.run(5.1)
    easy = house.ask("four", "easy", 0.002, matches=100)
    house.run(20)
    assert house.longest_wait(easy) < 0.21
    assert house.longest_wait(hard) < 20.5


def test_a_moves_cost_is_measured_and_not_told_from_its_level(house):
    house.ask("chess", "easy", 3, matches=20, again=True)
    house.ask("nim", "hard", 0.2)
    house.run(10)
    quick = house.ask("nim", "hard", 0.2, matches=15)
    house.run(10)
    assert house.longest_wait(quick) < 3.01


def test_of_the_moves_that_wait_for_a_place_the_cheaper_go_first(house):
    house.ask("four", "hard", 1.5, matches=20, again=True)
    house.ask("four", "medium", 0.15)
    house.run(10)
    medium = house.ask("four", "medium", 0.15, matches=8)
    house.run(20)
    assert house.longest_wait(medium) < 1.5 + 8 * 0.15


def test_a_flood_of_cheap_moves_does_not_starve_a_dear_one(house):
    house.ask("four", "hard", 1)
    house.run(2)
    house.ask("four", "easy", 0.02, matches=50, again=True)
    house.ask("four", "medium", 0.05, matches=50, again=True)
    house.run(20)
    dear = house.ask("four", "hard", 1)
    house.run(20)
    assert house.longest_wait(dear) < 3


def test_a_level_that_has_rested_has_saved_up_no_time(house):
    house.ask("four", "hard", 1)
    medium = house.ask("four", "medium", 0.5, matches=2, again=True)
    house.run(100)
    house.ask("four", "hard", 1, matches=50)
    house.run(50)
    assert house.longest_wait(medium) < 3


@pytest.mark.parametrize("seconds", [0.001, 1])
def test_the_hung_bots_of_one_game_do_not_delay_anothers(house, seconds):
    house.ask("four", "hard", seconds)
    house.run(2)
    for level in ("easy", "medium", "hard"):
        house.ask("stuck", level, inf, matches=20)
    house.run(OVERDUE_SECONDS)
    other = house.ask("four", "hard", seconds, matches=2)
    house.run(2)
    assert house.longest_wait(other) == pytest.approx(seconds)


def test_another_game_has_a_place_before_hung_bots_are_overdue(house):
    house.ask("four", "hard", 1)
    house.ask("slow", "hard", 20)
    house.run(21)
    house.ask("slow", "hard", inf, matches=20)
    other = house.ask("four", "hard", 1)
    house.run(2)
    assert house.longest_wait(other) == 1


def test_hung_bots_of_several_games_give_up_their_places_and_fail_in_the_end(house):
    house.ask("four", "hard", 1)
    house.run(2)
    hung = {match for game in "abc" for match in house.ask(game, "easy", inf, matches=2)}
    other = house.ask("four", "hard", 1)
    house.run(2 * PATIENCE_SECONDS)
    assert house.longest_wait(other) <= 2 * OVERDUE_SECONDS + 1
    assert house.failed == hung


def test_processes_are_bounded_however_many_games_hang_or_rest(house):
    for game in range(40):
        house.ask(f"resting{game}", "easy", 0.01)
    house.run(1)
    assert (len(house.waits), len(house.processes)) == (40, MOST_IDLE)
    for game in range(40):
        house.ask(f"stuck{game}", "easy", inf)
    house.run(PATIENCE_SECONDS - 1)
    assert len(house.processes) == MOST_IDLE + 14
