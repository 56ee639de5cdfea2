"""One bot behind plain blocking calls, for `gamelobby bot` and `gamelobby replay`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from gamelobby.common.steps import Steps
from gamelobby.match.room import LAG_GRACE_MS
from gamelobby.match.turn import Turn
from gamelobby.rules import Game, Options

from .drivers.driver import Driver, Question, Setting
from .drivers.kinds import driver_for, open_setting
from .failures import BotFailed
from .specs import Spec, checked_spec


class SoloBot:
    def __init__(self, spec: Spec, setting: Setting) -> None:
        self.name, self._poller = spec.name, setting.poller
        self._driver, self._spare = driver_for(spec, setting), driver_for(spec, setting)
        self._match: int | None = None

    def take_output(self) -> str:
        return self._driver.printout.take()

    def start(self) -> None:
        """Have its process up, so that no clock pays for that. Raises BotFailed."""
        self._poller.run(self._driver.start())

    def start_spare(self) -> None:
        """Have a second process up, to take over at once if the first fails.

        A bot that cannot run twice at once has no spare, and is started again after a failure.
        """
        with suppress(BotFailed):
            self._poller.run(self._spare.start())
        self._spare.printout.take()

    def use_spare(self) -> None:
        """After a failure. The next spare begins to start. Raises BotFailed."""
        self._driver, self._spare = self._spare, self._driver
        try:
            self.start()
        except BotFailed:  # It may have failed only because it ran beside the other.
            self.start()
        with suppress(BotFailed):
            self._spare.launch()

    def begin(self, match: int, options: Options, seed: int | None = None) -> None:
        """Have it ready for a match, with `seed` for its own chance. Raises BotFailed."""
        self._match = None
        self._poller.run(self._driver.begin(options, seed))
        self._match = match

    def choose(self, turn: Turn) -> str:
        """One of `turn.legal`, within the turn's time. Raises BotFailed."""
        if turn.match != self._match:
            self.begin(turn.match, turn.options)
        self._driver.catch_up()
        self._match = None
        move = self._poller.run(_answer_of(self._driver, turn))
        self._match = turn.match
        return move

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
    clock: str = "off",
    version: int | None = None,
) -> Iterator[SoloBot]:
    """A Gomocup engine learns from the table's `clock` how to spend its time. Raises LoadError."""
    spec = checked_spec(name, game)
    with open_setting(game, rules, clock, version) as setting:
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
    while (move := driver.answer()) is None:
        if driver.stopwatch.wall > allowed:
            raise (yield from driver.time_out())
        yield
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
    )
