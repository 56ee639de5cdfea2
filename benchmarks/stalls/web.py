"""One connection to the web port, kept alive as a browser would keep it."""

import asyncio
from collections.abc import Mapping
from typing import Self

import h11

from ..rig.connection import Refused


class WebConnection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self._http = reader, writer, h11.Connection(h11.CLIENT)

    @classmethod
    async def open(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def get(self, path: str, headers: Mapping[str, str] | None = None) -> bytes:
        """The body, which is empty after a switch to WebSocket. Raises Refused."""
        if self._http.our_state is h11.DONE:
            self._http.start_next_cycle()
        fields = [("host", "localhost"), *(headers or {}).items()]
        request = h11.Request(method="GET", target=path, headers=fields)
        self._writer.write(self._http.send(request) + self._http.send(h11.EndOfMessage()))
        body = bytearray()
        while True:
            match event := self._http.next_event():
                case h11.NEED_DATA:
                    self._http.receive_data(await self._reader.read(1 << 20))
                case h11.Response(status_code=status) if status != 200:
                    raise Refused(f"GET {path}: {status}")
                case h11.Data():
                    body += event.data
                case h11.EndOfMessage() | h11.InformationalResponse(status_code=101):
                    return bytes(body)

    def close(self) -> None:
        self._writer.close()
