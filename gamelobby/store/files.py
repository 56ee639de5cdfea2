"""A SQLite file from outside: whether it is ours and whole, its lock, and copies of it."""

import os
import sqlite3
from contextlib import closing, suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

MEMORY = ":memory:"
APPLICATION_ID = b"GLOB"


def scripts_in(folder: Traversable) -> list[str]:
    in_order = sorted(folder.iterdir(), key=lambda script: int(script.name[:-4]))
    return [script.read_text("utf-8") for script in in_order]


SCRIPTS = scripts_in(files(__package__) / "versions")
"""Script n, from 1, takes a database from format n - 1 to n. A released one never changes."""

_CHECKED_WHOLE = 32 << 20
"""A larger file has only the parts checked that are read, so that history does not slow a start."""


class StoreError(Exception):
    """A database cannot be used. The message is one line, for the operator."""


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
        raise StoreError(f"{path} is in use by another gamelobby; stop that one first") from None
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
    if target.exists():
        raise StoreError(f"{target} exists; choose another name or remove it")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with closing(read_only(path)) as source:
            partial.touch(0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # One file, with nothing beside it.
                _check_pages(copy, path)
        partial.rename(target)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", error)
        raise StoreError(f"{path} cannot be copied to {target}: {cause}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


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
        with Path(path).open("rb") as file:
            header = file.read(72)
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
