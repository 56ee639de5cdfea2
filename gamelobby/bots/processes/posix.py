"""Child processes on Linux and macOS. `system` says what these names are for.

A process or a folder has a warden: a shell that waits for the end of a pipe which only this
process holds open. So it is cleared away even if SIGKILL ends this process.
"""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

assert sys.platform != "win32"

PipeEnd = int
DO_NOTHING = ("sh", "-c", ":")
KILLED = (-signal.SIGKILL, 128 + signal.SIGKILL)
"""A shell or a sandbox passes the signal on as a status."""


def ending_of(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def new_pipe(*, is_input: bool) -> tuple[PipeEnd, int]:
    """Our end, and the descriptor for the process."""
    reading, writing = os.pipe()
    ours, theirs = (writing, reading) if is_input else (reading, writing)
    os.set_blocking(ours, False)
    return ours, theirs


@contextmanager
def process_tree(command: Sequence[str], **options: Any) -> Iterator["Popen[bytes]"]:
    with (
        _warden('read group && { read _; kill -s KILL -- "-$group"; }') as warden,
        Popen(command, bufsize=0, start_new_session=True, **options) as process,
    ):
        try:
            assert warden.stdin is not None
            os.write(warden.stdin.fileno(), b"%d\n" % process.pid)
            yield process
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)


def removal_on_kill(folder: Path) -> AbstractContextManager[object]:
    return _warden('read _; chmod -R u+rwx "$1"; rm -rf "$1"', str(folder))


def _warden(script: str, *arguments: str) -> "Popen[bytes]":
    command = ["/bin/sh", "-c", script, "gamelobby-warden", *arguments]
    return Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
