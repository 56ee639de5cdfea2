"""Processes and folders that cannot outlive this process, even if SIGKILL ends it.

Each has a warden: a shell that waits for the end of a pipe which only this process holds open.
"""

import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.writing import work_folder


def environment() -> dict[str, str]:
    """Ours, without the token that would let a bot play as its owner."""
    return {name: value for name, value in os.environ.items() if name != "GAMELOBBY_TOKEN"}


@contextmanager
def spawned(command: Sequence[str], **options: Any) -> Iterator["Popen[bytes]"]:
    """A process that leads its own group. The whole group is killed at the end."""
    with (
        _warden('read group && { read _; kill -s KILL -- "-$group"; }') as warden,
        Popen(command, bufsize=0, env=environment(), start_new_session=True, **options) as process,
    ):
        try:
            assert warden.stdin is not None
            os.write(warden.stdin.fileno(), b"%d\n" % process.pid)
            yield process
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder that only this user can enter. If its warden dies too, a later run removes it."""
    with (
        work_folder(parent or Path(tempfile.gettempdir())) as folder,
        _warden('read _; chmod -R u+rwx "$1"; rm -rf "$1"', str(folder)),
    ):
        yield folder.resolve()


def need_posix() -> None:
    if os.name != "posix":
        raise LoadError("running bots in their own processes needs Linux, macOS or WSL")


def _warden(script: str, *arguments: str) -> "Popen[bytes]":
    need_posix()
    command = ["/bin/sh", "-c", script, "gamelobby-warden", *arguments]
    return Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
