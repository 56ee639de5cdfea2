"""Connections, as far as the lobby cares, and telling the players that they speak for."""

from collections.abc import Callable, Container, Iterable
from enum import Enum
from typing import Any

from attrs import define, frozen

from gamelobby.common.timers import Timer
from gamelobby.events import Event
from gamelobby.match.announcements import Views
from gamelobby.replies import Ok

from ..broadcast import Broadcast
from ..outbox import Later
from ..runtime import Runtime

_MOST_TOURNAMENTS = 63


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
    views: Views = Views.OFF
    shares: bool = False
    """Whether the connection lets its player have others, and puts none out."""
    is_available: bool = True
    """Whether every tournament may seat its player."""
    available_for: tuple[int, ...] = ()
    """The tournaments that may do so in any case."""
    is_quiet: bool = False
    """Whether what has waited for its player is kept for another connection."""
    may_organise: bool = False
    knows_up_to: int = 0
    """The id of the latest challenge that the connection was told of under an earlier host."""
    asked_to_quit: bool = False
    roster: tuple[str, ...] = ()
    """Names for which an operator is about to make accounts."""
    upload: bytearray | None = None
    """The file that is being sent, for another command to take."""
    attached: dict[str, bytes] | None = None
    """Whole files, by name, for a submission."""
    download: bytes | None = None
    """What a command has made for `fetch`."""
    runner: str | None = None
    """The label of its token, if it is a runner."""
    playing_at: int | None = None
    """The table that its moves go to, where that is known without a search."""

    @property
    def uploaded_bytes(self) -> int:
        return len(self.upload or b"") + sum(map(len, (self.attached or {}).values()))

    def come_for(self, tournament: int) -> None:
        if tournament not in self.available_for:
            self.available_for = (*self.available_for[-_MOST_TOURNAMENTS:], tournament)


class Sessions(dict[int, Session]):
    """By id."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.present: dict[int, tuple[Session, ...]] = {}
        """By player: the connections that speak for them, the oldest first."""
        self.runners: set[Session] = set()
        self.to_everyone = Broadcast(self.present, runtime.later)

    def of(self, player: int) -> tuple[Session, ...]:
        return self.present.get(player, ())

    def available_for(self, tournament: int) -> Container[int]:
        return _Available(self.present, tournament)

    def attach(self, session: Session, player: int) -> None:
        session.player, self.present[player] = player, (*self.of(player), session)

    def detach(self, session: Session) -> None:
        assert session.player is not None
        player, session.player, session.playing_at = session.player, None, None
        session.upload = session.attached = session.download = session.runner = None
        self.runners.discard(session)
        self.present[player] = tuple(each for each in self.present[player] if each is not session)
        if not self.present[player]:
            del self.present[player]

    def tell(self, player: int, event: Event) -> None:
        self.tell_all((player,), event)

    def tell_all(self, players: Iterable[int], event: Event, but: int | None = None) -> None:
        output, present = self._runtime.outbox.output, self.present
        for player in players:
            if player != but:
                for session in present.get(player, ()):
                    output.append((session.id, event))


@frozen
class _Available:
    """The players who are here for their matches in one tournament."""

    _present: dict[int, tuple[Session, ...]]
    _tournament: int

    def __contains__(self, player: Any) -> bool:
        sessions = self._present.get(player, ())
        return any(each.is_available or self._tournament in each.available_for for each in sessions)
