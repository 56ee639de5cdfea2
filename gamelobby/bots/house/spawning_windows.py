"""A house bot's process on Windows, where the reactor can watch no pipe. Threads do that for it."""

import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import Any

from twisted.internet.error import ProcessTerminated
from twisted.internet.protocol import ProcessProtocol
from twisted.internet.threads import blockingCallFromThread
from twisted.python.failure import Failure

from ..processes.child_processes import spawned

assert sys.platform == "win32"

_LAST_WORDS_SECONDS = 0.2


class ThreadedChild:
    def __init__(self, reactor: Any, protocol: ProcessProtocol, command: Sequence[str]) -> None:
        self._reactor, self._protocol, self._life = reactor, protocol, ExitStack()
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._process: Any = self._life.enter_context(
            spawned(command, creationflags=subprocess.BELOW_NORMAL_PRIORITY_CLASS, **pipes)
        )
        _start(self._send_all)
        self._readers = [
            _start(self._pass_on, self._process.stdout, protocol.outReceived),
            _start(self._pass_on, self._process.stderr, protocol.errReceived),
        ]
        _start(self._reap)

    def write(self, data: bytes) -> None:
        self._unsent.put(data)

    def signalProcess(self, name: str) -> None:
        self._process.kill()

    def _send_all(self) -> None:
        with suppress(OSError, ValueError):  # The process has ended.
            while data := self._unsent.get():
                while data:
                    data = data[self._process.stdin.write(data) :]

    def _pass_on(self, pipe: Any, receive: Callable[[bytes], None]) -> None:
        with suppress(OSError, ValueError):
            while data := pipe.read(1 << 16):
                blockingCallFromThread(self._reactor, receive, data)  # So a flood must wait.

    def _reap(self) -> None:
        status = self._process.wait()
        self._unsent.put(b"")
        for reader in self._readers:  # For its last words. A child of its own may hold the pipes.
            reader.join(_LAST_WORDS_SECONDS)
        self._life.close()
        self._reactor.callFromThread(
            self._protocol.processEnded, Failure(ProcessTerminated(status))
        )


def _start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
