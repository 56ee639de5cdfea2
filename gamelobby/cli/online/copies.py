"""Copies of a bot, each of which does one thing at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol, TypeVar

from attrs import evolve

from gamelobby.bots.drivers.kinds import open_setting
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.opening import open_spec
from gamelobby.bots.processes.poller import Poller
from gamelobby.bots.python.calling import PythonBot, bots_traceback, load_bot
from gamelobby.bots.solo import SoloBot
from gamelobby.client import MatchEnd, MatchStart, Turn
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless

_News = TypeVar("_News")
_T = TypeVar("_T")


class Bot(Protocol):
    """See SoloBot. All its steps raise BotFailed."""

    def starting_spare(self) -> Steps[None]: ...
    def replacing_process(self) -> Steps[None]: ...
    def meeting(self, start: MatchStart) -> Steps[None]: ...
    def choosing(self, turn: Turn) -> Steps[object]: ...
    def parting(self, start: MatchStart, end: MatchEnd) -> Steps[None]: ...
    def take_output(self) -> str: ...


class Copy:
    def __init__(self, bots: Mapping[str, Bot]) -> None:
        self.bots = bots
        """By game."""
        self._tasks: deque[Steps[None]] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def add(self, task: Steps[None]) -> None:
        self._tasks.append(task)

    def work(self) -> None:
        """Until all its tasks are done, or one must wait for a process."""
        try:
            while self._tasks:
                for _ in self._tasks[0]:
                    return
                self._tasks.popleft()
        finally:
            for bot in self.bots.values():
                for line in bot.take_output().splitlines():
                    print(harmless(line), flush=True)


@contextmanager
def open_copies(
    name: str, games: Sequence[str], rules: Sequence[str], count: int, *, must_be_apart: bool
) -> Iterator[tuple[list[Copy], Poller]]:
    """Each is ready to play. Raises LoadError and BotFailed."""
    poller = Poller()
    with ExitStack() as stack:
        specs = {game: stack.enter_context(open_spec(name, game, rules)) for game in games}
        if (first := specs[games[0]]).kind == "python" and count == 1 and not must_be_apart:
            yield [Copy(dict.fromkeys(games, _InProcess(load_bot(first))))], poller
            return
        by_copy: list[dict[str, SoloBot]] = [{} for _ in range(count)]
        for game, spec in specs.items():
            setting = evolve(stack.enter_context(open_setting(game, rules)), poller=poller)
            for bots in by_copy:
                bots[game] = bot = SoloBot(spec, setting)
                stack.callback(bot.stop)
                bot.start()
        yield [Copy(bots) for bots in by_copy], poller
        for bots in by_copy:
            for bot in bots.values():
                bot.retire()


class _InProcess:
    """A Python bot in this process, where its author can use a debugger. Its steps never wait."""

    def __init__(self, bot: PythonBot) -> None:
        self._bot = bot
        self._match: int | None = None

    def starting_spare(self) -> Steps[None]:
        yield from ()

    replacing_process = starting_spare

    def meeting(self, start: MatchStart) -> Steps[None]:
        if start.match != self._match:
            self._match = start.match
            _call(self._bot.start, start, f"at_start failed in match {start.match}")
        yield from ()

    def choosing(self, turn: Turn) -> Steps[object]:
        yield from self.meeting(MatchStart.of(turn))
        failure = f"choose failed at ply {turn.ply} of match {turn.match}"
        return _call(self._bot.choose, turn, failure)

    def parting(self, start: MatchStart, end: MatchEnd) -> Steps[None]:
        if "end" in self._bot.moments:
            yield from self.meeting(start)
            _call(self._bot.end, end, f"at_end failed in match {end.match}")

    def take_output(self) -> str:
        return ""


def _call(function: Callable[[_News], _T], news: _News, failure: str) -> _T:
    try:
        return function(news)
    except Exception as error:
        raise BotFailed("crash", failure, bots_traceback(error)) from error
