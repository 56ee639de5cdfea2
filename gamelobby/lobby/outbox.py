"""What the lobby asks of the world outside it."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from attrs import Factory, define, frozen

from gamelobby.common.steps import Steps
from gamelobby.common.timers import Timer
from gamelobby.events import Bye, Event
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.records import Record
from gamelobby.replies import Ok

from .journal import Archive

_T = TypeVar("_T")


@frozen
class Query(Generic[_T]):
    """The rest of a command that needs the store."""

    ask: Callable[[Archive], _T]
    then: Callable[[_T], "Ok | Later | None"]


@frozen
class Check(Generic[_T]):
    """The rest of a command that needs a thread, as work on a password does.

    A false result counts as a wrong guess.
    """

    work: Callable[[], _T]
    then: Callable[[_T], "Ok | Later"]


@frozen
class Work(Generic[_T]):
    """The rest of a command that computes for long. By default, its steps return the reply."""

    steps: Steps[_T]
    then: Callable[[Any], Any] = lambda reply: reply


@frozen
class Think:
    """The rest of a command that needs a house bot's advice."""

    request: BotRequest
    then: Callable[[str | Exception], "Ok | Later"]


Later = Query[Any] | Check[Any] | Work[Any] | Think
"""Slow work, done elsewhere or in slices. Its connection's next commands wait for it."""


class NotYet(Exception):
    """A command has changed nothing, and is to be carried out afresh after some slow work."""

    def __init__(self, first: Steps[None] | Query[Any]) -> None:
        self.first = first


@frozen
class Dispatch:
    """A notification on its way to a mail address, or to a member's own service."""

    address: str
    subject: str
    text: str


@define
class Outbox:
    """Nothing in it may be acted on until its records are on disk."""

    records: list[Record] = Factory(list)
    output: list[tuple[int, Event | bytes]] = Factory(list)
    """Session ids, each with an event, a reply, or lines of JSON that are ready to send."""
    bot_requests: list[BotRequest] = Factory(list)
    callbacks: list[Callable[[], object]] = Factory(list)
    is_announced: bool = False
    """Whether the environment has been told that it is no longer empty."""


class Environment(Protocol):
    """Time, chance and the log, as whoever runs the lobby provides them."""

    def now(self) -> float:
        """Seconds since the epoch."""

    def play_time(self) -> float:
        """Seconds that stand still while the server itself, or its store, holds everyone up."""

    def call_later(self, seconds: float, action: Callable[[], object]) -> Timer: ...

    def in_slices(self, steps: Iterator[None]) -> None:
        """Take the steps a few milliseconds at a time, between everything else."""

    def at_leisure(self, steps: Iterator[None]) -> None:
        """Take the steps in far shorter slices, with a pause after each."""

    def in_background(self, query: Query[Any], on_failure: Callable[[], object] = ...) -> None:
        """Put a question to the store for no connection."""

    def send_out(self, dispatch: Dispatch, then: Callable[[bool], object]) -> None:
        """`then` is told whether it is settled, or is to be tried again."""

    def random_bytes(self, count: int) -> bytes: ...

    def outbox_filled(self) -> None: ...

    def hang_up(self, session: int, bye: Bye) -> None:
        """Close a connection at once, past the gate."""

    def log(self, event: str, template: str, **fields: object) -> None: ...

    def report(self, what: str, error: BaseException) -> None: ...
