"""A daemon with the probe in it, and the means to measure a request."""

import asyncio
import json
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..rig.connection import Connection, Refused
from ..rig.daemon import OPERATOR, PASSWORD, Daemon
from . import marathon, probe
from .findings import Findings, Stall
from .probe import Times
from .sizes import Sizes
from .web import WebConnection

MODES = ("json", "text")
_FLAGS = (
    "--listen=haproxy:tcp:0:interface=127.0.0.1",  # Only a player behind it can be blocked.
    f"--rules={marathon.__file__}",
    # Each leaves room for the measured requests, on top of a scenario's full size.
    *("--max-accounts=110000", "--max-plies=21000", "--chat-burst=1000", "--login-seconds=3600"),
)


class Stage:
    operator: Connection
    """It stays in JSON mode, and sets things up."""

    def __init__(
        self, scenario: str, folder: Path, sizes: Sizes, findings: Findings, profile: bool
    ) -> None:
        self.sizes, self.findings = sizes, findings
        self.mail_server = socket.create_server(("127.0.0.1", 0))
        """It never answers."""
        mail = f"--mail=smtp://127.0.0.1:{self.mail_server.getsockname()[1]}"
        flags = (*_FLAGS, mail, "--mail-from=club@example.org")
        self.daemon = Daemon(folder, flags, twistd=(sys.executable, "-P", probe.__file__))
        self._scenario, self._profile = scenario, profile
        self._to_close: list[Connection | asyncio.StreamWriter] = []

    async def start(self) -> None:
        """Start the daemon, after a SIGKILL if it is running."""
        self.stop()
        await self.daemon.start()
        self._probe = await asyncio.open_unix_connection(self.daemon.folder / probe.SOCKET)
        self._to_close.append(self._probe[1])
        if self._profile:
            await self.ask_probe("sample")
        self.operator = await self.connect(f"login {OPERATOR} {PASSWORD}")

    def stop(self) -> None:
        self.daemon.kill()
        while self._to_close:
            self._to_close.pop().close()

    async def connect(
        self, *commands: str, mode: str = "json", proxied_for: str = ""
    ) -> Connection:
        """A connection that has sent `commands`, and is then in `mode`."""
        plain_port, proxy_port = self.daemon.ports
        if proxied_for:
            header = f"PROXY TCP4 {proxied_for} 127.0.0.1 1 1\r\n"
            connection = await Connection.open(proxy_port, header)
        else:
            connection = await Connection.open(plain_port)
        self._to_close.append(connection)
        for command in commands:
            await connection.ask(command)
        await connection.set_mode(mode)
        return connection

    async def appoint(self, name: str, mode: str) -> Connection:
        """Another operator, whose requests are measured."""
        connection = await self.connect(f"register {name} {PASSWORD}", mode=mode)
        await self.operator.ask(f"operator {name} on")
        return connection

    @asynccontextmanager
    async def measuring(self, request: str, mode: str) -> AsyncIterator[None]:
        """Note the longest turn from here until the daemon is idle again."""
        await self._idle()
        await self.ask_probe("longest")
        yield
        # The daemon is also idle while the disk works. A reply waits for that, so ask for one.
        await self._idle()
        await self.operator.ask("ping")
        await self._idle()
        longest = await self.ask_probe("longest")
        turn = Times(*longest["times"])
        self.findings.stalls.append(Stall(self._scenario, request, mode, turn, longest["profile"]))

    async def command(self, sender: Connection, line: str, request: str = "") -> None:
        """Measure a command, which must not be refused. It is listed as `request`, or its verb."""
        request = request or line.split()[0]
        if not sender.is_text:
            async with self.measuring(request, "json"):
                await sender.ask(line)
            return
        refusals = await self._refusals()
        async with self.measuring(request, "text"):
            await sender.type(line)
        if await self._refusals() != refusals:
            raise Refused(f"{line[:80]}: it was refused in text mode")

    async def route(
        self, path: str, request: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        """Measure a route, which must answer. It is listed as `request`, or its path."""
        async with self.measuring(request or path, "http"):
            await self._get(path, headers)

    async def ask_probe(self, order: str) -> Any:
        reader, writer = self._probe
        writer.write(f"{order}\n".encode())
        return json.loads(await reader.readline())

    async def _idle(self) -> None:
        await self.ask_probe(f"idle {self.sizes.idle_beats}")

    async def _get(self, path: str, headers: Mapping[str, str] | None = None) -> bytes:
        with closing(await WebConnection.open(self.daemon.web_port)) as web:
            return await web.get(path, headers)

    async def _refusals(self) -> list[bytes]:
        """Text does not mark a refusal, but the metrics count it."""
        lines = (await self._get("/metrics")).splitlines()
        return [line for line in lines if line.startswith(b"gamelobby_refusals_total")]


@asynccontextmanager
async def staged(
    scenario: str, sizes: Sizes, findings: Findings, profile: bool
) -> AsyncIterator[Stage]:
    """A stage with a new database, whose daemon has yet to start."""
    with TemporaryDirectory() as folder:
        stage = Stage(scenario, Path(folder), sizes, findings, profile)
        stage.daemon.create_database()
        try:
            yield stage
        finally:
            stage.stop()
            stage.mail_server.close()
            findings.faults += (f"The daemon logged: {each}" for each in stage.daemon.failures())
