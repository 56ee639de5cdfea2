"""What a worker is told and what it answers, each as one line of JSON.

A `Load` comes first. It gets an empty `Answer` before any code of the bot has run, and a second
when the bot is loaded. Then each `Choose` or `Tell` gets one. If the input ends while the bot
thinks, the answer says where it is. Both ends are always of the same release.
"""

import sys
from typing import Any, Literal

from msgspec import Struct

from gamelobby.catalog.discovery import Code
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.hooks import MatchEnd, MatchStart, Moment
from gamelobby.rules import Entry, Level

from ..house_code import HouseCode

# -P keeps a random.py in the working folder from standing in for the real module.
COMMAND = (sys.executable, "-P", "-m", "gamelobby.bots.python.worker")
PATIENCE_SECONDS = 60
"""A house bot keeps to its own budget. This is for one that hangs."""


class Load(Struct):
    code: Code
    game: str
    version: int
    file: str | None = None
    """The bot's. Without one, the process thinks for the game's house bot."""
    seed: int | None = None
    """For `random`, while the file runs."""
    is_for_daemon: bool = False
    parameters: tuple[tuple[str, str], ...] = ()
    house_code: HouseCode = "allowed"


class Choose(Struct, gc=False):
    """A turn. Its history leaves out the first `known` plies, which the last turn had."""

    table: int
    match: int
    ply: int
    seat: int
    players: tuple[str, str]
    options: dict[str, Any]
    view: Any
    legal: tuple[str, ...]
    history: tuple[Entry, ...]
    known: int = 0
    clock_ms: tuple[int, int] | None = None
    deadline_ms: int | None = None
    seed: int | None = None
    """That of the bot in this match, for `random`."""
    level: Level | None = None
    house_seed: int | None = None
    """For the house bot's own generator, which is otherwise seeded from `random`."""
    clocks: tuple[str, str] = ("off", "off")

    @classmethod
    def of(cls, request: BotRequest) -> "Choose":
        """A house bot is not told the table, the names or the clock."""
        return cls(
            table=0,
            match=request.match,
            ply=request.ply,
            seat=request.seat,
            players=("", ""),
            options=request.options,
            view=request.view,
            legal=request.legal,
            history=request.history,
            level=request.level,
            house_seed=request.seed,
        )


class Tell(Struct, tag="tell"):
    """The start or the end of a match, for a bot that has asked to be called then."""

    start: MatchStart | None = None
    end: MatchEnd | None = None
    seed: int | None = None


TELL = b'{"type":"tell"'


class Answer(Struct, tag="answer", omit_defaults=True, gc=False):
    move: str | None = None
    seconds: float = 0
    """How long the bot thought."""
    failure: Literal["crash", "illegal", "timeout"] | None = None
    message: str = ""
    """It completes "the bot ..."."""
    detail: str = ""
    moments: tuple[Moment, ...] = ()
    """Those at which a bot that has just been loaded is to be called."""
    house_code: str = ""
    """How the bot has reached the house bot's code, if it is watched and has."""
