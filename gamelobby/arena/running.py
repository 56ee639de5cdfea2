"""Playing many matches, some at once, on one private server."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue

from gamelobby.match.clocks import control_of

from .bots import bot_for
from .bouts import Bout, Conditions
from .desk import Desk
from .driver import Setting
from .records import Played
from .server import private_server

Stint = Sequence[Bout]
"""Matches between the same two bots, which each play them all in one process."""


class Arena:
    def __init__(self, desks: list[Desk], threads: ThreadPoolExecutor, setting: Setting) -> None:
        self._desks, self._threads, self._setting = desks, threads, setting
        self._news: SimpleQueue[Played | Desk | Exception] = SimpleQueue()

    def play(self, stints: Iterable[Stint]) -> Iterator[Played]:
        """Each match as it ends. To stop early, close the arena."""
        waiting, busy = iter(stints), 0
        for desk, stint in zip(self._desks, waiting, strict=False):
            self._threads.submit(self._work, desk, stint)
            busy += 1
        while busy:
            news = self._news.get()
            if isinstance(news, Exception):
                raise news
            if isinstance(news, Played):
                yield news
            elif stint := next(waiting, ()):
                self._threads.submit(self._work, news, stint)
            else:
                busy -= 1

    def _work(self, desk: Desk, stint: Stint) -> None:
        """The last news of a stint is its desk, which is then free."""
        try:
            with ExitStack() as lives:
                specs = stint[0].bots
                bots = {spec: lives.enter_context(bot_for(spec, self._setting)) for spec in specs}
                for bout in stint:
                    self._news.put(desk.play(bout, [bots[spec] for spec in bout.bots]))
        except Exception as error:
            self._news.put(error)
        else:
            self._news.put(desk)


@contextmanager
def open_arena(conditions: Conditions, jobs: int) -> Iterator[Arena]:
    setting = Setting(conditions.game.name, conditions.rules, control_of(conditions.clock))
    # The server ends first, which wakes every thread that waits for it.
    with ExitStack() as afterwards, private_server(2 * jobs, conditions.rules) as server:
        desks = [afterwards.enter_context(closing(Desk(server, conditions))) for _ in range(jobs)]
        threads = afterwards.enter_context(ThreadPoolExecutor(jobs))
        try:
            yield Arena(desks, threads, setting)
        finally:
            setting.cancelled.set()
