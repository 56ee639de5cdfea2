"""Many players in one thread, who move at random and ask for a rematch after each match.

They speak the bare protocol, since the client library would cost more than the server does.
"""

import selectors
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count, islice
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.json import Decoder

from gamelobby.client import LobbyError
from gamelobby.common.sockets import tune

_BURST = 50
"""Tables that are opened at a time."""
_PATIENCE_SECONDS = 60


class _Line(Struct, gc=False):
    type: str
    table: int = 0
    match: int = 0
    seat: int | None = None
    ply: int = 0
    legal: tuple[str, ...] = ()
    code: str = ""
    message: str = ""
    reason: str | int | None = None
    detail: str = ""
    late: bool = False


_decode = Decoder(_Line).decode


class _Player:
    __slots__ = ("next_at", "opponent", "rest", "seat", "sent_at", "socket", "table", "watches")
    opponent: "_Player"

    def __init__(self, sock: socket.socket, watches: bool) -> None:
        self.socket, self.watches, self.rest = sock, watches, b""
        self.table = 0
        self.seat: int | None = None
        self.next_at = 0.0
        self.sent_at: dict[int, float] = {}
        """By ply, since a player may move again before the opponent has read."""


class LoadGenerator:
    """`addresses` gives each table's two. `pause` is the least time between a table's moves."""

    def __init__(self, addresses: Iterator[tuple[str, str]], terms: str, pause: float = 0) -> None:
        self._addresses, self._terms, self._pause = addresses, terms, pause
        self._selector = selectors.DefaultSelector()
        self._numbers, self._rng = count(), Random(0)
        self._due: list[tuple[float, int, _Player, int, bytes]] = []
        self._players: list[_Player] = []
        self._is_playing = False
        self.moves = self.matches = 0
        self.latencies: list[float] = []
        """In seconds, from sending a move until the opponent has read of it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.leave()
        self._selector.close()

    def seat(self, tables: int, watchers: int = 0, on_table: Callable[[], object] = bool) -> None:
        """Open tables and start their matches. Nobody moves until `play`."""
        self._is_playing = False
        for first in range(0, tables, _BURST):
            places = list(islice(self._addresses, min(_BURST, tables - first)))
            hosts = [self._join(address, f"create {self._terms}") for address, _ in places]
            self._wait(lambda: all(host.table for host in hosts))  # noqa: B023  It is used at once.
            others = []
            for host, (_, address) in zip(hosts, places, strict=True):
                host.opponent = self._join(address, f"sit {host.table}")
                host.opponent.opponent = host
                others.append(host.opponent)
                for _ in range(watchers):
                    self._join(address, f"watch {host.table}", watches=True)
                for player in (host, host.opponent):
                    player.socket.sendall(b"ready\n")
                on_table()
            self._wait(lambda: all(player.seat is not None for player in others))  # noqa: B023

    def play(self, seconds: float) -> None:
        now = time.perf_counter()
        if not self._is_playing:
            # Each table keeps its own time, or they would all move in the same instant.
            self._due = sorted((now + self._pause * self._rng.random(), *d[1:]) for d in self._due)
            self._is_playing = True
        end = now + seconds
        while now < end:
            while self._due and self._due[0][0] <= now:
                self._send(*heappop(self._due)[2:])
            self._read(min(end, self._due[0][0]) - now if self._due else end - now)
            now = time.perf_counter()

    def leave(self) -> None:
        """Half of them quit, and the others only hang up."""
        for number, player in enumerate(self._players):
            self._selector.unregister(player.socket)
            with player.socket, suppress(OSError):
                if number % 2:
                    player.socket.send(b"quit\n")
        self._players, self._due = [], []

    def _join(self, address: str, command: str, *, watches: bool = False) -> _Player:
        host, _, port = address.rpartition(":")
        try:
            sock = socket.create_connection((host, int(port)))
        except OSError as error:
            cause = f"{error.strerror}. See ulimit -n, or use fewer --tables"
            raise LobbyError(f"connection {len(self._players) + 1} failed: {cause}") from error
        tune(sock)
        self._players.append(player := _Player(sock, watches))
        self._selector.register(sock, selectors.EVENT_READ, player)
        sock.sendall(f"mode json\nlogin p{next(self._numbers)}\n{command}\n".encode())
        return player

    def _wait(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            if not self._read(_PATIENCE_SECONDS):
                raise LobbyError(f"the server has not answered for {_PATIENCE_SECONDS} seconds")

    def _read(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _ in ready:
            player = key.data
            try:
                data = player.socket.recv(1 << 16)
            except OSError:
                data = b""
            if not data:
                raise LobbyError("the server closed a connection")
            if not player.watches:
                *lines, player.rest = (player.rest + data).split(b"\n")
                for line in lines:
                    if line[:1] == b"{" and line != b'{"type":"ok"}\r':
                        self._hear(player, _decode(line))
        return bool(ready)

    def _hear(self, player: _Player, line: _Line) -> None:
        kind = line.type
        if kind == "moved":
            if line.seat != player.seat:
                self.moves += 1
                if (sent_at := player.opponent.sent_at.pop(line.ply, None)) and not line.late:
                    self.latencies.append(time.perf_counter() - sent_at)
        elif kind == "turn":
            move = f"move {self._rng.choice(line.legal)} ply={line.ply} match={line.match}\n"
            if self._is_playing and not self._pause:
                self._send(player, line.ply, move.encode())
            else:
                due = player.next_at, next(self._numbers), player, line.ply, move.encode()
                heappush(self._due, due)
        elif kind == "start":
            player.seat = line.seat
        elif kind == "ok":
            player.table = player.table or line.table
        elif kind == "over":
            if line.reason == "aborted" and "limit" not in line.detail:
                raise LobbyError(f"match {line.match} was aborted: {line.detail}")
            self.matches += player.seat == 0
            player.socket.sendall(b"ready\n")
        elif kind in ("error", "bye") and line.code != "stale":  # A deadline may move first.
            raise LobbyError(line.message)

    def _send(self, player: _Player, ply: int, move: bytes) -> None:
        player.sent_at[ply] = now = time.perf_counter()
        player.next_at = player.opponent.next_at = now + self._pause
        player.socket.sendall(move)
