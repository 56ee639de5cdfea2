"""A SQLite file from outside: whether it is ours and whole, its lock, and copies of it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from gamelobby.common import writing
from gamelobby.common.outages import Outage

MEMORY = ":memory:"
APPLICATION_ID = b"GLOB"


def scripts_in(folder: Traversable) -> list[str]:
    in_order = sorted(folder.iterdir(), key=lambda script: int(script.name[:-4]))
    return [script.read_text("utf-8") for script in in_order]


SCRIPTS = scripts_in(files(__package__) / "versions")
"""Script n, from 1, takes a database from format n - 1 to n. A released one never changes."""

_CHECKED_WHOLE = 32 << 20
"""A larger file has only the parts checked that are read, so that history does not slow a start."""


class StoreError(Outage):
    """A database cannot be used. The message is one line, for the operator."""


class InUse(StoreError):
    """Another gamelobby writes to the database."""


class Fenced(StoreError):
    def __init__(self) -> None:
        super().__init__("its lease has run out, and another gamelobby has taken over")


def damaged(path: str, cause: object) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}); move it away and restore a backup")


def claim(path: str) -> BaseFileLock:
    """The lock that keeps a second daemon off a database, and lets readers in."""
    lock = FileLock(_lock_of(path), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InUse(f"{path} is in use by another gamelobby; stop that one first") from None
    except OSError as error:
        raise StoreError(f"{path} cannot be locked: {error.strerror}") from error
    return lock


def check(path: str) -> None:
    """Refuse a path that cannot serve as the database, and leave it as it is."""
    if path == MEMORY:
        return
    file = Path(path).resolve()
    if not file.parent.is_dir():
        raise StoreError(f"{path} cannot be made: there is no folder {file.parent}")
    if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise StoreError(f"{path} cannot be written; fix its permissions or choose another --db")
    if _lock_of(path).exists():
        claim(path).release()
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    try:
        with closing(read_only(path)) as db:
            checked_version(db, path)
            if file.stat().st_size <= _CHECKED_WHOLE:
                _check_pages(db, path)
    except sqlite3.Error as error:
        raise damaged(path, error) from error


def back_up(path: str, target: Path) -> None:
    """Copy a database as of one moment, even while a daemon writes to it."""
    _check_free(target)
    remove_leftovers(target.parent)
    with checked_copy(path, target) as copy:
        _check_free(target)  # Another backup may have finished meanwhile.
        writing.publish(copy, target)


@contextmanager
def checked_copy(path: str, target: Path) -> Iterator[Path]:
    """A copy that can be published as `target`, and is removed otherwise."""
    try:
        with writing.work_folder(target.parent) as folder:
            draft = folder / "copy.db"
            draft.touch(0o600)
            with closing(read_only(path)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # One file, with nothing beside it.
                _check_pages(copy, path)
            yield draft
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", error)
        raise StoreError(f"{path} cannot be copied to {target}: {cause}") from error


def remove_leftovers(folder: Path) -> None:
    """What killed backups left, including the NAME.PID.partial of earlier releases."""
    writing.remove_leftovers(folder)
    for file in folder.glob("*.partial"):
        named = re.fullmatch(r".+\.(\d{1,9})\.partial", file.name)
        with suppress(OSError):
            if named and not psutil.pid_exists(int(named[1])) and _is_partial_copy(file):
                file.unlink()
                Path(f"{file}-journal").unlink(missing_ok=True)
                writing.report_removal(file)


def _is_partial_copy(file: Path) -> bool:
    """Until SQLite commits a copy, the header may be blank, and a journal lies beside it."""
    if not file.is_file():
        return False
    application = _header(file)[68:]
    is_unfinished = not any(application) and Path(f"{file}-journal").exists()
    return application == APPLICATION_ID or is_unfinished


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(72)


def _check_free(target: Path) -> None:
    if target.exists():
        raise StoreError(f"{target} exists; choose another name or remove it")


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def checked_version(db: sqlite3.Connection, path: str) -> int:
    if (version := version_of(db)) > len(SCRIPTS):
        raise StoreError(
            f"{path} is from a newer gamelobby (format {version}, and this one reads up "
            f"to {len(SCRIPTS)}); upgrade gamelobby"
        )
    return version


def _lock_of(path: str) -> Path:
    return Path(f"{Path(path).resolve()}.lock")


def read_only(path: str) -> sqlite3.Connection:
    """The header is read first, since even a reader may put files beside a stranger's database."""
    try:
        if Path(path).is_fifo() or Path(path).is_char_device():  # Opening one may wait for ever.
            raise StoreError(f"{path} is a pipe or a device, not a database; choose another --db")
        header = _header(Path(path))
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}") from error
    if not header.startswith(b"SQLite format 3\0"):
        raise StoreError(f"{path} is not a SQLite database, or is damaged; choose another --db")
    if header[68:] != APPLICATION_ID:
        raise StoreError(f"{path} is another program's database; choose another --db")
    return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)


def _check_pages(db: sqlite3.Connection, path: str) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
