"""A driver whose output goes to this process's own connections."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.json import Encoder
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from gamelobby.events import Bye, Event
from gamelobby.lobby.limits import Limits
from gamelobby.lobby.lobby import Reception
from gamelobby.lobby.outbox import Later
from gamelobby.lobby.state import LobbyState
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import RulesStuck

from .addresses import Headcount
from .delivery import Connection, Delivery
from .driver import Driver, Storage
from .throttle import InThread

_BACKLOG = 50_000
"""Records and lines behind the gate at which no connection is read from."""


class Hub(Driver):
    """A subclass gives it a lobby: a lone server's own, or a cluster's."""

    lobby: Reception

    def __init__(
        self,
        clock: IReactorTime,
        storage: Storage,
        in_thread: InThread,
        think: Callable[[BotRequest], None],
        monotonic: Callable[[], float],
        limits: Limits,
    ) -> None:
        super().__init__(clock, storage, in_thread, think, monotonic)
        self.limits = limits
        self.connections: dict[int, Connection] = {}
        self.headcount = Headcount(limits.max_address_connections)
        self._encode = Encoder().encode
        self._delivery = Delivery(self.connections, self.in_slices)
        self.told = self._delivery.told
        self._on_empty: list[Deferred[None]] = []

    def attach(self, connection: Connection, fleeting: bool) -> int:
        session = self.lobby.connect(fleeting)
        self.connections[session] = connection
        return session

    def detach(self, session: int) -> None:
        del self.connections[session]
        self.lobby.disconnect(session)
        while self._on_empty and not self.connections:
            self._on_empty.pop().callback(None)

    def json_line(self, event: Event) -> bytes:
        if type(event) is Bye:  # It may be from no outbox, and so leave its id to another.
            return self._encode(event) + b"\r\n"
        if (line := self.told.get(key := id(event))) is None:
            line = self.told[key] = self._encode(event) + b"\r\n"
        return line

    def is_backed_up(self) -> bool:
        outbox = self.runtime.outbox
        return len(outbox.records) + len(outbox.output) > _BACKLOG

    def answered(self, session: int) -> Deferred[None]:
        """Fires once all that a connection has asked for is done and told."""
        return self.stored()

    async def finish(self, session: int, address: str | None, later: Later) -> None:
        """See a connection's slow command through. Its next commands wait for that."""
        raise NotImplementedError

    def lobby_here(self) -> LobbyState | None:
        """The lobby, if it is in this process."""
        raise NotImplementedError

    def drawing_got_stuck(self, match: int, error: RulesStuck) -> None:
        """A game has looped while a front drew one of its views."""

    def send_heartbeats(self) -> None:
        def steps() -> Iterator[None]:
            for session in list(self.connections):
                if connection := self.connections.get(session):
                    connection.beat()
                yield

        self.in_slices(steps())

    def dismiss_all(self, bye: Bye) -> Deferred[None]:
        """Close every connection, past the gate. Fires when the last is gone."""
        gone: Deferred[None] = Deferred()
        if not self.connections:
            gone.callback(None)
            return gone
        self._on_empty.append(gone)
        for session in list(self.connections):
            self.hang_up(session, bye)
        return gone

    def hang_up(self, session: int, bye: Bye) -> None:
        self._delivery.hand_over(session)
        if connection := self.connections.get(session):
            connection.deliver(bye)

    def _tell(self, outputs: Sequence[tuple[int, Event | bytes]]) -> None:
        self._delivery.tell(outputs)
