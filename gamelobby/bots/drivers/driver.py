"""What all bots have in common: a process that is started, asked, timed and blamed."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import Factory, frozen
from msgspec import Raw, Struct

from gamelobby.catalog.discovery import Code
from gamelobby.common.steps import Steps
from gamelobby.common.text import quoted, some_of
from gamelobby.match.clocks import Control, control_of
from gamelobby.match.hooks import MatchEnd, MatchStart, Moment
from gamelobby.rules import Entry, Game, Options

from ..failures import BotFailed, Resigned, stopping_on_shortage
from ..house_code import HouseCode, HouseCodeRefused, is_watched, way_in_files
from ..processes.confinement import NO_SANDBOX, Launch
from ..processes.cores import Core
from ..processes.machine import check_machine
from ..processes.pipes import Exited, Pipes, Printout
from ..processes.poller import Poller
from ..processes.stopwatch import Stopwatch
from ..python.launcher import WorkerLauncher
from ..specs import Spec

START_SECONDS = 30
_EXIT_SECONDS = 1
_MOST_DECLARED = 10_000
_FULL_JAVA_HEAP = "java.lang.OutOfMemoryError: Java heap space"
"""The sandbox fits Java's heap to the limit, so Java meets the limit before the guard does."""


@frozen
class Setting:
    """What the bots of one run share."""

    game: str
    version: int
    code: Code
    poller: Poller
    launcher: WorkerLauncher
    house_code: HouseCode = "allowed"
    core: Core = Factory(Core)
    """For sandboxed bots that take turns. Each pairing should have its own."""


class Question(Struct, gc=False):
    """A turn, in the form that is cheapest to pass on. It has only what its seat may see."""

    table: int
    match: int
    ply: int
    seat: int
    players: tuple[str, str]
    options: Mapping[str, Any]
    view: Raw
    legal: tuple[str, ...]
    history: Sequence[Entry]
    clock_ms: tuple[int, int] | None
    deadline_ms: int | None
    game: Game[Any] | None
    """A remote server's game need not be installed here."""
    clocks: tuple[str, str]

    def control(self, seat: int) -> Control | None:
        return None if self.clock_ms is None else control_of(self.clocks[seat])


class Driver(ABC):
    """A bot. Its process starts on first need, and again after a failure.

    It plays one match at a time. Each method that raises BotFailed has ended the process by then,
    unless the bot has only resigned. A sandboxed bot is frozen whenever nothing is asked of it.
    """

    _ready_hint = ""

    def __init__(self, spec: Spec, setting: Setting) -> None:
        self.spec, self.printout, self._setting = spec, Printout(), setting
        self._sandbox = spec.sandbox or NO_SANDBOX
        self._pipes: Pipes | None = None
        self._is_up = False
        self._legal: tuple[str, ...] = ()
        self._moments: Collection[Moment] = ()
        """Those of a match at which the bot has asked to be called."""
        self._last_sent = b""
        self._house_code: HouseCode = setting.house_code if is_watched(spec) else "allowed"
        self.way_to_house_code = ""
        """How it has reached the house bot's code, if it is watched and has."""
        self.stopwatch: Stopwatch
        """That of its latest process. It runs from each `ask`."""

    def launch(self, seed: int | None = None) -> None:
        """Start its process if it has none, and do not wait. Raises BotFailed and RunStopped."""
        if self._pipes:
            return
        if self._house_code != "allowed" and (way := way_in_files(self.spec)):
            self._note_house_code(way)
        try:
            with stopping_on_shortage():
                self._pipes = Pipes(self._launcher(), self._setting.poller, self.printout)
        except OSError as error:
            raise self._blame(BotFailed("crash", f"could not be started: {error}")) from error
        self.stopwatch = self._pipes.stopwatch
        self._introduce(self._pipes, seed)
        self._freeze()  # Otherwise it would run while its opponent starts, on the same core.

    def _note_house_code(self, way: str) -> None:
        self.way_to_house_code = way
        if self._house_code == "refused":
            raise HouseCodeRefused(way)

    def start(self, seed: int | None = None) -> Steps[None]:
        """Have its process up, so that no clock pays for that. Raises BotFailed."""
        self.launch(seed)
        assert self._pipes is not None
        if not self._is_up:
            lateness = f"was not ready within {START_SECONDS} seconds{self._ready_hint}"
            yield from self._blaming(self._greet(self._pipes), lateness)
            self._is_up = True

    def begin(self, options: Options, seed: int | None = None) -> Steps[None]:
        """Have it ready for a match, with `seed` for its own chance. Raises BotFailed."""
        if self._pipes and self._is_up:
            self._thaw()
            self._pipes.renew_output()
            if not (yield from self._can_play_again(self._pipes)):
                self.stop()
        is_new = not self._is_up
        yield from self.start(seed)
        assert self._pipes is not None
        lateness = f"was not ready for the match within {START_SECONDS} seconds"
        yield from self._blaming(self._begin(self._pipes, options, seed), lateness)
        if is_new:
            self.stopwatch.usage.find_descendants()  # It may be a script, or in a sandbox.

    def tell_start(self, start: MatchStart) -> Steps[None]:
        """After `begin`. Raises BotFailed."""
        return self._tell_at("start", start)

    @property
    def wants_end(self) -> bool:
        return self._is_up and "end" in self._moments

    def tell_end(self, end: MatchEnd) -> Steps[None]:
        """Once it has no question left to answer. Raises BotFailed."""
        return self._tell_at("end", end)

    def catch_up(self) -> None:
        """For when nobody has polled since its last turn. What it has printed is no answer."""
        if self._pipes:
            self._pipes.catch_up()

    def leave_shared_core(self) -> None:
        """Before it is asked, if its opponent is thinking too."""
        if self._pipes and self._pipes.confined:
            self._pipes.confined.leave_shared_core(self.stopwatch.usage.thread_ids)

    def ask(self, question: Question) -> None:
        assert self._pipes is not None
        self._legal, self._last_sent = question.legal, self._put(question)
        self.stopwatch.start()
        self._pipes.send(self._last_sent)
        self._thaw()

    def answer(self) -> str | None:
        """Its move as it wrote it, if that has come. Raises BotFailed, which may be Resigned."""
        assert self._pipes is not None
        try:
            move = self._hear(self._pipes)
        except Resigned:
            self._freeze()
            raise
        except (BotFailed, Exited) as error:
            raise self._blame(error) from None
        if move is not None:
            self._freeze()
        return move

    def refuse(self, answer: str) -> BotFailed:
        """For an answer that is no legal move."""
        cause = f"is not one of: {some_of(self._legal)}"
        return self._blame(BotFailed("illegal", f"played {quoted(answer)}, which {cause}"))

    def time_out(self, message: str = "ran out of time") -> Steps[BotFailed]:
        """Give up on its answer."""
        assert self._pipes is not None
        where = yield from self._whereabouts(self._pipes)
        return self._blame(BotFailed("timeout", message, where))

    def check_machine(self) -> Steps[None]:
        """After a failure. Raises RunStopped if no bot could have played in its place."""
        return check_machine(self._sandbox, self.spec.folder, self._setting.poller)

    def retire(self) -> Steps[None]:
        """Let its process end by itself, if that is soon."""
        if self._pipes:
            self._thaw()
            self._say_goodbye(self._pipes)
            with suppress(TimeoutError):
                yield from self._pipes.finish(_EXIT_SECONDS)
        self.stop()

    def stop(self) -> None:
        pipes, self._pipes, self._is_up = self._pipes, None, False
        if pipes:
            pipes.close()

    # What each protocol supplies

    @abstractmethod
    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]: ...

    @abstractmethod
    def _put(self, question: Question) -> bytes: ...

    @abstractmethod
    def _hear(self, pipes: Pipes) -> str | None: ...

    def _launcher(self) -> Launch:
        return self._sandbox.program(self.spec.words, self.spec.folder, self._setting.core)

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:  # noqa: B027
        """Say whatever a new process needs to hear before it can be ready."""

    def _greet(self, pipes: Pipes) -> Steps[None]:
        """Return once a new process is up."""
        yield from ()

    def _tell(self, pipes: Pipes, news: MatchStart | MatchEnd) -> Steps[None]:
        """Return once the bot has dealt with it."""
        yield from ()

    def _can_play_again(self, pipes: Pipes) -> Steps[bool]:
        yield from ()
        return True

    def _whereabouts(self, pipes: Pipes) -> Steps[str]:
        """Where a bot is that does not answer, if it can tell."""
        yield from ()
        return ""

    def _say_goodbye(self, pipes: Pipes) -> None:  # noqa: B027
        """Its input ends after this."""

    # What they all use

    def _tell_at(self, moment: Moment, news: MatchStart | MatchEnd) -> Steps[None]:
        if self._pipes and self._is_up and moment in self._moments:
            lateness = f"took over {START_SECONDS} seconds at the {moment} of the match"
            yield from self._blaming(self._tell(self._pipes, news), lateness)

    def _blaming(self, steps: Steps[None], lateness: str) -> Steps[None]:
        self._thaw()
        try:
            yield from steps
        except TimeoutError:
            raise (yield from self.time_out(lateness)) from None
        except (BotFailed, Exited) as error:
            raise self._blame(error) from None
        self._freeze()

    def _freeze(self) -> None:
        if self._pipes and self._pipes.confined:
            self._pipes.confined.freeze()

    def _thaw(self) -> None:
        if self._pipes and self._pipes.confined:
            self._pipes.confined.thaw()

    def _blame(self, error: BotFailed | Exited) -> BotFailed:
        """A breach goes before any other failure, which it may well have caused."""
        pipes = self._pipes
        breach = pipes.breach() if pipes else None
        self.stop()
        if isinstance(error, Exited):
            if pipes and pipes.confined and _FULL_JAVA_HEAP in str(self.printout):
                breach = breach or BotFailed("memory", "used all the memory of Java's heap")
            error = BotFailed("crash", str(error), was_killed=error.was_killed)
        if breach:
            error = BotFailed(breach.reason, breach.message, error.detail)
        error.detail = error.detail or str(self.printout)
        if folder := self.spec.folder:  # A temporary copy, whose path tells a reader nothing.
            error.detail = error.detail.replace(f"{folder}{os.sep}", "")
        return error


def matches_until(
    pipes: Pipes, pattern: re.Pattern[bytes], last_group: str
) -> Steps[list[re.Match[bytes]]]:
    """What a new process declares, before the line that has `last_group`. Raises TimeoutError."""
    matches: list[re.Match[bytes]] = []
    seconds: float = START_SECONDS
    while (found := (yield from pipes.expect(pattern, seconds)))[last_group] is None:
        seconds -= pipes.stopwatch.charged
        matches.append(found)
        if len(matches) > _MOST_DECLARED:
            raise BotFailed("crash", f"declares over {_MOST_DECLARED:,} parameters")
    return matches
