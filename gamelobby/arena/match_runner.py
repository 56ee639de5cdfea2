"""Playing one match: a room, with a bot's process at each seat.

A bot gets its turns and nothing else, so it never has the dice or the other seat's view. The room
keeps the clocks and deadlines, as on a server. Its play time is what the stopwatch charges to the
bots that think, so it stands still for whatever is not their doing.
"""

import time
from collections.abc import Container, Sequence
from math import inf

from msgspec.structs import replace

from gamelobby.bots.drivers.driver import Driver, Question
from gamelobby.bots.failures import BotFailed, BotKilled, GameFailed, Resigned
from gamelobby.bots.house_code import HouseCodeRefused
from gamelobby.bots.python.wire import PATIENCE_SECONDS
from gamelobby.common.steps import Steps
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.match.room import LAG_GRACE_MS, Regulations, Room
from gamelobby.replies import Ending
from gamelobby.rules import Entry

from .match_spec import Conditions, MatchSpec
from .records import Afterword, Forfeit, Notes, Played, Thought

_OUTPUT_PER_MATCH = 100_000
_LAST_THOUGHT_SECONDS = 5
"""How long a bot may think on after its match is over, and still keep its process."""


class _Seat:
    """A bot in one match."""

    def __init__(self, number: int, driver: Driver, clock: str) -> None:
        self.number, self.driver, self.has_clock = number, driver, clock != "off"
        self.is_house = driver.spec.kind == "house"
        self.thinking_about: int | None = None
        """The ply that it was asked for, until its answer has been dealt with."""
        self.asked_at = 0.0
        self.allowed = inf
        """The seconds for this answer. A deadline's move renews a clock, but not these."""
        self.answer: str | None = None
        self._output_left = _OUTPUT_PER_MATCH

    def end_thought(self, ply: int | None = None) -> Thought:
        """`ply` is the one that its move got, which at its own pace can be a later one."""
        assert self.thinking_about is not None
        ply, self.thinking_about, self.answer = ply or self.thinking_about, None, None
        stopwatch, output = self.driver.stopwatch, self.driver.printout.take()
        ms, cpu_ms = round(1000 * stopwatch.wall), round(1000 * stopwatch.cpu)
        return Thought(ply, self.number, ms, output and self._kept(output), cpu_ms)

    def tell_end(self, end: MatchEnd) -> Steps[Afterword]:
        failure, detail = "", ""
        try:
            yield from self.driver.tell_end(end)
        except BotFailed as error:
            failure, detail = error.message, error.detail
        output = self.driver.printout.take()
        return Afterword(self.number, output and self._kept(output), failure, detail)

    def _kept(self, output: str) -> str:
        if self._output_left < 0:
            return ""
        self._output_left -= len(output)
        return output if self._output_left >= 0 else f"{output}\n[no more is kept of this match]\n"


class _Failure(Exception):
    def __init__(self, seat: _Seat, failure: BotFailed) -> None:
        self.seat, self.failure = seat, failure


class MatchRunner:
    """It is its room's `Time`."""

    def __init__(
        self,
        conditions: Conditions,
        spec: MatchSpec,
        drivers: Sequence[Driver],
        killed_before: Container[str],
    ) -> None:
        self._spec, self._killed_before = spec, killed_before
        self._options = {**conditions.own_options, **spec.opening.options}
        clocks = self._clocks = conditions.clock_of(spec.bots[0]), conditions.clock_of(spec.bots[1])
        self._seats = _Seat(0, drivers[0], clocks[0]), _Seat(1, drivers[1], clocks[1])
        self._histories: tuple[list[Entry], list[Entry]] = [], []
        """The log as each seat may see it."""
        self._thinkers: list[_Seat] = []
        self._thoughts: list[Thought] = []
        self._play_time = 0.0
        self._match = conditions.new_match(spec)
        house_seats = tuple(seat.number for seat in self._seats if seat.is_house)
        self._room = Room(self._match, Regulations(house_seats=house_seats, clocks=clocks), self)

    def now(self) -> float:
        return time.time()

    def play_time(self) -> float:
        return self._play_time

    def play(self) -> Steps[Played]:
        """Raises RunStopped if anything but the bots' play would decide the match."""
        began, match, forfeit = time.perf_counter(), self._match, None
        self._room.begin()
        try:
            self._stop_if_the_rules_failed()
            yield from self._get_ready()
            self._go_on()
            while match.live:
                yield
                if overdue := self._listen():
                    raise _Failure(overdue, (yield from overdue.driver.time_out()))
        except _Failure as failed:
            forfeit = yield from self._blame(failed.seat, failed.failure)
        self._stop_if_the_rules_failed()
        for seat in self._thinkers:
            yield from self._await_last_thought(seat)
        self._thoughts.sort(key=lambda thought: thought.ply)
        afterwords = []
        for seat in self._seats:
            if seat.driver.wants_end:
                afterwords.append((yield from seat.tell_end(self._end_for(seat.number))))
        notes = Notes(
            self._spec.seeds,
            len(self._spec.opening.plies),
            tuple(self._thoughts),
            forfeit,
            clocks=self._clocks,
            afterwords=tuple(afterwords),
        )
        first, second = (seat.driver.way_to_house_code for seat in self._seats)
        return Played(self._spec, match, notes, time.perf_counter() - began, (first, second))

    def _start_for(self, seat: int) -> MatchStart:
        return MatchStart(
            match=self._match.id,
            seat=seat,
            players=self._match.record.names,
            options=self._options,
            clocks=self._clocks,
        )

    def _end_for(self, seat: int) -> MatchEnd:
        match, result = self._match, self._match.record.result
        assert result is not None
        return MatchEnd(
            match=match.id,
            seat=seat,
            players=match.record.names,
            winner=result.winner,
            reason=result.reason,
            detail=result.detail,
            scores=result.scores,
            history=match.history(seat),
        )

    def _get_ready(self) -> Steps[None]:
        """Both processes start side by side."""
        try:
            for seat in self._seats:
                seat.driver.launch(self._spec.seeds[seat.number])
            for seat in self._seats:
                yield from seat.driver.begin(self._options, self._spec.seeds[seat.number])
            for seat in self._seats:
                yield from seat.driver.tell_start(self._start_for(seat.number))
        except BotFailed as failure:
            seat.driver.printout.take()
            raise _Failure(seat, failure) from None

    def _go_on(self) -> None:
        """Play whatever needs no bot, until some bot is thinking or the match is over."""
        match, room, opening = self._match, self._room, self._spec.opening.plies
        while match.live:
            room.start_time(len(match.log))
            for number in match.at.to_move:
                seat, ply = self._seats[number], match.due_ply(number)
                if ply is None or seat.thinking_about is not None:
                    continue
                if ply < len(opening):
                    if opening[ply][0] != number:  # At their own pace, both seats owe this ply.
                        continue
                    if room.move(*opening[ply]):
                        break
                self._ask(seat, ply)
            else:
                if self._thinkers:
                    return
                # Every move is held for an exact deadline, which nobody need really wait for.
                assert room.wake_at is not None
                self._play_time = max(self._play_time, room.wake_at)
                room.wake()

    def _ask(self, seat: _Seat, ply: int) -> None:
        match, times, number = self._match, self._room.times, seat.number
        first, second = self._histories
        for played in match.log[len(first) :]:
            first.append(entry := played.shown_to(0))
            is_same_for_both = played.public is None and not played.notices
            second.append(entry if is_same_for_both else played.shown_to(1))
        clock_ms = times.clock_ms() if times and seat.has_clock else None
        if seat.is_house:
            seat.allowed = PATIENCE_SECONDS
        elif clock_ms:
            seat.allowed = (clock_ms[number] + LAG_GRACE_MS) / 1000
        seat.thinking_about, seat.asked_at = ply, self._play_time
        if self._thinkers:
            seat.driver.leave_shared_core()
        self._thinkers.append(seat)
        seat.driver.ask(
            Question(
                match.id,
                match.id,
                ply,
                number,
                match.record.names,
                self._options,
                match.view(number),
                match.at.legal[number],
                self._histories[number],
                clock_ms,
                times.deadline_ms(number) if times and match.at.deadlines else None,
                match.game,
                self._clocks,
            )
        )

    def _listen(self) -> _Seat | None:
        """Take the answers that have come. The result is a seat whose time has run out."""
        has_answer = has_time_passed = False
        for seat in self._thinkers:
            try:
                seat.answer = seat.driver.answer()
            except BotFailed as failure:
                raise _Failure(seat, failure) from None
            has_answer |= seat.answer is not None
            has_time_passed |= seat.driver.stopwatch.lap(is_last=seat.answer is not None)
        if has_time_passed and (overdue := self._pass_time()):
            return overdue
        if has_answer:
            for seat in tuple(self._thinkers):
                if seat.answer is not None:
                    ply = self._take_answer(seat, seat.answer)
                    self._thinkers.remove(seat)
                    self._thoughts.append(seat.end_thought(ply))
        if has_answer or has_time_passed:
            self._go_on()
        return None

    def _take_answer(self, seat: _Seat, text: str) -> int | None:
        """The result is the ply that its move got, if it was played."""
        match, room, number, asked = self._match, self._room, seat.number, seat.thinking_about
        assert asked is not None
        ply = match.due_ply(number)
        if ply != asked and not match.is_due(number, asked):  # A deadline has moved for it.
            return None
        if room.move(number, text) or (
            (move := match.canonical(number, text)) and room.move(number, move)
        ):
            return ply
        self._stop_if_the_rules_failed()
        if ply == asked:
            raise _Failure(seat, seat.driver.refuse(text))
        return None  # The other's move may have made it illegal, so the bot is asked again.

    def _pass_time(self) -> _Seat | None:
        """When both think, the time is that of the one who was held up more."""
        room, timed = self._room, (seat for seat in self._thinkers if not seat.is_house)
        reached = min((seat.asked_at + seat.driver.stopwatch.charged for seat in timed), default=0)
        self._play_time = max(self._play_time, reached)
        while (alarm := room.wake_at) is not None and alarm <= self._play_time:
            verdict = room.wake().verdict
            if verdict and verdict.reason == "timeout" and verdict.winner is not None:
                return self._seats[1 - verdict.winner]
        for seat in self._thinkers if self._match.live else ():
            # The room judges the ply that is due, where both flags can fall at once.
            assert seat.thinking_about is not None
            is_rooms = not seat.is_house and self._match.is_due(seat.number, seat.thinking_about)
            if not is_rooms and seat.driver.stopwatch.charged > seat.allowed:
                return seat
        return None

    def _blame(self, seat: _Seat, failure: BotFailed) -> Steps[Forfeit | None]:
        """The seat loses, unless its failure says nothing of its strength."""
        name, ply = seat.driver.spec.name, seat.thinking_about
        if ply is not None:
            self._thinkers.remove(seat)
            self._thoughts.append(seat.end_thought())
        if isinstance(failure, Resigned):
            self._room.resign(seat.number)
            return None
        if failure.reason in ("crash", "timeout"):
            yield from seat.driver.check_machine()
        if failure.was_killed and (seat.is_house or name not in self._killed_before):
            raise BotKilled(name)
        if seat.is_house and not isinstance(failure, HouseCodeRefused):
            raise GameFailed(f"the house bot {name} {failure.message}", failure.detail)
        ending = Ending(1 - seat.number, failure.reason, f"{name} {failure.message}")
        self._room.end(ending)
        # If its flag fell, the room has ended the match already, without knowing whom to name.
        scored = self._match.record.result
        assert scored is not None
        if scored.reason == ending.reason:
            ending = replace(ending, winner=scored.winner, scores=scored.scores)
        self._match.finish(ending, round(1000 * self.now()))
        return Forfeit(seat.number, ply, failure.reason, failure.message, failure.detail)

    def _await_last_thought(self, seat: _Seat) -> Steps[None]:
        """Otherwise a race would decide whether the bot remembers this match in its next."""
        driver = seat.driver
        allowed = min(seat.allowed, driver.stopwatch.charged + _LAST_THOUGHT_SECONDS)
        try:
            while seat.answer is None and driver.answer() is None:
                if driver.stopwatch.charged > allowed:
                    driver.stop()
                    break
                yield
                driver.stopwatch.lap()
        except BotFailed:
            pass  # The match has its result, and the bot's next one gets a new process.
        self._thoughts.append(seat.end_thought())

    def _stop_if_the_rules_failed(self) -> None:
        if fault := self._match.failure:
            raise GameFailed.of_rules(fault)
