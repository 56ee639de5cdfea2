"""The blocking front. It needs no event loop, so it also works in a notebook."""

import socket
import ssl
import time
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from typing import Any, Self, TypeVar, Unpack

from gamelobby.common.server_address import DEFAULT_ADDRESS, Address, Addresses
from gamelobby.common.sockets import LONGEST_WAIT, open_connection, tune
from gamelobby.events import Event
from gamelobby.match.turn import Turn
from gamelobby.replies import Ok

from ._calls import Calls
from ._conversation import CONNECT_SECONDS, Conversation, Settings
from ._core import Core
from ._operation import BlockingFront
from ._wire import command, spelled

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Ok)


class Lobby(Calls, BlockingFront):
    """A connection whose calls return when they are done. Use it from one thread at a time."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def events(self) -> Iterator[Event | Turn]:
        """The events, as they come. It ends when you close the connection."""
        while (event := self._run(self._event_or_end())) is not None:
            yield event

    def _question(
        self,
        expects: type[_R],
        verb: str,
        *words: object,
        repeatable: bool = False,
        **named: object,
    ) -> _R:
        """For gamelobby's own commands, whose replies are no part of this API."""
        line = command(verb, *words, *spelled(named))
        return self._run(self._ask(line, expects, repeatable=repeatable))

    @staticmethod
    def _run(coroutine: Coroutine[Any, Any, _T]) -> _T:
        try:
            coroutine.send(None)
        except StopIteration as done:
            result: _T = done.value
            return result
        coroutine.close()
        raise TypeError("An async `choose` needs gamelobby.client.asyncio or .twisted.")


def connect(address: Addresses = DEFAULT_ADDRESS, **settings: Unpack[Settings]) -> Lobby:
    """Connect to the server at HOST:PORT, or at any of a list, and log in."""
    conversation = Conversation(_Link(), address, **settings)
    Lobby._run(conversation.open())
    return Lobby(conversation)


class _Link:
    def __init__(self) -> None:
        self._socket: socket.socket | None = None

    async def open(self, address: Address, core: Core) -> None:
        sock = open_connection(address.host, address.port, CONNECT_SECONDS)
        tune(sock)
        if address.tls:
            context = ssl.create_default_context()
            sock = context.wrap_socket(sock, server_hostname=address.host)
        self._socket, self._core = sock, core

    def send(self, data: bytes) -> None:
        if self._socket:
            self._socket.settimeout(None)
            # The next read finds the end too, but only after whatever the server said last.
            with suppress(OSError):
                self._socket.sendall(data)

    async def changed(self, seconds: float | None) -> None:
        if self._socket is None:
            time.sleep(seconds or 0)
            return
        if LONGEST_WAIT and (seconds is None or seconds > LONGEST_WAIT):
            seconds = LONGEST_WAIT
        try:
            self._socket.settimeout(None if seconds is None else max(seconds, 0))
            data = self._socket.recv(1 << 16)
        except (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
            return  # We were only to look.
        except OSError as error:
            if isinstance(error, TimeoutError) and error.errno is None:
                return  # Our own time limit, not that of TCP's keepalive.
            data = b""
        if data:
            self._core.feed(data)
        else:
            self.close()
            self._core.lost()

    def wake(self) -> None:
        """There is never a second waiter."""

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None

    def now(self) -> float:
        return time.monotonic()
