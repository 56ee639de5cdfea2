"""`--wrap bubblewrap`, as the referee has it."""

import os
import socket
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from typing import Any

from msgspec.json import encode
from msgspec.structs import replace

from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.common.text import harmless
from gamelobby.contest.bot_limits import BotLimits
from gamelobby.rules import Game

from ..failures import RunStopped
from ..processes.confinement import Launch, Sandbox
from ..processes.cores import Core
from ..processes.machine import check_machine
from ..processes.poller import Poller
from ..python.wire import Load
from .confined import CANNOT, Guarded
from .namespaces import Refusal, environment, layout, open_namespaces
from .wire import Order

assert sys.platform == "linux"

_SERVER = (sys.executable, "-P", "-s", "-m", f"{__package__}.server")
"""Without -s, Python would import from HOME, which is a /tmp that anyone can write in."""
_EXIT_SECONDS = 2
_JAVA_OUTSIDE_HEAP_MIB = 96
_NAMESPACES_HINT = (
    "It needs Linux 5.3 or later, and user namespaces. Docker forbids those by default, and so "
    "may AppArmor. See docs/sandbox.md"
)


class Bubblewrap(Sandbox):
    def __init__(
        self, game: Game[Any], rule_files: Sequence[str], secret: Iterable[Path], limits: BotLimits
    ) -> None:
        """Raises LoadError."""
        super().__init__(layout(game, rule_files, secret))
        self._limits, self._environment = limits, environment(game)
        self._game = Load(discover(rule_files).code, game.name, game.version)
        self._server: Popen[bytes] | None = None
        self._starting = threading.Lock()
        try:  # Or every submission would be blamed for a sandbox that does not work.
            with tempfile.TemporaryDirectory() as folder:
                poller = Poller()
                poller.run(check_machine(self, Path(folder), poller))
        except RunStopped as stop:
            raise LoadError(harmless(stop.message)) from stop

    @property
    def name(self) -> str:
        return "bubblewrap"

    def program(
        self, command: Sequence[str], folder: Path | None, core: Core | None = None
    ) -> Launch:
        return partial(self._guarded, self._fitted(command), folder, core, self._limits, False)

    def worker(self, command: Sequence[str], folder: Path | None, core: Core) -> Launch:
        return partial(self._guarded, None, folder, core, self._limits, False)

    def build(self, command: Sequence[str], folder: Path) -> Launch:
        """A compiler needs what it needs, however small the bot must be."""
        usual = BotLimits()
        needs = ("memory_mib", "processes", "disk_mib", "output_kib")
        most = {name: max(getattr(self._limits, name), getattr(usual, name)) for name in needs}
        return partial(self._guarded, command, folder, None, replace(usual, **most), True)

    def _fitted(self, command: Sequence[str]) -> Sequence[str]:
        """Java would size its heap by the machine, and pass the limit rather than collect."""
        if Path(command[0]).name != "java":
            return command
        memory = self._limits.memory_mib
        heap = max(memory - max(_JAVA_OUTSIDE_HEAP_MIB, memory // 8), memory // 4)
        return [command[0], f"-Xmx{heap}m", *command[1:]]

    @contextmanager
    def _guarded(
        self,
        command: Sequence[str] | None,
        folder: Path | None,
        core: Core | None,
        limits: BotLimits,
        is_build: bool,
        **streams: int,
    ) -> Iterator[Guarded]:
        assert folder is not None
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with ours, theirs, closing(Guarded(ours, limits, core)) as bot:
            self._request(theirs.fileno(), streams["stdin"], streams["stdout"], streams["stderr"])
            theirs.close()
            words = None if command is None else list(map(os.fsencode, command))
            common = list(map(os.fsencode, self._words))
            bot.start(Order(common, bytes(folder.absolute()), words, limits, bot.core, is_build))
            yield bot

    def _request(self, *descriptors: int) -> None:
        with self._starting:
            if self._server is None or self._server.poll() is not None:
                self._start_server()
        with suppress(ConnectionError):  # Then the guard's line is found closed.
            socket.send_fds(self._requests, [b"."], descriptors)

    def _start_server(self) -> None:
        """A bot can reach its own program as /proc/self/exe, so that is on a read-only mount."""
        python = str(Path(sys.executable).resolve())
        try:
            with open_namespaces([*self._words, "--ro-bind", python, python]) as first:
                self._start_server_from(f"/proc/{first}/root{python}")
        except (Refusal, OSError) as error:
            raise RunStopped(f"{CANNOT}: {error}. {_NAMESPACES_HINT}") from error

    def _start_server_from(self, python: str) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with tempfile.TemporaryFile() as output:
            with theirs:
                server = self._server = Popen(
                    [*_SERVER, str(theirs.fileno())],
                    executable=python,
                    stdin=PIPE,
                    stdout=output,
                    stderr=output,
                    pass_fds=[theirs.fileno()],
                    cwd="/",
                    env=self._environment,
                    start_new_session=True,
                )
            weakref.finalize(self, _stop, server, self._requests)
            assert server.stdin is not None
            with suppress(BrokenPipeError), server.stdin:
                server.stdin.write(encode(self._game))
            if not self._requests.recv(16):
                server.wait()
                output.seek(0)
                cause = output.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise RunStopped(f"{CANNOT}: {cause}")


def _stop(server: "Popen[bytes]", requests: socket.socket) -> None:
    requests.close()
    with suppress(TimeoutExpired):
        server.wait(_EXIT_SECONDS)
