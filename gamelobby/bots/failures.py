"""The two kinds of failure: a bot's own, which loses its match, and any other, which must not."""

import errno
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from gamelobby.contest.bot_limits import BotLimits, Breach
from gamelobby.match.faults import cause_of

Reason = Literal["crash", "timeout", "illegal", "resigned"] | Breach
_LONGEST_MESSAGE = 300
_SHORTAGES = {errno.EAGAIN, errno.EDQUOT, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC}


class BotFailed(Exception):
    """A bot has lost its match. The message is one line; `detail` is a traceback or its output.

    Both are the bot's own text, so make them harmless before showing them.
    """

    def __init__(
        self, reason: Reason, message: str, detail: str = "", *, was_killed: bool = False
    ) -> None:
        self.reason, self.message, self.detail = reason, message[:_LONGEST_MESSAGE], detail
        self.was_killed = was_killed
        """SIGKILL ended it, which is how a system that is short of memory ends a process."""
        super().__init__(self.message)


class Resigned(BotFailed):
    """An engine has given its match up. Nothing is wrong with it, and its process lives on."""

    def __init__(self) -> None:
        super().__init__("resigned", "resigned")


def breach_of(limit: Breach, limits: BotLimits) -> BotFailed:
    messages = {
        "memory": f"used more than {limits.memory_mib:,} MB of memory",
        "processes": f"had more than {limits.processes:,} processes and threads",
        "disk": f"wrote more than {limits.disk_mib:,} MB of files",
        "output": f"printed more than {limits.output_kib:,} KB",
    }
    return BotFailed(limit, messages[limit])


class RunStopped(Exception):
    """Something has failed that says nothing of a bot's strength, so no match is decided by it."""

    def __init__(self, message: str, detail: str = "") -> None:
        self.message, self.detail = message, detail
        super().__init__(message)


class GameFailed(RunStopped):
    """The fault is in the game's own code: its rules, or its house bot."""

    @classmethod
    def of_rules(cls, fault: BaseException) -> "GameFailed":
        return cls(cause_of(fault), "".join(traceback.format_exception(fault)))


class BotKilled(RunStopped):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} was killed from outside, perhaps because memory ran out")
        self.name = name


@contextmanager
def stopping_on_shortage() -> Iterator[None]:
    """Raise RunStopped for a lack of processes, descriptors, memory or disk."""
    try:
        yield
    except MemoryError as error:
        raise RunStopped("this machine is out of memory") from error
    except OSError as error:
        if error.errno not in _SHORTAGES:
            raise
        cause = (
            "no more processes can be started" if error.errno == errno.EAGAIN else error.strerror
        )
        raise RunStopped(f"this machine has reached a limit: {cause}") from error
