"""A driver whose output goes to this process's own connections."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from msgspec.json import Encoder
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from gamelobby.common import logs
from gamelobby.events import Bye, Event, TurnDue
from gamelobby.lobby.limits import Limits
from gamelobby.lobby.lobby import Reception
from gamelobby.lobby.outbox import Later
from gamelobby.lobby.state import LobbyState
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import RulesStuck
from gamelobby.replies import Error, Ok

from .addresses import Headcount
from .driver import Driver, Storage
from .throttle import InThread

_BACKLOG = 50_000
"""Records and lines behind the gate at which no connection is read from."""
_MOST_WRITES_AT_ONCE = 500
_AWAITED = (Ok, Error, TurnDue)
"""What is sent at once even among a crowd's lines: a clock may start as soon as it is told."""


class Connection(Protocol):
    def deliver(self, event: Event) -> None:
        """Take an event or a reply, to send at the next flush. A Bye is sent now, and closes."""

    def deliver_lines(self, lines: bytes) -> None:
        """Send lines of JSON, after whatever it has taken."""

    def flush(self) -> None: ...

    def beat(self) -> None:
        """Send a sign of life, if this kind of connection has one."""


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
        self.told: dict[object, bytes] = {}
        """The lines and texts of the outbox being released, so that each is made once."""
        self._unflushed: OrderedDict[int, None] = OrderedDict()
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
        if connection := self.connections.get(session):
            connection.deliver(bye)

    def _tell(self, outputs: Iterable[tuple[int, Event | bytes]]) -> None:
        touched: dict[int, None] = {}
        awaiting: dict[int, None] = {}
        connections = self.connections
        for session, output in outputs:
            try:
                if (connection := connections.get(session)) is None:
                    continue
                if type(output) is bytes:
                    connection.deliver_lines(output)
                    continue
                touched[session] = None
                if isinstance(output, _AWAITED):
                    awaiting[session] = None
                connection.deliver(output)  # type: ignore[arg-type]
            except Exception:
                logs.failure("A {kind} could not be sent", kind=type(output).__name__)
        self.told.clear()
        if len(touched) > _MOST_WRITES_AT_ONCE:
            if not self._unflushed:
                self.in_slices(self._flush_onlookers())
            self._unflushed.update(touched)
            touched = awaiting
        for session in touched:
            self._flush(session)

    def _flush_onlookers(self) -> Iterator[None]:
        """Whatever a connection takes meanwhile goes out in the same write, so order is kept."""
        while self._unflushed:
            self._flush(self._unflushed.popitem(last=False)[0])
            yield

    def _flush(self, session: int) -> None:
        if connection := self.connections.get(session):
            connection.flush()
