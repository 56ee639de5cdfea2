"""Every live slow match, awake or asleep: whose move it is, and when it next needs attention.

A match's room keeps its clocks while it is awake, and reports each turn here. While it sleeps,
its record here is all that memory holds of it.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush

from gamelobby.common.timers import Timer
from gamelobby.match.records import MatchRecord

from ..journal import HOUSE
from ..referee.hosted_room import Progress, TimeLeft
from ..runtime import Runtime
from ..waiting import SlowGone, SlowRecord
from .club_clock import ClubClock

_TICK_MS = 60_000
_ALARMS_AT_ONCE = 50
_LONGEST_WARNING_MS = 12 * 3_600_000
OVERDUE_MS = 60_000
"""A match that is still live so long after its time ran out cannot be ended by its own room."""


class SlowMatches(dict[int, SlowRecord]):
    """By match."""

    def __init__(
        self,
        runtime: Runtime,
        clock: ClubClock,
        notify: Callable[[int, str, int | None, int], None],
    ) -> None:
        """`notify` takes a player, a kind of notification, who has caused it, and the match."""
        self._runtime, self.clock, self._notify = runtime, clock, notify
        self.of_table: dict[int, SlowRecord] = {}
        self.settled: set[int] = set()
        """The matches that are awake, and wait for nothing but a person's move."""
        self.on_due: Callable[[SlowRecord, bool], object] = lambda record, is_overdue: None
        self.on_holiday_end: Callable[[int], object] = lambda player: None
        self._of_player: dict[int, list[SlowRecord]] = {}
        self._alarms: list[tuple[int, int]] = []
        """A heap of club times, each with a match, or with minus a player whose holiday ends."""
        self._timer: Timer | None = None
        self._timer_ms = 0

    def restore(self, records: Iterable[SlowRecord], holidaymakers: Iterable[int]) -> None:
        for record in records:
            self._index(record)
        self._rebuild_alarms()
        for player in holidaymakers:
            self.holiday_changed(player)
        self._set_timer()

    def of(self, player: int) -> list[SlowRecord]:
        return self._of_player.get(player, [])

    def add(self, match: MatchRecord) -> None:
        """Nothing is due in it until its room has reported."""
        if match.id not in self:
            record = SlowRecord(match.id, match.table_id, *match.players, -1, None, None, 0, False)
            self._index(record)
            self._runtime.store(record)

    def remove(self, match: int) -> None:
        if (record := self.pop(match, None)) is None:
            return
        del self.of_table[record.table_id]
        self.settled.discard(match)
        for player in set(record.players) - {HOUSE}:
            self._of_player[player].remove(record)
            if not self._of_player[player]:
                del self._of_player[player]
        self._runtime.store(SlowGone(match))

    def set_asleep(self, record: SlowRecord, asleep: bool) -> None:
        record.asleep = asleep
        self.settled.discard(record.id)
        self._runtime.store(record)

    def take_progress(self, progress: Progress) -> None:
        """A report that is repeated, as after a restart, changes nothing."""
        if (record := self.get(progress.match)) is None:
            return
        (self.settled.add if progress.is_settled else self.settled.discard)(record.id)
        owed = tuple(seat for seat, due in enumerate(record.dues) if due is not None)
        if (progress.ply, progress.owing) == (record.ply, owed):
            return
        is_new_ply, left_ms = progress.ply != record.ply, progress.clock_ms
        record.ply = progress.ply
        record.due0, record.due1 = (
            self.clock.own_ms(player) + left_ms[seat] if seat in progress.owing else None
            for seat, player in enumerate(record.players)
        )
        if is_new_ply:
            shortest = min((left_ms[seat] for seat in progress.owing), default=0)
            record.warn_ms = min(shortest // 4, _LONGEST_WARNING_MS)
            for seat in progress.owing:
                self._notify(record.players[seat], "turn", record.players[1 - seat], record.id)
        self._runtime.store(record)
        self._add_alarm(record)

    def time_left(self, match: int) -> TimeLeft | None:
        """For the room that takes the match up. None if the match is not slow."""
        if (record := self.get(match)) is None:
            return None
        first, second = (
            None if due is None or player == HOUSE else due - self.clock.own_ms(player)
            for player, due in zip(record.players, record.dues, strict=True)
        )
        return TimeLeft(record.ply, (first, second))

    def turn_in(self, record: SlowRecord) -> tuple[tuple[int, ...], int | None]:
        """The seats that owe a move, and the milliseconds until the first runs out of time."""
        owing = tuple(seat for seat, due in enumerate(record.dues) if due is not None)
        ends = min((at for _, at in self._deadlines(record)), default=None)
        return owing, None if ends is None else max(0, ends - self.clock.now_ms())

    def holiday_changed(self, player: int) -> None:
        for record in self.of(player):
            self._add_alarm(record)
        if left := self.clock.holiday_left_ms(player):
            heappush(self._alarms, (self.clock.now_ms() + left, -player))
            self._set_timer()

    def _index(self, record: SlowRecord) -> None:
        self[record.id] = self.of_table[record.table_id] = record
        for player in record.players:
            if player != HOUSE:
                self._of_player.setdefault(player, []).append(record)

    def _deadlines(self, record: SlowRecord) -> Iterator[tuple[int, int]]:
        """Each player who owes a move, with the club time at which their time runs out."""
        for player, due in zip(record.players, record.dues, strict=True):
            if due is not None and player != HOUSE:
                yield player, self.clock.when_own_time_is(player, due)

    def _next_alarm(self, record: SlowRecord) -> int | None:
        return min((at - record.warn_ms for _, at in self._deadlines(record)), default=None)

    def _add_alarm(self, record: SlowRecord) -> None:
        """Its earlier alarms stay, and find nothing to do."""
        if len(self._alarms) > 2 * len(self) + 1000:
            self._rebuild_alarms()
        if (at := self._next_alarm(record)) is not None:
            heappush(self._alarms, (at, record.id))
        self._set_timer()

    def _rebuild_alarms(self) -> None:
        alarms = ((self._next_alarm(record), record.id) for record in self.values())
        holidays = [alarm for alarm in self._alarms if alarm[1] < 0]
        self._alarms = [(at, match) for at, match in alarms if at is not None] + holidays
        heapify(self._alarms)

    def _set_timer(self) -> None:
        if not self._alarms:
            return
        now = self.clock.now_ms()
        at = min(now + _TICK_MS, max(self._alarms[0][0], now + 10))
        if self._timer is None or at < self._timer_ms:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_ms = self._runtime.later((at - now) / 1000, self._tick), at

    def _tick(self) -> None:
        self._timer, now = None, self.clock.now_ms()
        self.clock.store()
        for _ in range(_ALARMS_AT_ONCE):
            if not self._alarms or self._alarms[0][0] > now:
                break
            _, match = heappop(self._alarms)
            if match < 0:
                self.on_holiday_end(-match)
            elif record := self.get(match):
                self._ring(record, now)
        if not self:
            self._alarms = sorted(alarm for alarm in self._alarms if alarm[1] < 0)
        self._set_timer()

    def _ring(self, record: SlowRecord, now: int) -> None:
        at = self._next_alarm(record)
        if at is None or at > now:
            return  # A move or a holiday has given it a later alarm.
        if record.warn_ms:
            for player, _ in self._deadlines(record):
                self._notify(player, "clock", record.players[record.seat0 == player], record.id)
            record.warn_ms = 0
            self._runtime.store(record)
            self._add_alarm(record)
        else:
            heappush(self._alarms, (now + OVERDUE_MS, record.id))
            self.on_due(record, now - at >= OVERDUE_MS and not record.asleep)
