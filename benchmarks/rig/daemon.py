"""A real daemon on loopback, with its files in one folder. It can be killed and started again."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

OPERATOR, PASSWORD = "root", "for the benchmark"
_PROGRAMS = Path(sys.executable).parent


class Daemon:
    def __init__(
        self,
        folder: Path,
        flags: Sequence[str] = (),
        twistd: Sequence[str | Path] = (_PROGRAMS / "twistd",),
    ) -> None:
        self.folder, self.database = folder, folder / "gamelobby.db"
        self._command = [*twistd, "-n", "--pidfile=", "gamelobby", "--listen=0", "--web=0", *flags]
        self._process: subprocess.Popen[bytes] | None = None
        self._logs: list[Path] = []
        """One for each launch, since a kill may cut a log's last line short."""
        self.ports: list[int] = []
        """One for each `--listen`, while the daemon is up."""
        self.web_port = 0

    def create_database(self) -> None:
        """Make an empty one, but for the operator's account."""
        command = [str(_PROGRAMS / "gamelobby"), "operator", OPERATOR, f"--db={self.database}"]
        subprocess.run(command, input=PASSWORD, text=True, stdout=subprocess.DEVNULL, check=True)

    async def start(self) -> None:
        await self.launch()
        await self.await_ports()

    async def launch(self) -> None:
        """Return once it has opened its log: its code is loaded, and its recovery comes next."""
        self._logs.append(log := self.folder / f"log-{len(self._logs) + 1}.jsonl")
        with (self.folder / "output").open("wb") as output:
            self._process = subprocess.Popen(
                [*self._command, f"--json-log={log}"], cwd=self.folder, stdout=output, stderr=output
            )
        await self._until(log.exists)

    def has_recovered(self) -> bool:
        return bool(_entries(self._logs[-1], "how_to_join"))

    async def await_ports(self) -> None:
        await self._until(self.has_recovered)
        addresses = [entry["address"] for entry in _entries(self._logs[-1], "listening")]
        self.ports = [int(address.rpartition(":")[2]) for address in addresses]
        self.web_port = urlsplit(_entries(self._logs[-1], "web")[0]["url"]).port or 0

    def check_alive(self) -> None:
        if self._process is None or self._process.poll() is not None:
            output = (self.folder / "output").read_text(errors="replace")
            raise RuntimeError(f"The daemon ended by itself:\n{output[-2000:]}")

    def kill(self) -> None:
        """Send SIGKILL, and wait for the end."""
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process, self.ports, self.web_port = None, [], 0

    def failures(self) -> list[str]:
        """The exceptions that it has logged, over all of its launches."""
        return [
            f"{entry['message']}\n{entry.get('traceback', '')}"
            for log in self._logs
            for entry in _entries(log, "failure")
        ]

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self.check_alive()
            await asyncio.sleep(0.002)


def _entries(log: Path, event: str) -> list[dict[str, Any]]:
    *whole_lines, _ = log.read_bytes().split(b"\n")
    return [entry for entry in map(json.loads, whole_lines) if entry.get("event") == event]
