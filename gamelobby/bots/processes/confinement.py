"""What the rest of gamelobby needs to know of a sandbox. The real one is in `bots.sandbox`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Protocol

from gamelobby.contest.bot_limits import BotLimits

from ..failures import BotFailed
from .child_processes import spawned
from .cores import Core


class Process(Protocol):
    @property
    def pid(self) -> int: ...

    def poll(self) -> int | None: ...


Launch = Callable[..., AbstractContextManager[Process]]
"""It takes the descriptors `stdin`, `stdout` and `stderr`. The process is killed at the end."""


class Confined(ABC):
    """A process that is held to limits, with all that it starts."""

    pid: int
    adopter: int
    """The process that becomes the parent of its orphans."""
    limits: BotLimits

    @abstractmethod
    def poll(self) -> int | None: ...

    @abstractmethod
    def freeze(self) -> None:
        """Unless it may ponder."""

    @abstractmethod
    def thaw(self) -> None: ...

    @abstractmethod
    def leave_shared_core(self, threads: Callable[[], Sequence[int]]) -> None:
        """While it is frozen. `threads` gives the ids of all of its threads."""

    @abstractmethod
    def end(self) -> BotFailed | None:
        """Kill it. The result tells of a limit that it had passed."""


class Sandbox:
    """Any command, in which {folder} stands for the bot's. With no words, it is no sandbox."""

    def __init__(self, words: Sequence[str] = ()) -> None:
        self._words = words

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def name(self) -> str:
        return Path(self._words[0]).name if self._words else ""

    def program(
        self, command: Sequence[str], folder: Path | None, core: Core | None = None
    ) -> Launch:
        """`core` is the one that it shares with its opponent, if the sandbox gives it one."""
        before = [word.replace("{folder}", str(folder)) for word in self._words]
        return partial(spawned, [*before, *command], cwd=folder)

    def worker(self, command: Sequence[str], folder: Path | None, core: Core) -> Launch:
        """For a Python bot. The sandbox may know a quicker way to it than by `command`."""
        return self.program(command, folder, core)

    def build(self, command: Sequence[str], folder: Path) -> Launch:
        """For a command that may change the folder."""
        return self.program(command, folder)


NO_SANDBOX = Sandbox()
