"""What all bots have in common: a process that is started, timed, and blamed."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from threading import Event
from typing import Literal, Self

from attrs import Factory, frozen

from gamelobby.client import Turn
from gamelobby.common.text import quoted, some_of
from gamelobby.match.clocks import Control
from gamelobby.match.match import fold_move
from gamelobby.rules import Options

from .pipes import Exited, Pipes, Printout
from .specs import Spec

START_SECONDS = 30
GRACE_MS = 250
"""How late a move may be, since a busy machine is no fault of the bot."""
_EXIT_SECONDS = 1
_LONGEST_MESSAGE = 300

Reason = Literal["crash", "timeout", "illegal"]


class BotFailed(Exception):
    """A bot has lost its match. The message is one line; `detail` is a traceback or its output.

    Both are the bot's own text, so make them harmless before showing them.
    """

    def __init__(self, reason: Reason, message: str, detail: str = "") -> None:
        self.reason, self.message, self.detail = reason, message[:_LONGEST_MESSAGE], detail
        super().__init__(self.message)


@frozen
class Setting:
    """What a bot's process is started for."""

    game: str
    rules: tuple[str, ...] = ()
    clock: Control | None = None
    cancelled: Event = Factory(Event)


class Bot(ABC):
    """Its process starts on first need, and again after a failure. It plays one match at a time."""

    _ready_hint = ""

    def __init__(self, spec: Spec, setting: Setting) -> None:
        self.name = spec.name
        self.printout = Printout()
        self._spec, self._setting = spec, setting
        self._pipes: Pipes | None = None
        self._match: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._stop(0 if error else _EXIT_SECONDS)

    def start(self, seed: int | None = None) -> None:
        """Have its process up, so that no clock pays for that. Raises BotFailed."""
        if self._pipes:
            return
        with self._blamed(f"was not ready within {START_SECONDS} seconds{self._ready_hint}"):
            command = [*self._spec.wrapper, *self._command()]
            self._pipes = Pipes(command, self._spec.folder, self.printout, self._setting.cancelled)
            self._greet(self._pipes, seed)

    def begin(self, match: int, options: Options, seed: int | None = None) -> None:
        """Have it ready for a match, with `seed` for its own chance. Raises BotFailed."""
        if self._pipes and not self._can_play_again(self._pipes):
            self._stop()
        self.start(seed)
        assert self._pipes is not None
        with self._blamed(f"was not ready for the match within {START_SECONDS} seconds"):
            self._begin(self._pipes, options, seed)
        self._match = match

    def choose(self, turn: Turn) -> str:
        """One of `turn.legal`, within the turn's time. Raises BotFailed."""
        deadline = time.monotonic() + (inf if turn.time_left is None else turn.time_left)
        if turn.match != self._match:
            self.begin(turn.match, turn.options)
        assert self._pipes is not None
        with self._blamed("ran out of time"):
            answer = self._ask(self._pipes, turn, deadline + GRACE_MS / 1000 - time.monotonic())
            return answer if answer in turn.legal else _legal_spelling(answer, turn.legal)

    @abstractmethod
    def _command(self) -> Sequence[str]: ...

    @abstractmethod
    def _greet(self, pipes: Pipes, seed: int | None) -> None:
        """Return once a new process is up."""

    @abstractmethod
    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> None: ...

    @abstractmethod
    def _ask(self, pipes: Pipes, turn: Turn, seconds: float) -> str: ...

    def _can_play_again(self, pipes: Pipes) -> bool:
        return True

    def _stop(self, patience: float = 0) -> None:
        pipes, self._pipes, self._match = self._pipes, None, None
        if pipes:
            pipes.close(patience)

    @contextmanager
    def _blamed(self, lateness: str) -> Iterator[None]:
        """Turn whatever the process does wrong into BotFailed, and be rid of the process."""
        try:
            yield
        except BotFailed as error:
            failure = error
        except TimeoutError as error:
            failure = BotFailed("timeout", lateness, str(error))
        except Exited as error:
            failure = BotFailed("crash", str(error))
        except OSError as error:
            failure = BotFailed("crash", f"could not be started: {error}")
        else:
            return
        self._stop()
        failure.detail = failure.detail or str(self.printout)
        if folder := self._spec.folder:  # A temporary copy, whose path tells a reader nothing.
            failure.detail = failure.detail.replace(f"{folder}/", "")
        raise failure


def _legal_spelling(answer: str, legal: Sequence[str]) -> str:
    for move in legal:
        if fold_move(move) == fold_move(answer):
            return move
    raise BotFailed("illegal", f"played {quoted(answer)}, which is not one of: {some_of(legal)}")
