"""`--runners`: runners on the server's own machine, each started again whenever it ends."""

import os
import socket
import sys
import zlib
from pathlib import Path
from typing import Any

from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from gamelobby.bots.house.spawning import spawn
from gamelobby.bots.sandbox import BUBBLEWRAP, open_sandbox
from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.common import logs
from gamelobby.lobby.course_records import RunnerKey
from gamelobby.lobby.identity.credentials import hash_token, make_runner_token

from .ports import Door
from .settings import Settings, SettingsError

_RESTART_SECONDS = 2


class LocalRunners:
    def __init__(self, reactor: Any, settings: Settings, db: Path, door: Door) -> None:
        """`door` is theirs alone, since the others may want TLS or a proxy's header."""
        try:
            open_sandbox(BUBBLEWRAP[0], discover(()).games["connect4"], (), [db])
        except LoadError as error:
            raise SettingsError(f"--runners: {error}") from error
        self._reactor, self._count, self._door = reactor, settings.runners, door
        self._command = [sys.executable, "-P", "-m", "gamelobby", "runner", "--as-child"]
        self._command += [f"--server={door}", f"--beside={db}"]
        self._command += (f"--rules={Path(file).resolve()}" for file in settings.rules)
        self._token = make_runner_token(os.urandom)
        # Each start replaces this node's key, and leaves those of a cluster's other nodes alone.
        node = f"{socket.gethostname()} {settings.listen}" if settings.bus else ""
        self.key = RunnerKey(1 + zlib.crc32(node.encode()), "local", hash_token(self._token))
        self._running: set[_Process] = set()
        self._is_stopped = False

    def start(self) -> None:
        for _ in range(self._count):
            self._start_one()

    def stop(self) -> None:
        self._is_stopped = True
        self._door.port.stopListening()
        for process in self._running:
            process.transport.signalProcess("TERM")

    def _start_one(self) -> None:
        if self._is_stopped:
            return
        try:
            spawn(self._reactor, process := _Process(self), self._command)
        except OSError as error:
            self.ended(None, str(error))
        else:
            self._running.add(process)
            process.transport.write(f"{self._token}\n".encode())

    def ended(self, process: "_Process | None", cause: str) -> None:
        self._running -= {process}
        if not self._is_stopped:
            logs.warn(
                "runner_ended", "A runner has ended, and is started again: {cause}", cause=cause
            )
            self._reactor.callLater(_RESTART_SECONDS, self._start_one)


class _Process(ProcessProtocol):
    transport: Any

    def __init__(self, runners: LocalRunners) -> None:
        self._runners, self._last_words = runners, b""

    def errReceived(self, data: bytes) -> None:
        self._last_words = (self._last_words + data)[-1000:]

    def processEnded(self, reason: Failure) -> None:
        said = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
        self._runners.ended(self, f"{reason.getErrorMessage()} It last said: {said}")
