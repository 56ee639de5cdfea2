"""Handing the gate's output to connections: to each in its own order, and to a crowd in slices."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from gamelobby.common import logs
from gamelobby.events import Bye, Event, TurnDue
from gamelobby.replies import Error, Ok

_CROWD = 500
"""More connections than this are not all served in one turn of the reactor."""
_AWAITED = (Ok, Error, TurnDue, Bye, bytes)
"""What is sent at once even among a crowd's lines: a clock may start as soon as it is told."""


class Connection(Protocol):
    def deliver(self, event: Event) -> None:
        """Take an event or a reply, to send at the next flush. A Bye is sent now, and closes."""

    def deliver_lines(self, lines: bytes) -> None:
        """Take lines of JSON, to send at the next flush."""

    def send_lines(self, lines: bytes) -> None:
        """`deliver_lines` and `flush` in one step, if nothing was taken since the last flush."""

    def flush(self) -> None: ...

    def beat(self) -> None:
        """Send a sign of life, if this kind of connection has one."""


class Delivery:
    def __init__(
        self,
        connections: Mapping[int, Connection],
        in_slices: Callable[[Iterator[None]], object],
    ) -> None:
        self._connections, self._in_slices = connections, in_slices
        self.told: dict[object, bytes] = {}
        """Lines and texts by their event's `id`, so that each is made once for all who get it."""
        self._queued: OrderedDict[int, list[Event | bytes]] = OrderedDict()
        self._is_serving_a_crowd = False

    def tell(self, outputs: Sequence[tuple[int, Event | bytes]]) -> None:
        self.told.clear()  # A new event may have the id of one that was told before.
        connections, queued = self._connections, self._queued
        for session, output in outputs:
            if session in queued:
                queued[session].append(output)
            elif (connection := connections.get(session)) is None:
                continue
            elif type(output) is bytes:
                try:
                    connection.send_lines(output)
                except Exception:
                    _report(output)
            else:
                queued[session] = [output]
        for session in _awaiting(outputs) if len(queued) > _CROWD else list(queued):
            self.hand_over(session)
        if not queued:
            self.told.clear()
        elif not self._is_serving_a_crowd:
            self._is_serving_a_crowd = True
            self._in_slices(self._serve_the_crowd())

    def hand_over(self, session: int) -> None:
        """Send all that waits for one connection, in one write."""
        outputs = self._queued.pop(session, None)
        if outputs is None or (connection := self._connections.get(session)) is None:
            return
        for output in outputs:
            try:
                if isinstance(output, bytes):
                    connection.deliver_lines(output)
                else:
                    connection.deliver(output)
            except Exception:
                _report(output)
        connection.flush()

    def _serve_the_crowd(self) -> Iterator[None]:
        try:
            while self._queued:
                self.hand_over(next(iter(self._queued)))
                yield
        finally:
            self._is_serving_a_crowd = False
            self.told.clear()


def _awaiting(outputs: Sequence[tuple[int, Event | bytes]]) -> list[int]:
    return [session for session, output in outputs if isinstance(output, _AWAITED)]


def _report(output: object) -> None:
    logs.failure("A {kind} could not be sent", kind=type(output).__name__)
