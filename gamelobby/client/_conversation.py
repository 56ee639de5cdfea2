"""Waiting and reconnecting, written once as coroutines over a front's Link.

The blocking front's link blocks instead of suspending, so its coroutines need no event loop.
"""

import inspect
import os
import secrets
import ssl
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, Protocol, TypedDict, TypeVar, Unpack

from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.common.server_address import Address, Addresses
from gamelobby.common.sockets import cause_of
from gamelobby.match.turn import Turn
from gamelobby.replies import Ok
from gamelobby.rules import Game

from ._core import Core, Identity, Phase
from ._values import Disconnected, LobbyError, Refused, Result
from ._wire import Request, command

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Ok)
CONNECT_SECONDS = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
_TOO_LATE = ("stale", "game_failed")
"""The match ended, or a move was taken back, while the bot thought."""


class Settings(TypedDict, total=False):
    """The keywords of `connect`."""

    name: str | None
    password: str | None
    token: str | None
    register: bool
    join_password: str | None
    rules: Iterable[str | os.PathLike[str]]
    reconnect: float
    share: bool
    available: bool
    visit: bool


class Link(Protocol):
    """A front's socket. It calls the core's `feed` with what it reads, and `lost` at the end."""

    async def open(self, address: Address, core: Core) -> None:
        """Raises OSError."""

    def send(self, data: bytes) -> None: ...

    async def changed(self, seconds: float | None) -> None:
        """Return after the core is fed or loses its connection, after `wake`, or in time."""

    def wake(self) -> None: ...

    def close(self) -> None: ...

    def now(self) -> float: ...


def _identity(settings: Settings) -> Identity:
    name, password = settings.get("name"), settings.get("password")
    token = settings.get("token") or (None if password else os.environ.get("GAMELOBBY_TOKEN"))
    if name is not None and len(name.split()) != 1:
        raise ValueError(f"{name!r} cannot be a name, since a name has no spaces.")
    if settings.get("register") and not (name and password):
        raise ValueError("register=True needs a name and a password.")
    return Identity(
        name or ("" if token else f"bot-{secrets.token_hex(3)}"),
        token or password,
        settings.get("register", False),
        settings.get("join_password"),
        _preferences(settings),
    )


def _preferences(settings: Settings) -> dict[str, str]:
    """A visit is a tool's: it shares, is not available, and leaves waiting messages unread."""
    if settings.get("visit"):
        return {"share": "quietly", "available": "off"}
    sharing = {"share": "on"} if settings.get("share") else {}
    return sharing | ({} if settings.get("available", True) else {"available": "off"})


def _move_request(turn: Turn, move: object) -> Request[Ok]:
    return Request(command("move", move, ply=turn.ply, match=turn.match), Ok, repeatable=True)


class Conversation:
    def __init__(self, link: Link, address: Addresses, **settings: Unpack[Settings]) -> None:
        if unknown := settings.keys() - Settings.__optional_keys__:
            raise TypeError(f"connect() has no argument {unknown.pop()!r}")
        files = tuple(settings.get("rules", ()))
        self._games = cache(lambda: discover(files).games)
        if files:
            try:
                self._games()
            except LoadError as error:
                raise LobbyError(str(error)) from error
        self._link, self._addresses = link, deque(Address.parse_all(address))
        self._patience = settings.get("reconnect", 300.0)
        self._dialling = False
        self._pause = self._next_try = self._down_since = 0.0
        self._outage = 0
        """Which of the core's connections was the last to be lost."""
        self._jitter = Random()  # Not the shared generator, which a bot may have seeded.
        self.core = Core(_identity(settings), self._find_game)

    async def open(self) -> None:
        try:
            await self._dial()
        except BaseException:
            self._link.close()
            raise
        if self.core.phase is not Phase.UP:
            self._link.close()
            raise self.core.error

    async def close(self) -> None:
        self._patience = 0
        try:
            if self.core.phase is Phase.UP:
                request = self.core.request(Request("quit", Ok))
                with suppress(LobbyError, TimeoutError):
                    await self.until(lambda: request.outcome, 5)
        finally:
            self.hang_up()

    def hang_up(self) -> None:
        self.core.close()
        self._link.close()
        self._link.wake()

    async def call(self, request: Request[_R]) -> _R:
        self.core.request(request)
        await self.until(lambda: request.outcome)
        outcome = request.outcome
        assert outcome is not None
        if isinstance(outcome, LobbyError):
            raise outcome
        self._pause = 0  # The server works, so if it goes away, the first try comes at once.
        return outcome

    async def until(self, found: Callable[[], _T | None], timeout: float | None = None) -> _T:
        """What `found` gives, once that is not None."""
        core, link = self.core, self._link
        deadline = None if timeout is None else link.now() + timeout
        has_looked = False
        while True:
            self.flush()
            if (value := found()) is not None:
                return value
            if core.phase is Phase.CLOSED:
                raise core.error
            if has_looked and deadline is not None and link.now() >= deadline:
                raise TimeoutError(f"Nothing came within {timeout} seconds.")
            if core.phase is Phase.DOWN and not self._dialling:
                await self._redial(deadline)
            else:
                await link.changed(None if deadline is None else max(0, deadline - link.now()))
            has_looked = True

    def flush(self) -> None:
        if data := self.core.take_outgoing():
            self._link.send(data)

    async def wait(self, table: int | None, timeout: float | None = None) -> Turn | Result:
        return await self.until(lambda: self.core.matches.take(table), timeout)

    async def move(self, turn: Turn, move: object) -> None:
        if move is None:
            raise TypeError("A move is one of turn.legal, not None. Is a `return` missing?")
        try:
            await self.call(_move_request(turn, move))
        except Refused as refusal:
            if refusal.code not in _TOO_LATE:
                raise

    def send_move(self, turn: Turn, move: object) -> Future[None]:
        reply: Future[None] = Future()

        def settle(outcome: Ok | LobbyError) -> None:
            if isinstance(outcome, Refused) and outcome.code not in _TOO_LATE:
                reply.set_exception(outcome)
            else:
                reply.set_result(None)

        request = _move_request(turn, move)
        request.then = request.otherwise = settle
        self.core.request(request)
        self.flush()
        return reply

    async def move_and_wait(self, turn: Turn, move: object) -> Turn | Result:
        await self.move(turn, move)
        return await self.wait(turn.table)

    async def play_at(self, table: int, choose: Callable[[Turn], object]) -> Result:
        self.core.declining.add(table)
        try:
            due = await self.wait(table)
            while isinstance(due, Turn):
                move = choose(due)
                due = await self.move_and_wait(
                    due, await move if inspect.isawaitable(move) else move
                )
        except BaseException:
            # Nobody will play on, so the opponent is not left waiting.
            if any(live.start.table == table for live in self.core.matches.live.values()):
                self.core.forfeit(table)
                self.flush()
            raise
        finally:
            self.core.declining.discard(table)
        return due

    @property
    def _address(self) -> Address:
        return self._addresses[0]

    async def _dial(self) -> None:
        """One try at each address, from the latest that worked."""
        for _ in range(len(self._addresses)):
            await self._dial_one()
            if self.core.phase is not Phase.DOWN:
                return
            self._addresses.rotate(-1)

    async def _dial_one(self) -> None:
        core, link = self.core, self._link
        link.close()
        try:
            await link.open(self._address, core)
        except OSError as error:
            if isinstance(error, ssl.SSLError):
                core.error = Disconnected("tls", f"TLS with {self._address} failed: {error}")
                return
            cause = cause_of(error)
            message = f"No server answers at {self._address} ({cause}). Is gamelobby running there?"
            core.error = Disconnected("unreachable", message)
            return
        if core.phase is Phase.CLOSED:
            link.close()
            return
        core.connected()
        deadline = link.now() + CONNECT_SECONDS
        while core.phase is Phase.ENTERING:
            self.flush()
            if link.now() >= deadline:
                core.lost(Disconnected("unreachable", f"{self._address} does not answer."))
            elif core.phase is Phase.ENTERING:
                await link.changed(deadline - link.now())

    async def _redial(self, deadline: float | None) -> None:
        """Try again, with growing pauses, until it works or the deadline or patience ends."""
        core, link = self.core, self._link
        if self._outage != core.entries:
            self._outage, self._down_since = core.entries, link.now()
            # The pause is kept, so a server that drops each connection at once is not hammered.
            self._next_try = link.now() + self._pause
        self._dialling = True
        try:
            while core.phase is Phase.DOWN:
                now = link.now()
                if now - self._down_since >= self._patience:
                    core.close(core.error)
                elif now >= self._next_try:
                    self._pause = min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
                    await self._dial()
                    self._next_try = link.now() + self._pause * self._jitter.uniform(0.5, 1)
                elif deadline is not None and now >= deadline:
                    return
                else:
                    await link.changed(min(self._next_try, deadline or self._next_try) - now)
        finally:
            self._dialling = False
            link.wake()

    def _find_game(self, name: str, version: int) -> Game[Any]:
        game = self._games().at_version(name, version)
        if game is None:
            raise LobbyError(
                f"Version {version} of the rules of {name} is not installed here. "
                "Install the game's package, or name its file: connect(..., rules=[FILE])"
            )
        return game
