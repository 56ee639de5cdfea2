"""A connection that speaks docs/protocol.md, and hides nothing.

`gamelobby.client` resumes by itself and drops repeated events, which a benchmark must see.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Self, cast

from msgspec.json import decode

Event = dict[str, Any]


class Refused(Exception):
    """The server answered a command with `error`."""


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.on_event: Callable[[Event], None] = lambda event: None
        self.is_text = True
        self.closed = asyncio.Event()
        self._unfinished_line = bytearray()
        self._awaiting_replies: deque[Callable[[Event], None]] = deque()
        self._awaiting_text: tuple[bytes, asyncio.Future[None]] | None = None

    @classmethod
    async def open(cls, port: int, proxy_header: str = "") -> Self:
        """A new one, in JSON mode."""
        _, connection = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        connection._transport.write(proxy_header.encode())
        await connection.set_mode("json")
        return connection

    async def set_mode(self, mode: str) -> None:
        if mode == "json" and self.is_text:
            await self._read_text_until(b'{"type":"ok"', after="mode json")
        elif mode == "text" and not self.is_text:
            await self.ask("ping")  # Replies that are still due must be read as JSON.
            self.is_text = True
            await self.type("mode text")

    def send(self, command: str, on_reply: Callable[[Event], None] = lambda reply: None) -> None:
        """In JSON mode. If the connection is lost first, `on_reply` is never called."""
        self._awaiting_replies.append(on_reply)
        self._write(command)

    async def ask(self, command: str) -> Event:
        """The `ok` of a command, in either mode. Raises Refused or ConnectionError."""
        if self.is_text:
            await self.set_mode("json")
            try:
                return await self.ask(command)
            finally:
                await self.set_mode("text")
        replied: asyncio.Future[Event] = asyncio.Future()
        self.send(command, replied.set_result)
        await self._unless_closed(replied)
        if (reply := replied.result())["type"] == "error":
            raise Refused(f"{command[:80]}: {reply['message']}")
        return reply

    async def ask_all(self, command: str, key: str) -> list[Event]:
        """The items under `key`, from every page of a listing."""
        first = await self.ask(command)
        pages = [await self.ask(f"{command} page={n}") for n in range(2, first["pages"] + 1)]
        return [item for page in (first, *pages) for item in page[key]]

    async def type(self, command: str) -> None:
        """In text mode, where only a `ping` behind a command shows that its reply has ended."""
        if command == "quit":
            self._write(command)
            await self.closed.wait()
        else:
            lines = command if command == "ping" else f"{command}\nping"
            await self._read_text_until(b"pong\r", after=lines)

    def close(self) -> None:
        self._transport.abort()

    async def _read_text_until(self, start_of_line: bytes, after: str) -> None:
        found: asyncio.Future[None] = asyncio.Future()
        self._awaiting_text = start_of_line, found
        self._write(after)
        await self._unless_closed(found)

    async def _unless_closed(self, future: asyncio.Future[Any]) -> None:
        closing = asyncio.ensure_future(self.closed.wait())
        try:
            await asyncio.wait([future, closing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            closing.cancel()
        if not future.done():
            raise ConnectionResetError("The server closed the connection.")

    def _write(self, command: str) -> None:
        if not self._transport.is_closing():
            self._transport.write(f"{command}\n".encode())

    def _take_text(self, line: bytes) -> None:
        if self._awaiting_text and line.startswith(self._awaiting_text[0]):
            self._awaiting_text[1].set_result(None)
            self._awaiting_text, self.is_text = None, not line.startswith(b"{")

    # asyncio calls these.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    def data_received(self, data: bytes) -> None:
        self._unfinished_line += data
        if b"\n" not in data:
            return
        *lines, rest = bytes(self._unfinished_line).split(b"\n")
        self._unfinished_line[:] = rest
        for line in lines:
            if self.is_text:
                self._take_text(line)
            elif (event := decode(line))["type"] in ("ok", "error"):
                self._awaiting_replies.popleft()(event)
            else:
                self.on_event(event)


def move_command(turn: Event, move: str) -> str:
    """One that is safe to send twice."""
    return f"move {move} ply={turn['ply']} match={turn['match']}"


async def until(condition: Callable[[], object], what: str, seconds: float = 300) -> None:
    try:
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.002)
    except TimeoutError:
        raise TimeoutError(f"Waited {seconds:g} s in vain for {what}.") from None


async def issue_accounts(operator: Connection, names: list[str]) -> dict[str, str]:
    """Make accounts, and give their tokens by name."""
    for first in range(0, len(names), 100):
        await operator.ask(f"roster {' '.join(names[first : first + 100])}")
    issued = await operator.ask("issue")
    if issued["problems"]:
        raise Refused(f"issue: {issued['problems']}")
    return dict(issued["tokens"])
