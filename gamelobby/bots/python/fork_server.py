"""Fresh workers that need not each start Python and import gamelobby, which takes most of a duel.

The server is a process that has imported the worker and the game, and has run no bot. Each worker
is a fork of it. Bubblewrap has a server of its own, which gives a bot nothing of the user's.
"""

import atexit
import gc
import io
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen

from msgspec.json import decode, encode

from ..failures import RunStopped
from . import worker
from .wire import Load

assert sys.platform != "win32"

_LONGEST_LINE = 1 << 16


class ForkServer:
    """The referee's end. Its process starts on first need, and ends with its socket."""

    def __init__(self, game: Load, environment: dict[str, str]) -> None:
        self._game, self._environment = game, environment
        self._socket: socket.socket | None = None
        self._life = ExitStack()

    def close(self) -> None:
        self._life.close()

    @contextmanager
    def worker(self, folder: Path | None, **streams: int) -> Iterator["Fork"]:
        """A worker that leads its own group. The whole group is killed at the end."""
        place = os.fsencode((folder or Path()).absolute()).hex()
        pid = self.ask("fork", place, streams["stdin"], streams["stdout"], streams["stderr"])
        assert pid is not None
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        try:
            yield Fork(self, pid)
        finally:
            _kill(pid)
            with suppress(RunStopped):
                self.ask("reap", pid)

    def ask(self, verb: str, subject: str | int, *descriptors: int) -> int | None:
        """Raises RunStopped."""
        line = self._socket = self._socket or self._start()
        try:
            socket.send_fds(line, [encode([verb, subject])], descriptors)
            if answer := line.recv(_LONGEST_LINE):
                return decode(answer, type=int | None)
        except ConnectionError:
            pass
        except BaseException:  # After Ctrl-C, this answer would be taken for the next one.
            line.shutdown(socket.SHUT_RDWR)
            raise
        self._output.seek(0)
        output = self._output.read(_LONGEST_LINE).decode(errors="replace")
        raise RunStopped("the process that starts Python bots has ended", output)

    def _start(self) -> socket.socket:
        self._output = self._life.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        ours, theirs = socket.socketpair()
        with theirs:
            process = Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                stdin=PIPE,
                stdout=self._output,
                stderr=self._output,
                pass_fds=[theirs.fileno()],
                env=self._environment,
                start_new_session=True,
            )
        self._life.callback(process.wait)
        self._life.enter_context(ours)
        assert process.stdin is not None
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(encode(self._game))
        return ours


class Fork:
    def __init__(self, server: ForkServer, pid: int) -> None:
        self._server, self.pid = server, pid

    def poll(self) -> int | None:
        return self._server.ask("poll", self.pid)


def _kill(pid: int) -> None:
    for kill in (os.kill, os.killpg):  # A new worker does not lead a group yet.
        with suppress(OSError):
            kill(pid, signal.SIGKILL)


def _serve(line: socket.socket) -> tuple[str, list[int]] | None:
    """It returns in each fork, with its folder and streams, and in the server once that is done."""
    statuses: dict[int, int | None] = {}
    with line, suppress(ConnectionError):
        while (received := socket.recv_fds(line, _LONGEST_LINE, 3))[0]:
            (verb, subject), streams = decode(received[0]), received[1]
            answer: int | None
            if verb == "fork":
                try:
                    answer = os.fork()
                except OSError as error:
                    answer = -(error.errno or 1)
                if answer == 0:
                    return os.fsdecode(bytes.fromhex(subject)), streams
                if answer > 0:
                    statuses[answer] = None
                for stream in streams:
                    os.close(stream)
            else:
                if statuses[subject] is None:
                    ended, status = os.waitpid(subject, os.WNOHANG if verb == "poll" else 0)
                    statuses[subject] = os.waitstatus_to_exitcode(status) if ended else None
                answer = statuses[subject] if verb == "poll" else statuses.pop(subject)
            line.sendall(encode(answer))
    for pid in statuses:  # The referee is gone, perhaps by SIGKILL.
        _kill(pid)
    return None


def exit_at_once() -> None:
    """Do what a bot may count on at exit, and skip the freeing of every module, which is slow."""
    if any(
        not each.daemon for each in threading.enumerate() if each is not threading.main_thread()
    ):
        return  # Python's own exit waits for those.
    atexit._run_exitfuncs()
    for each in gc.get_objects():  # Only those that were made since the fork.
        if issubclass(type(each), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError):
                each.flush()
    os._exit(0)


def main() -> None:
    with suppress(Exception):  # A worker that needs the game meets the fault again.
        worker.game_of(worker.decode_load(sys.stdin.buffer.read()))
    sys.stdout.flush()
    gc.freeze()  # Otherwise each fork would copy all these pages, to look for garbage in them.
    if fork := _serve(socket.socket(fileno=int(sys.argv.pop()))):
        folder, streams = fork
        os.setsid()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        os.chdir(folder)
        worker.main()
        exit_at_once()


if __name__ == "__main__":
    main()
