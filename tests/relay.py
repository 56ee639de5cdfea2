"""A network that can be slow, fall silent or break."""

import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress


class Relay:
    """Passes each connection on to a loopback port. What it holds back arrives late, as TCP's."""

    def __init__(self, target):
        self._target, self._door = target, socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        self._is_passing, self._is_closed = threading.Event(), False
        self._is_passing.set()
        self.connections = []
        """Those that clients have made, the earliest first."""
        self.muted = set()
        """What a client sends on one of these is dropped."""
        self.delay = 0.0
        """The seconds that data takes in each direction."""
        threading.Thread(target=self._accept, daemon=True).start()

    def pause(self):
        self._is_passing.clear()

    def resume(self):
        self._is_passing.set()

    @contextmanager
    def paused(self):
        self.pause()
        try:
            yield
        finally:
            self.resume()

    def cut(self, only=None):
        """End the connections so far, as a phone that changes networks does."""
        for client in only or self.connections:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._is_closed = True
        self.resume()

    def _readable(self, *sockets):
        while not self._is_closed:
            for each in select.select(sockets, [], [], 0.1)[0]:
                self._is_passing.wait()
                yield each

    def _accept(self):
        with self._door:
            for door in self._readable(self._door):
                self.connections.append(client := door.accept()[0])
                threading.Thread(target=self._pass_on, args=[client], daemon=True).start()

    def _pass_on(self, client):
        with client, suppress(OSError), socket.create_connection(("127.0.0.1", self._target)) as to:
            for each in (client, to):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            ways = {client: _Way(to), to: _Way(client)}
            try:
                for source in self._readable(client, to):
                    if not (data := source.recv(1 << 16)):
                        return
                    if source not in self.muted:
                        ways[source].send(data, self.delay)
            finally:
                for way in ways.values():
                    way.shutdown()


class _Way(ThreadPoolExecutor):
    """One direction of a connection. Its one thread keeps the data in order."""

    def __init__(self, to):
        super().__init__(max_workers=1)
        self._to = to

    def send(self, data, delay):
        self.submit(self._deliver, data, time.monotonic() + delay)

    def _deliver(self, data, due):
        time.sleep(max(0, due - time.monotonic()))
        self._to.sendall(data)
