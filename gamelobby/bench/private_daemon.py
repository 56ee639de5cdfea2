"""A daemon on loopback that ends with the process which started it."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

from gamelobby.bots.processes.child_processes import spawned
from gamelobby.client import LobbyError


@contextmanager
def daemon_in(
    folder: Path, flags: Sequence[str], rule_files: Sequence[str]
) -> Iterator[tuple[str, int]]:
    """The address and the process id of one that keeps its files in `folder`."""
    log = folder / "log"
    command = [
        *(sys.executable, "-P", "-m", "twisted", "--log-level=critical", "gamelobby"),
        *("--listen=0", "--web=off", f"--db={folder / 'gamelobby.db'}", f"--json-log={log}"),
        *flags,
        *(f"--rules={file}" for file in rule_files),
    ]
    log.touch()
    with (
        (folder / "output").open("wb") as output,
        spawned(command, stdin=DEVNULL, stdout=DEVNULL, stderr=output) as daemon,
    ):
        address = _await_address(daemon, log, Path(output.name))
        # On Windows, the python.exe of a virtual environment only starts the real one.
        yield address, _logged(log, "started")[0]["pid"]


def _await_address(daemon: "Popen[bytes]", log: Path, output: Path) -> str:
    while not (listening := _logged(log, "listening")):
        if daemon.poll() is not None:
            cause = output.read_text(errors="replace").strip().rpartition("\n")[2]
            raise LobbyError(f"the private server did not start: {cause}")
        time.sleep(0.02)
    return str(listening[0]["address"])


def _logged(log: Path, event: str) -> list[dict[str, Any]]:
    *whole_lines, _ = log.read_bytes().split(b"\n")
    return [entry for entry in map(json.loads, whole_lines) if entry["event"] == event]
