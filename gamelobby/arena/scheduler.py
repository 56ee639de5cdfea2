"""Playing the pairings of a duel or a contest, some at once, in one thread."""

import gc
from collections.abc import Container, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

from attrs import evolve

from gamelobby.bots.drivers.driver import Setting
from gamelobby.bots.drivers.kinds import driver_for, open_setting
from gamelobby.bots.processes.cores import Core
from gamelobby.bots.specs import Spec
from gamelobby.bots.submissions import as_load_error
from gamelobby.match.watchdog import RULES_SECONDS, Watchdog

from .match_runner import MatchRunner
from .match_spec import Conditions, MatchSpec
from .records import Played

Pairing = Sequence[MatchSpec]
"""Matches between the same two bots, which each play them all in one process."""
_Job = Generator[Played | None, None, None]
"""It yields each match as it ends, and None when it must wait for its bots."""


class Scheduler:
    def __init__(
        self, conditions: Conditions, setting: Setting, jobs: int, killed_before: Container[str]
    ) -> None:
        self._conditions, self._setting, self._killed_before = conditions, setting, killed_before
        self._most_jobs = jobs
        self._jobs: list[_Job] = []

    def play(self, pairings: Iterable[Pairing]) -> Iterator[Played]:
        """Each match as it ends. Raises RunStopped. To stop early, close the scheduler."""
        waiting, jobs, wait = iter(pairings), self._jobs, self._setting.poller.wait
        has_room = True
        while True:
            while has_room and len(jobs) < self._most_jobs and (pairing := next(waiting, None)):
                jobs.append(self._play_pairing(pairing))
            if not jobs:
                return
            has_room = False
            for job in tuple(jobs):
                for played in job:
                    if played is None:
                        break
                    yield played
                else:
                    jobs.remove(job)
                    has_room = True
            if not has_room:
                wait()

    def close(self) -> None:
        """Kill the bots of the matches that are under way."""
        while self._jobs:
            self._jobs.pop().close()

    def _play_pairing(self, pairing: Pairing) -> _Job:
        setting = evolve(self._setting, core=Core())
        drivers = {bot: driver_for(bot, setting) for bot in pairing[0].bots}
        with ExitStack() as lives:
            for driver in drivers.values():
                lives.callback(driver.stop)
            for spec in pairing:
                by_seat = [drivers[bot] for bot in spec.bots]
                runner = MatchRunner(self._conditions, spec, by_seat, self._killed_before)
                yield (yield from runner.play())
            for driver in drivers.values():
                yield from driver.retire()


def check_starts(conditions: Conditions, bots: Iterable[Spec]) -> None:
    """Have each get ready for a match, and stop it again. Raises LoadError and RunStopped."""
    with _open_setting(conditions) as setting:
        for bot in bots:
            driver = driver_for(bot, setting)
            try:
                with as_load_error(bot.name):
                    setting.poller.run(driver.begin(conditions.own_options, 0))
            finally:
                driver.stop()


def _open_setting(conditions: Conditions) -> AbstractContextManager[Setting]:
    game = conditions.game
    return open_setting(game.name, conditions.rules, game.version, conditions.house_code)


@contextmanager
def open_scheduler(
    conditions: Conditions, jobs: int, killed_before: Container[str] = ()
) -> Iterator[Scheduler]:
    """A bot that is killed from outside stops the run, unless it is in `killed_before`."""
    watchdog = Watchdog(RULES_SECONDS)
    with _open_setting(conditions) as setting:
        scheduler = Scheduler(conditions, setting, jobs, killed_before)
        watchdog.start()
        gc.freeze()  # The collector need not search the imported modules again and again.
        try:
            yield scheduler
        finally:
            gc.unfreeze()
            watchdog.stop()
            scheduler.close()
