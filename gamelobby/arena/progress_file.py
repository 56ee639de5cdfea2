"""A contest's progress file: lines of JSON that are only ever appended.

A line counts once its newline is there, so a kill in mid-write loses that line alone. Every
later release must read it: tests/arena/formats/ has a sample of each FORMAT.
"""

import os
import sys
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from gamelobby.common.files import MIB, Limit, Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, some_of
from gamelobby.common.writing import sync, sync_folder, try_lock
from gamelobby.contest.fixtures import AS_SCORED, Fixture

from .records import unwritable

FORMAT = 1
FILE = "progress.jsonl"
_LINE_BYTES, _FIXTURE_BYTES = 8 * MIB, 64


class _Version(Struct, frozen=True):
    gamelobby_contest: int


class Header(_Version, frozen=True):
    settings: dict[str, Any]
    """By flag."""
    submissions: dict[str, str]
    """Digests by name, best seed first. An entrant's number is its place here, from 0."""
    tie_breaks: str = AS_SCORED
    """How unplayed games rank. A contest keeps the rule that it began with."""
    is_unbalanced: bool = True
    """Whether its openings are merely random. A contest keeps those that it began with."""

    def changes_to(self, new: "Header", may_change: Container[str]) -> list[str]:
        was, now = self.submissions, new.submissions
        changes = [
            f"--{flag} was {_spelled(value)}"
            for flag in self.settings | new.settings
            if (value := self.settings.get(flag)) != new.settings.get(flag)
            and flag not in may_change
        ]
        changes += ["--unbalanced was not given"] * (new.is_unbalanced and not self.is_unbalanced)
        changes += [f"{name} is new" for name in sorted(now.keys() - was.keys())]
        changes += [f"{name} is gone" for name in sorted(was.keys() - now.keys())]
        edited = (name for name in sorted(was.keys() & now.keys()) if was[name] != now[name])
        return changes + [f"{name} was edited" for name in edited]


class Trial(Struct, frozen=True, tag="trial"):
    name: str
    starts: bool
    failure: str = ""
    detail: str = ""
    thinking_ms: int = 0
    overhead_ms: int = 0
    """The part of the match in which neither bot thought."""


class _Scheduled(Struct, frozen=True, tag="fixtures"):
    """They are stored, so that resuming does not depend on how a release pairs entrants."""

    fixtures: list[tuple[int, int, int, int, int | None]]
    """Each one's number, round, pairing, and entrants by seat."""


class _Decided(Struct, frozen=True, tag="result"):
    number: int
    winner: int | None
    reason: str
    match: int | None


class _Killed(Struct, frozen=True, tag="killed"):
    """The contest stopped because this bot was killed. If that happens again, the bot forfeits."""

    name: str


class _GameFailed(Struct, frozen=True, tag="game_failed"):
    """The contest stopped at a fault in the game, so it may go on with a mended --rules file."""


_Line = Trial | _Scheduled | _Decided | _Killed | _GameFailed


class ProgressFile:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file
        self.header: Header | None = None
        self.trials: dict[str, Trial] = {}
        self.fixtures: list[Fixture] = []
        self.killed: set[str] = set()
        self._flags_that_may_change: set[str] = set()
        self._read()

    def begin(self, header: Header) -> None:
        """Go on if nothing has changed, or start again if no game would be lost by that."""
        changes = self.header.changes_to(header, self._flags_that_may_change) if self.header else []
        if self.fixtures and changes:
            raise Refused(
                "bad_argument",
                harmless(
                    f"The contest in {self._path.parent} cannot be resumed: {some_of(changes)}. "
                    "Undo that, or start a new contest with another --out."
                ),
            )
        if not self.fixtures and header != self.header:
            self.header, self.trials = header, {}
            self.killed.clear()
            self._file.truncate(0)
            self._write(header)
            sync_folder(self._path.parent)

    def tried(self, trial: Trial) -> None:
        self._add(trial)

    def schedule(self, fixtures: Sequence[Fixture]) -> None:
        self._add(_Scheduled([(f.number, f.round, f.pairing, *f.seats) for f in fixtures]))

    def decide(self, number: int, winner: int | None, reason: str, match: int | None) -> None:
        self._add(_Decided(number, winner, reason, match))

    def note_kill(self, name: str) -> None:
        self._add(_Killed(name))

    def note_fault_of_game(self) -> None:
        self._add(_GameFailed())

    def _add(self, line: _Line) -> None:
        self._write(line)
        self._apply(line)

    def _apply(self, line: _Line) -> None:
        if isinstance(line, Trial):
            self.trials[line.name] = line
        elif isinstance(line, _Scheduled):
            self.fixtures += [Fixture(*row[:3], row[3:]) for row in line.fixtures]
        elif isinstance(line, _Killed):
            self.killed.add(line.name)
        elif isinstance(line, _GameFailed):
            self._flags_that_may_change.add("rules")
        else:
            fixture = self.fixtures[line.number - 1]
            fixture.winner, fixture.reason, fixture.match = line.winner, line.reason, line.match

    def _write(self, line: Struct) -> None:
        data = encode(line) + b"\n"
        try:
            while data:  # Past the file's buffer, which would meet a full disk again as it closed.
                data = data[os.write(self._file.fileno(), data) :]
            sync(self._file.fileno())
        except OSError as error:
            raise unwritable(self._path, error) from error

    def _read(self) -> None:
        self._file.seek(0)
        for number in count(1):
            limit = self._line_limit()
            line = self._file.readline(min(limit.size + 1, sys.maxsize))
            try:
                limit.check(len(line))
                if b"\r" in line.rstrip():  # Or all the games would be dropped as one torn line.
                    raise Unreadable("ends in CR alone")
                if not line.endswith(b"\n"):
                    break
                if line.isspace() and self.header:
                    continue
                if number > 1:
                    self._apply(decode(line, type=_Line))
                elif decode(line, type=_Version).gamelobby_contest > FORMAT:
                    raise self._refusal("is from a later release. Upgrade gamelobby to resume it")
                else:
                    self.header = decode(line, type=Header)
            except Unreadable as error:
                raise self._refusal(f"line {number} {error}. Try another --out") from error
            except (DecodeError, UnicodeError, IndexError, RecursionError) as error:
                raise self._refusal(f"is damaged at line {number}. Try another --out") from error
        self._file.truncate(self._file.tell() - len(line))

    def _line_limit(self) -> Limit:
        """One line holds all the fixtures of a round robin, so a larger contest may have more."""
        fixtures = 0
        if self.header and isinstance(games := self.header.settings.get("games"), int):
            fixtures = len(self.header.submissions) ** 2 // 2 * max(games, 0)
        return Limit("a line of this contest", _LINE_BYTES + _FIXTURE_BYTES * fixtures)

    def _refusal(self, cause: str) -> Refused:
        return Refused("bad_argument", harmless(f"{self._path} {cause}."))


@contextmanager
def open_progress_file(folder: Path) -> Iterator[ProgressFile]:
    path = folder / FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists() and any(folder.iterdir()):
            message = f"{folder} holds something else. Give --out a new or empty folder."
            raise Refused("bad_argument", harmless(message))
        if path.exists() and not path.is_file():
            raise Refused("bad_argument", harmless(f"{path} is not a file. Try another --out."))
        file = path.open("a+b")
    except OSError as error:
        raise unwritable(folder, error) from error
    with file:
        if not try_lock(file):
            message = f"The contest in {folder} is being played by another process."
            raise Refused("bad_argument", harmless(message))
        yield ProgressFile(path, file)


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        value = " ".join(f"{name}={each}" for name, each in value.items())
    return "not given" if value in (None, "") else str(value)
