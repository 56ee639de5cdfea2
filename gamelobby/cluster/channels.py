"""Redis's channels, on a connection for each direction. Whatever fails to pass is dropped."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import Any

from redis import Redis, RedisError
from twisted.internet.defer import Deferred

from gamelobby.common import logs
from gamelobby.net.throttle import InThread
from gamelobby.store.files import StoreError
from gamelobby.store.names import shown

from .pulse import BEAT_SECONDS
from .wire import Wire

_SILENCE_SECONDS = 2
"""A node that has not heard its own probe for so long has a dead connection, out or in."""
_PROBE = b""


def _client(url: str) -> Any:
    return Redis.from_url(
        url, socket_timeout=_SILENCE_SECONDS, socket_connect_timeout=1, protocol=2
    )


def check(url: str) -> None:
    """Raises StoreError."""
    try:
        with closing(_client(url)) as client:
            client.publish("gamelobby:check", b"")
    except (RedisError, OSError) as error:
        raise StoreError(f"{shown(url)}: {error}") from error
    except (ValueError, TypeError):  # Its message might repeat the password.
        raise StoreError(f"{shown(url)} is not a Redis address") from None


class Channels:
    def __init__(
        self,
        reactor: Any,
        in_thread: InThread,
        url: str,
        lobby: str,
        own: Sequence[int],
        hear: Callable[[bytes], object],
    ) -> None:
        """No other node listens to the last of the `own` channels."""
        self._reactor, self._in_thread = reactor, in_thread
        # The pool counts each connection that it makes against a limit, so these two are reused.
        pool = _client(url).connection_pool
        self._connections = pool.make_connection(), pool.make_connection()
        self._prefix, self._own, self._hear = f"gamelobby:{lobby}:", own, hear
        self._wires: tuple[Wire, Wire] | None = None
        """The one that publishes, and the one that subscribes."""
        self._is_connecting = self._is_closed = False
        self._silent_beats = 0
        self.fault = "it has not answered"
        """Why Redis last failed. It may be working again."""

    def tend(self) -> None:
        """Call this at each beat. Silence is counted in beats, so this node's stalls add none."""
        self._silent_beats += 1
        if self._wires and self._silent_beats * BEAT_SECONDS > _SILENCE_SECONDS:
            self._drop(f"it has been silent for {_SILENCE_SECONDS} seconds")
        self.publish(self._own[-1], _PROBE)
        if not (self._wires or self._is_connecting or self._is_closed):
            self._is_connecting = True
            Deferred.fromCoroutine(self._connect())

    def publish(self, channel: int, data: bytes) -> None:
        if self._wires:
            self._wires[0].send("PUBLISH", f"{self._prefix}{channel}", data)

    def close(self, patience: float = 0) -> None:
        """Wait up to `patience` seconds for what was published to leave."""
        self._is_closed = True
        self._drop(self.fault, patience)

    async def _connect(self) -> None:
        try:
            await self._in_thread(self._open_both)
        except (RedisError, OSError) as error:
            self.fault = str(error)
            return
        finally:
            self._is_connecting = False
        self._silent_beats = 0
        outward, inward = self._connections
        self._wires = (
            Wire(self._reactor, outward, lambda _: None, self._drop),
            Wire(self._reactor, inward, self._take, self._drop),
        )
        self._wires[0].send("CLIENT", "REPLY", "OFF")  # If that is refused, replies are skipped.
        if self._wires:
            self._wires[1].send("SUBSCRIBE", *(f"{self._prefix}{each}" for each in self._own))
        if self._is_closed:
            self.close()

    def _open_both(self) -> None:
        with ExitStack() as if_either_fails:
            for connection in self._connections:
                if_either_fails.callback(connection.disconnect)
                connection.connect()
            if_either_fails.pop_all()

    def _take(self, reply: Any) -> None:
        if isinstance(reply, Exception):
            self._drop(str(reply))
        elif reply[0] == b"message" and reply[2] == _PROBE:
            self._silent_beats = 0
        elif reply[0] == b"message":
            try:
                self._hear(reply[2])
            except Exception:
                logs.failure("What came from Redis could not be read")

    def _drop(self, fault: str, patience: float = 0) -> None:
        if wires := self._wires:
            self._wires, self.fault = None, fault
            for wire in wires:
                wire.close(patience)
