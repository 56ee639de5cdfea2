"""A network that can fall silent, and a PostgreSQL that can take over from another."""

import select
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

from tests.daemons import eventually
from tests.services import Postgres, free_port, sql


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
            for source in self._readable(client, to):
                if not (data := source.recv(1 << 16)):
                    return
                if source not in self.muted:
                    (to if source is client else client).sendall(data)


class Standby(Postgres):
    """The primary commits nothing that this one lacks."""

    def __init__(self, primary):
        self.folder, self.port = primary.folder / "standby", free_port()
        self.options, program = primary.options, primary.command[0]
        copying = [program.with_name("pg_basebackup"), "-d", primary.url(), "-D", self.folder]
        subprocess.run([*copying, "-RN", "-c", "fast"], check=True, **self.options)
        self.command = [program, "-D", self.folder, "-k", "", "-h", "127.0.0.1"]
        self.command += ["-p", str(self.port)]
        self.start()
        sql(primary.url(), "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(primary.url(), "SELECT pg_reload_conf()")
        state = "SELECT sync_state FROM pg_stat_replication"
        eventually(lambda: sql(primary.url(), state) == [("sync",)])

    def promote(self):
        assert sql(self.url(), "SELECT pg_promote()") == [(True,)]
