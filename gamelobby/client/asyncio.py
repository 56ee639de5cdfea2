"""The client for asyncio: the calls of `gamelobby.client.Lobby`, as coroutines."""

import asyncio
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any, TypeVar, Unpack

from gamelobby.common.server_address import DEFAULT_ADDRESS, Address, Addresses
from gamelobby.common.sockets import tune

from ._calls import AsyncCalls
from ._conversation import CONNECT_SECONDS, Conversation, Settings
from ._core import Core
from ._operation import AsyncioFront

__all__ = ["Lobby", "connect"]

_T = TypeVar("_T")


class Lobby(AsyncCalls, AsyncioFront):
    """A connection that any number of tasks may use at once."""

    @staticmethod
    def _run(coroutine: Coroutine[Any, Any, _T]) -> Coroutine[Any, Any, _T]:
        return coroutine


class _Connecting:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def __await__(self) -> Generator[Any, None, Lobby]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Lobby:
        await self._conversation.open()
        return Lobby(self._conversation)

    async def __aexit__(self, *exception: object) -> None:
        await self._conversation.close()


def connect(address: Addresses = DEFAULT_ADDRESS, **settings: Unpack[Settings]) -> _Connecting:
    """Connect to HOST:PORT, or to any of a list, and log in, with `async with` or `await`."""
    return _Connecting(Conversation(_Link(), address, **settings))


class _Link:
    def __init__(self) -> None:
        self._writer: asyncio.StreamWriter | None = None
        self._reading: asyncio.Task[None] | None = None
        self._change = asyncio.Event()

    async def open(self, address: Address, core: Core) -> None:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, self._writer = await asyncio.open_connection(
                address.host, address.port, ssl=address.tls or None
            )
        tune(self._writer.get_extra_info("socket"))
        self._reading = asyncio.create_task(self._read(reader, core))

    def send(self, data: bytes) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(data)

    async def changed(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._change.wait()

    def wake(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def close(self) -> None:
        if self._writer and self._reading:
            self._reading.cancel()
            self._writer.close()
        self._writer = self._reading = None

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    async def _read(self, reader: asyncio.StreamReader, core: Core) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                core.feed(data)
                self.send(core.take_outgoing())
                self.wake()
        core.lost()
        self.wake()
