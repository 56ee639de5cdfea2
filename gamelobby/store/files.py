"""Opening a SQLite file: making sure that it is ours, and bringing its schema up to date."""

import os
import sqlite3
from importlib.resources import files
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

MEMORY = ":memory:"
_APPLICATION_ID = int.from_bytes(b"GLOB", "big")
_SCRIPTS = files(__package__) / "schema"
VERSION = sum(script.name.endswith(".sql") for script in _SCRIPTS.iterdir())


class StoreError(Exception):
    """A database cannot be used. The message is one line, for the operator."""


def claim(path: str) -> BaseFileLock:
    """The lock that keeps a second daemon off a database, and lets readers in."""
    lock = FileLock(f"{Path(path).resolve()}.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(f"{path} is in use by another gamelobby; choose another --db") from None
    except OSError as error:
        raise StoreError(f"{path} cannot be locked: {error.strerror}") from error
    return lock


def check(path: str) -> None:
    """Refuse a path that `connect` could not use, and leave it as it is."""
    if path == MEMORY:
        return
    file = Path(path).resolve()
    if not file.parent.is_dir():
        raise StoreError(f"{path} cannot be made: there is no folder {file.parent}")
    if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise StoreError(f"{path} cannot be written; fix its permissions or choose another --db")
    if not file.exists():
        return
    try:
        db = sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)
        try:
            _check_contents(db, path)
        finally:
            db.close()
    except sqlite3.Error as error:
        raise StoreError(f"{path} is not a usable database: {error}") from error


def connect(path: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        for version in range(_version_of(db) + 1, VERSION + 1):
            db.executescript(
                f"BEGIN; {(_SCRIPTS / f'{version}.sql').read_text('utf-8')}"
                f"PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {version}; COMMIT;"
            )
    except sqlite3.Error as error:
        db.close()
        raise StoreError(f"{path} cannot be opened: {error}") from error
    return db


def _version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _check_contents(db: sqlite3.Connection, path: str) -> None:
    is_empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and (application or not is_empty):
        raise StoreError(f"{path} is another program's database; choose another --db")
    if (version := _version_of(db)) > VERSION:
        raise StoreError(
            f"{path} is from a newer gamelobby (format {version}, and this one reads up to "
            f"{VERSION}); upgrade gamelobby"
        )
