"""Redis's channels, on a thread for each direction. Whatever fails to pass is dropped."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from queue import SimpleQueue
from typing import Any

from redis import Redis, RedisError

from gamelobby.store.files import StoreError
from gamelobby.store.names import shown

_SILENCE_SECONDS = 2
"""A node hears its own beats, so after this its connection is dead."""
_PAUSE_SECONDS = 0.2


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
        url: str,
        lobby: str,
        own: Sequence[int],
        hear: Callable[[bytes], object],
    ) -> None:
        self._reactor, self._client, self._hear = reactor, _client(url), hear
        self._prefix, self._own = f"gamelobby:{lobby}:", own
        self._outgoing: SimpleQueue[tuple[int, bytes] | None] = SimpleQueue()
        self._is_closed = False
        self.fault = "it has not answered"
        """The latest, which may be over."""
        self._sender = threading.Thread(target=self._send, name="bus out", daemon=True)
        self._sender.start()
        threading.Thread(target=self._listen, name="bus in", daemon=True).start()

    def publish(self, channel: int, data: bytes) -> None:
        if not self._is_closed:
            self._outgoing.put((channel, data))

    def close(self, patience: float = 0) -> None:
        """Wait so long for what was published to leave."""
        self._is_closed = True
        self._outgoing.put(None)
        self._sender.join(patience)

    def _send(self) -> None:
        """On a bare connection, since the client's pipeline costs more than many moves do."""
        connection, is_last = self._client.connection_pool.make_connection(), False
        while not is_last:
            batch = [self._outgoing.get()]
            while not self._outgoing.empty():
                batch.append(self._outgoing.get())
            is_last = None in batch
            commands = [
                ("PUBLISH", f"{self._prefix}{to}", data) for to, data in filter(None, batch)
            ]
            try:
                connection.send_packed_command([b"".join(connection.pack_commands(commands))])
                for _ in commands:
                    connection.read_response()
            except (RedisError, OSError):
                connection.disconnect()
        connection.disconnect()

    def _listen(self) -> None:
        connection = self._client.connection_pool.make_connection()
        while not self._is_closed:
            try:
                connection.send_command("SUBSCRIBE", *(f"{self._prefix}{n}" for n in self._own))
                while not self._is_closed:
                    kind, _, data = connection.read_response()
                    if kind == b"message":
                        self._reactor.callFromThread(self._take, data)
            except (RedisError, OSError) as error:
                self.fault = str(error)
                time.sleep(_PAUSE_SECONDS)
            finally:
                connection.disconnect()

    def _take(self, data: bytes) -> None:
        if not self._is_closed:
            self._hear(data)
