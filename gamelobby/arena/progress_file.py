"""A contest's progress file: lines of JSON that are only ever appended.

A line counts once its newline is there, so a kill in mid-write loses that line alone. Every
later release must read it: tests/arena/formats/ has a sample of each FORMAT.
"""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from gamelobby.common.files import MIB, Limit, Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, some_of
from gamelobby.common.writing import sync, sync_folder, try_lock
from gamelobby.contest.fixtures import Fixture

from . import progress_lines as lines
from .progress_lines import Amended, Amendment, Header, Meeting, Result, Trial
from .records import Played, unwritable

FORMAT = 1
FILE = "progress.jsonl"
_LINE_BYTES, _FIXTURE_BYTES = 8 * MIB, 64


class ProgressFile:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file
        self._start_with(None)
        self._read()

    def _start_with(self, header: Header | None) -> None:
        self.header: Header | None = header
        self.entrants = dict(header.submissions) if header else {}
        """As in the header, but with what has been replaced or added since."""
        self.trials: dict[str, Trial] = {}
        self.fixtures: list[Fixture] = []
        self.baselines: dict[str, str] = {}
        """Digests by name."""
        self.meetings: dict[Meeting, dict[int, Result]] = {}
        self.killed: set[str] = set()
        self.ways_to_house_code: dict[str, str] = {}
        self.late_ms: dict[str, int] = {}
        self.amendments: list[Amendment] = []
        self._flags_that_may_change: set[str] = set()

    @property
    def has_begun(self) -> bool:
        """Whether starting again would lose a game."""
        return bool(self.fixtures or self.meetings or self.amendments)

    def may_start(self, name: str) -> bool:
        return name not in self.trials or self.trials[name].starts

    def begin(
        self, header: Header, baselines: Mapping[str, str] = {}, amended: Amended | None = None
    ) -> None:
        """Go on if nothing but `amended` has changed, or start again if that loses no game."""
        if self.header and self.has_begun:
            self._check_unchanged(self.header, header, baselines, amended)
        elif header != self.header:
            late_ms = self.late_ms
            self._start_with(header)
            self._file.truncate(0)
            self._write(header)
            sync_folder(self._path.parent)
            for name, ms in late_ms.items():
                self.note_lateness(name, ms)
        met = {baseline for _, baseline in self.meetings}
        for name, digest in baselines.items():
            if name not in met and self.baselines.get(name) != digest:
                self._add(lines.BaselineSet(name, digest))

    def tried(self, trial: Trial) -> None:
        self._add(trial)

    def schedule(self, fixtures: Sequence[Fixture]) -> None:
        self._add(lines.Scheduled(list(map(lines.row_of, fixtures))))

    def decide(self, number: int, winner: int | None, reason: str, match: int | None) -> None:
        self._add(lines.Decided(number, winner, reason, match))

    def met(self, meeting: Meeting, number: int, winner: int | None, reason: str) -> None:
        self._add(lines.Met(meeting, number, winner, reason))

    def amend(self, amended: Amended) -> None:
        self._add(amended)

    def note_kill(self, name: str) -> None:
        self._add(lines.Killed(name))

    def note_fault_of_game(self) -> None:
        self._add(lines.FaultOfGame())

    def note_house_code(self, played: Played) -> None:
        for bot, way in zip(played.spec.bots, played.ways_to_house_code, strict=True):
            if way and bot.name not in self.ways_to_house_code:
                self._add(lines.UsedHouseCode(bot.name, way))

    def note_lateness(self, name: str, ms: int) -> None:
        if self.late_ms.get(name) != ms:
            self._add(lines.Late(name, ms))

    def _check_unchanged(
        self, old: Header, new: Header, baselines: Mapping[str, str], amended: Amended | None
    ) -> None:
        was, now, had = self.entrants, new.submissions, self.baselines
        if amended:
            was, had = was | amended.replaced | amended.added, had | amended.baselines
        met = {baseline for _, baseline in self.meetings}
        added = sorted(now.keys() - was.keys())
        edited = [name for name in sorted(was.keys() & now.keys()) if was[name] != now[name]]
        edited += (name for name in baselines if name in met and had.get(name) != baselines[name])
        changes = old.changes_to(new, self._flags_that_may_change)
        changes += (f"{name} is new" for name in added)
        changes += (f"{name} is gone" for name in sorted(was.keys() - now.keys()))
        changes += (f"{name} was edited" for name in edited)
        if changes:
            ways = "Undo that, "
            if added or edited:
                ways += "take late work with --add NAME or --replace NAME, "
            cause = f"The contest in {self._path.parent} cannot be resumed: {some_of(changes)}."
            ways += "or start a new contest with another --out."
            raise Refused("bad_argument", harmless(f"{cause} {ways}"))

    def _add(self, line: lines.Line) -> None:
        self._write(line)
        self._apply(line)

    def _apply(self, line: lines.Line) -> None:
        match line:
            case lines.Decided(number, winner, reason, match):
                fixture = self.fixtures[number - 1]
                fixture.winner, fixture.reason, fixture.match = winner, reason, match
            case lines.Met(meeting, number, winner, reason):
                self.meetings.setdefault(meeting, {})[number] = Result(winner, reason)
            case Trial(name):
                self.trials[name] = line
            case lines.Scheduled(rows):
                self.fixtures += [Fixture(*row[:3], row[3:]) for row in rows]
            case lines.BaselineSet(name, digest):
                self.baselines[name] = digest
            case lines.Killed(name):
                self.killed.add(name)
            case lines.FaultOfGame():
                self._flags_that_may_change.add("rules")
            case lines.UsedHouseCode(name, way):
                self.ways_to_house_code[name] = way
            case lines.Late(name, ms):
                self.late_ms[name] = ms
            case Amended():
                self._undo(line)

    def _undo(self, line: Amended) -> None:
        undone = {number: self.fixtures[number - 1] for number in line.reopened}
        for number, was in undone.items():
            self.fixtures[number - 1] = Fixture(number, was.round, was.pairing, was.seats)
        self._apply(lines.Scheduled(line.fixtures))
        unmet = {meeting: self.meetings.pop(meeting, {}) for meeting in line.unmet}
        self.amendments.append(Amendment(line, undone, unmet))
        self.entrants |= line.replaced | line.added
        self.baselines |= line.baselines
        for name in line.replaced:
            self.trials.pop(name, None)
            self.ways_to_house_code.pop(name, None)
            self.killed.discard(name)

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
                    self._apply(decode(line, type=lines.Line))
                elif decode(line, type=lines.Version).gamelobby_contest > FORMAT:
                    raise self._refusal("is from a later release. Upgrade gamelobby to resume it")
                else:
                    self._start_with(decode(line, type=Header))
            except Unreadable as error:
                raise self._refusal(f"line {number} {error}. Try another --out") from error
            except (DecodeError, UnicodeError, IndexError, RecursionError) as error:
                raise self._refusal(f"is damaged at line {number}. Try another --out") from error
        self._file.truncate(self._file.tell() - len(line))

    def _line_limit(self) -> Limit:
        """One line holds all the fixtures of a round robin, so a larger contest may have more."""
        fixtures = 0
        if self.header and isinstance(games := self.header.settings.get("games"), int):
            fixtures = len(self.entrants) ** 2 // 2 * max(games, 0)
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
