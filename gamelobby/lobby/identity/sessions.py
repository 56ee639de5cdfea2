"""Connections, as far as the lobby cares, and telling the players that they speak for."""

from collections.abc import Callable, Iterable
from enum import Enum

from attrs import define

from gamelobby.common.timers import Timer
from gamelobby.events import Event
from gamelobby.replies import Ok

from ..broadcast import Broadcast
from ..outbox import Later
from ..runtime import Runtime


class Proof(Enum):
    """How a session showed who it is, which decides what it may do to an account."""

    GUEST = "guest"
    BOT_TOKEN = "bot token"
    TOKEN = "token"
    PASSWORD = "password"


@define(eq=False)
class Session:
    id: int
    fleeting: bool = False
    """The client cannot resume, so its guest's seats end with this connection."""
    address: str | None = None
    """None for the server's own machine."""
    login_timer: Timer | None = None
    player: int | None = None
    proof: Proof = Proof.GUEST
    token_hash: str = ""
    admitted: bool = False
    """Whether the connection has given the join password."""
    entered_ms: int = 0
    wrong_tries: int = 0
    prompt: Callable[[str], Ok | Later] | None = None
    """What takes the next line, when that is a password."""
    text: bool = True
    colour: bool = False
    views: bool = False
    asked_to_quit: bool = False
    roster: tuple[str, ...] = ()
    """Names for which an operator is about to make accounts."""
    playing_at: int | None = None
    """The table that its moves go to, where that is known without a search."""


class Sessions(dict[int, Session]):
    """By id."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.present: dict[int, Session] = {}
        """By player: the connection that speaks for them."""
        self.to_everyone = Broadcast(self.present, runtime.later)

    def tell(self, player: int, event: Event) -> None:
        if session := self.present.get(player):
            self._runtime.send(session.id, event)

    def tell_all(self, players: Iterable[int], event: Event, but: int | None = None) -> None:
        output, present = self._runtime.outbox.output, self.present
        for player in players:
            if player != but and (session := present.get(player)):
                output.append((session.id, event))
