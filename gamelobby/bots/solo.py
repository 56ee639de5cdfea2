"""One bot with no referee, for `gamelobby bot` and `gamelobby replay`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from gamelobby.common.steps import Steps
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.match.room import LAG_GRACE_MS
from gamelobby.match.turn import Turn
from gamelobby.rules import Game, Options

from .drivers.driver import Driver, Question, Setting
from .drivers.kinds import driver_for, open_setting
from .failures import BotFailed, Resigned
from .opening import open_spec
from .specs import Spec
from .spelling import for_server


class SoloBot:
    """It plays one match at a time, and begins afresh whenever it is asked about another.

    A method that ends in -ing gives steps, for a caller with other things to wait for. Whatever
    runs the bot raises BotFailed.
    """

    def __init__(self, spec: Spec, setting: Setting) -> None:
        self.name, self._poller = spec.name, setting.poller
        self._driver, self._spare = driver_for(spec, setting), driver_for(spec, setting)
        self._keeps_spare = False
        self._match: int | None = None
        self._has_heard_start = False

    def take_output(self) -> str:
        return self._driver.printout.take()

    def start(self) -> None:
        """Have its process up, so that no clock pays for that."""
        self._poller.run(self._driver.start())

    def begin(self, match: int, options: Options, seed: int | None = None) -> None:
        """Have it ready for a match, with `seed` for its own chance."""
        self._poller.run(self._beginning(match, options, seed))

    def choose(self, turn: Turn) -> str:
        """A move that the server may take, within the turn's time."""
        return self._poller.run(self.choosing(turn))

    def part(self, start: MatchStart, end: MatchEnd) -> None:
        self._poller.run(self.parting(start, end))

    def starting_spare(self) -> Steps[None]:
        """Have a second process up, to take over at once if the first fails.

        A bot that cannot run twice at once has no spare, and is started again after a failure.
        """
        self._keeps_spare = True
        with suppress(BotFailed):
            yield from self._spare.start()
        self._spare.printout.take()

    def replacing_process(self) -> Steps[None]:
        """If a spare takes over, the next spare begins to start."""
        self._match = None
        self._driver.stop()
        self._driver, self._spare = self._spare, self._driver
        if self._keeps_spare:
            with suppress(BotFailed):  # It may have failed only because it ran beside the other.
                yield from self._driver.start()
        yield from self._driver.start()
        if self._keeps_spare:
            self._spare.printout.take()
            with suppress(BotFailed):
                self._spare.launch()

    def meeting(self, start: MatchStart) -> Steps[None]:
        if start.match != self._match:
            yield from self._beginning(start.match, start.options)
        if not self._has_heard_start:
            self._match = None
            yield from self._driver.tell_start(start)
            self._match, self._has_heard_start = start.match, True

    def choosing(self, turn: Turn) -> Steps[str]:
        if turn.match != self._match or not self._has_heard_start:
            yield from self.meeting(MatchStart.of(turn))
        self._driver.catch_up()
        try:
            return (yield from _answer_of(self._driver, turn))
        except Resigned:
            raise
        except BaseException:
            self._match = None
            raise

    def parting(self, start: MatchStart, end: MatchEnd) -> Steps[None]:
        if self._driver.wants_end:
            yield from self.meeting(start)
            self._match = None
            yield from self._driver.tell_end(end)

    def _beginning(self, match: int, options: Options, seed: int | None = None) -> Steps[None]:
        self._match = None
        yield from self._driver.begin(options, seed)
        self._match, self._has_heard_start = match, False

    def retire(self) -> None:
        for driver in (self._driver, self._spare):
            self._poller.run(driver.retire())

    def stop(self) -> None:
        self._driver.stop()
        self._spare.stop()


@contextmanager
def open_bot(
    name: str,
    game: str,
    *,
    rules: Iterable[str] = (),
    version: int | None = None,
) -> Iterator[SoloBot]:
    """Raises LoadError."""
    with open_spec(name, game, rules) as spec, open_setting(game, rules, version) as setting:
        bot = SoloBot(spec, setting)
        try:
            yield bot
            bot.retire()
        finally:
            bot.stop()


def _answer_of(driver: Driver, turn: Turn) -> Steps[str]:
    """The clock is a server's, so it is the time on the wall that counts."""
    allowed = inf if turn.time_left is None else turn.time_left + LAG_GRACE_MS / 1000
    driver.ask(_question_of(turn))
    while (text := driver.answer()) is None:
        if driver.stopwatch.wall > allowed:
            raise (yield from driver.time_out())
        yield
    if (move := for_server(turn, text)) is None:
        raise driver.refuse(text)
    return move


def _question_of(turn: Turn) -> Question:
    game: Game[Any] | None = None
    with suppress(Exception):  # A remote server's game need not be installed here.
        game = turn.game
    return Question(
        turn.table,
        turn.match,
        turn.ply,
        turn.seat,
        turn.players,
        turn.options,
        Raw(encode(turn.view)),
        turn.legal,
        turn.history,
        turn.clock_ms,
        turn.deadline_ms,
        game,
        turn.clocks,
    )
