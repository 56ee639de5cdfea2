"""A daemon on loopback that admits only the accounts which were made for this run."""

import json
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

from attrs import frozen

from gamelobby.client import Lobby, LobbyError, connect
from gamelobby.lobby.identity.credentials import ACCOUNT_TOKEN_LETTERS, hash_token, make_token
from gamelobby.lobby.journal import AccountRecord, Token
from gamelobby.store.sqlite import SQLiteStore

from .driver import GRACE_MS
from .orphans import scratch_folder, spawned

_LARGEST_RECORD = 1 << 30


@frozen
class Server:
    _address: str
    _tokens: list[str]
    _log: Path

    def connect(self) -> Lobby:
        """As an operator, who can fix the dice, and with an account that nobody else uses."""
        return connect(self._address, token=self._tokens.pop(), reconnect=0)

    def traceback(self, match: int) -> str:
        """That of the game's rules, if they failed in this match."""
        failures = _logged(self._log, "failure")
        return "".join(
            f.get("traceback", "") for f in failures if f"Match {match} " in f["message"]
        )


@contextmanager
def private_server(connections: int, rule_files: Sequence[str]) -> Iterator[Server]:
    tokens = [make_token(secrets.token_bytes(ACCOUNT_TOKEN_LETTERS)) for _ in range(connections)]
    with scratch_folder() as folder:
        with closing(SQLiteStore(str(folder / "gamelobby.db"))) as store:
            store.commit([_operator(number, token) for number, token in enumerate(tokens, 1)])
        flags = [
            *("--no-guests", "--no-registration", f"--lag-grace-ms={GRACE_MS}"),
            f"--max-unread-bytes={_LARGEST_RECORD}",
        ]
        with daemon_in(folder, flags, rule_files) as (address, _):
            yield Server(address, tokens, folder / "log")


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
        yield _await_address(daemon, log, Path(output.name)), daemon.pid


def _operator(number: int, token: str) -> AccountRecord:
    login = Token(hash_token(token), "", round(time.time() * 1000))
    return AccountRecord(number, f"seat{number}", "", operator=True, tokens=(login,))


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
