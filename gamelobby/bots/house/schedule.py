"""Which house bot thinks next. It knows no process and no clock.

The requests of one game and level wait in a *line*, and busy lines get equal thinking time, by
weighted fair queueing: the next request is the one whose line will have had the least once it is
solved. So a cheap move goes ahead of dear ones, but only until its line has had as much as they.
"""

from collections.abc import Callable

from attrs import Factory, define

from gamelobby.match.bot_request import BotRequest

CHEAP_SECONDS = 0.1
OVERDUE_SECONDS = 2
_LEAST_COST = 0.001
"""No move is free, or its line could keep the others waiting for ever."""

GameVersion = tuple[str, int]


@define(eq=False)
class _Line:
    game: GameVersion
    waiting: dict[int, BotRequest] = Factory(dict)
    """By match, the earliest first."""
    measured: float | None = None
    """A moving average of the seconds that a move takes."""
    served: float = 0
    """The seconds of thinking that the line has had, or has let pass while it was empty."""

    @property
    def cost(self) -> float:
        return max(self.measured or 0, _LEAST_COST)


@define(eq=False)
class Job:
    """A request that is being solved."""

    request: BotRequest
    line: _Line
    expected_seconds: float
    is_overdue: bool = False
    """An overdue job may have hung, so it counts only against its own game's places."""

    @property
    def overdue_after(self) -> float:
        return max(OVERDUE_SECONDS, 4 * self.expected_seconds)


class Schedule:
    def __init__(self, places: int, is_wanted: Callable[[BotRequest], bool]) -> None:
        self._places, self._is_wanted = places, is_wanted
        self._most_jobs = 3 * places + 8  # Overdue ones included, since each is a process.
        self._lines: dict[tuple[GameVersion, str], _Line] = {}
        self._jobs: list[Job] = []
        self._par = 0.0
        """What a line counts as having had when it joins, so that none saves up while empty."""

    def add(self, request: BotRequest) -> None:
        """It replaces any request of its match, since that one was taken back."""
        self._joined_line(request).waiting[request.match] = request

    def begin(self) -> Job | None:
        """The next job, if a request waits and there is a place for it."""
        busy = [line for line in self._lines.values() if line.waiting]
        for line in sorted(busy, key=lambda line: line.served + line.cost):
            if self._has_place(line) and (request := self._first_wanted(line)):
                self._par = max(self._par, line.served)
                line.served += line.cost
                self._jobs.append(job := Job(request, line, line.cost))
                return job
        return None

    def end(self, job: Job, seconds: float | None) -> None:
        """`seconds` is how long the bot thought, or None if it gave no move."""
        self._jobs.remove(job)
        line = job.line
        if seconds is None:
            line.served += OVERDUE_SECONDS  # Otherwise a bot that always fails would seem cheap.
        else:
            line.served += max(seconds, _LEAST_COST) - job.expected_seconds
            line.measured = seconds if line.measured is None else (3 * line.measured + seconds) / 4

    def put_back(self, job: Job) -> None:
        """For a job that could not be started. Its request is first in its line again."""
        self._jobs.remove(job)
        job.line.served -= job.expected_seconds
        job.line.waiting = {job.request.match: job.request} | job.line.waiting

    def _joined_line(self, request: BotRequest) -> _Line:
        game = request.game, request.version
        line = self._lines.setdefault((game, request.level), _Line(game))
        if not line.waiting:
            line.served = max(line.served, self._par)
        return line

    def _first_wanted(self, line: _Line) -> BotRequest | None:
        while line.waiting:
            if self._is_wanted(request := line.waiting.pop(next(iter(line.waiting)))):
                return request
        return None

    def _has_place(self, line: _Line) -> bool:
        own = [job for job in self._jobs if job.line.game == line.game]
        # A bot cannot be interrupted, so two places are kept for those who must not wait for one.
        if line.cost <= CHEAP_SECONDS and all(job.line is not line for job in own):
            places = self._places + 2
        else:
            places = self._places + (0 if own else 1)
        in_time = sum(not job.is_overdue for job in self._jobs)
        return max(in_time, len(own)) < places and len(self._jobs) < self._most_jobs
