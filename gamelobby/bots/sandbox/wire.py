"""What the referee and a guard tell each other, each as one packet of JSON.

The referee sends an `Order`, and gets `Started` or `NotStarted`. After `Started`, one `Ended`
comes when the bot exits or breaches a limit, or when the referee shuts its side down.
"""

from msgspec import Struct

from gamelobby.contest.bot_limits import BotLimits, Breach

LONGEST_PACKET = 1 << 18


class Order(Struct):
    """Paths and words are bytes, since they need not be UTF-8."""

    layout: list[bytes]
    """The command of bwrap, as far as it is the same for every bot."""
    folder: bytes
    command: list[bytes] | None
    """None for the worker of a Python bot."""
    limits: BotLimits
    core: int
    is_build: bool


class Started(Struct, tag=True):
    pid: int
    adopter: int


class NotStarted(Struct, tag=True):
    cause: str
    errno: int | None = None
    """Set if the sandbox works, but the bot's own command could not be run in it."""


class Ended(Struct, tag=True):
    status: int
    breach: Breach | None


Report = Started | NotStarted | Ended
