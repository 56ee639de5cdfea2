"""Opening a database, in the current format."""

import filecmp
import sqlite3
import sys
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

from gamelobby.common import writing

from . import files


def connect(path: str) -> sqlite3.Connection:
    """The path must have passed `files.check`."""
    try:
        if path != files.MEMORY:
            files.remove_leftovers(Path(path).parent)
            if not Path(path).exists():
                Path(path).touch(0o600)  # It holds password hashes and the seeds of live matches.
        _back_up_if_old(path)
        # The gate retries, so a wait for another program's lock is short, and holds up no stop.
        db = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    except (sqlite3.Error, OSError) as error:
        raise files.StoreError(f"{path} cannot be opened: {error}") from error
    try:
        db.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain fsync stops at the drive's cache. Other systems ignore these two.
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        db.execute("PRAGMA secure_delete = FAST")  # Some builds would write each freed page again.
        _migrate(db)
        # Last, so that the application id of a new file is in its header and not in its log.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA temp_store = MEMORY")
    except sqlite3.Error as error:
        db.close()
        raise files.StoreError(f"{path} cannot be opened, and is unchanged: {error}") from error
    return db


def connect_to_read(path: str) -> sqlite3.Connection:
    """The file is not changed: one of an older format is migrated in a temporary copy."""
    db = files.read_only(path)
    with ExitStack() as stack:
        stack.callback(db.close)
        if files.checked_version(db, path) == len(files.SCRIPTS):
            stack.pop_all()
            return db
        copy = sqlite3.connect("", isolation_level=None)
        db.backup(copy)
    _migrate(copy)
    return copy


def _back_up_if_old(path: str) -> None:
    with closing(sqlite3.connect(path)) as db:
        version = files.version_of(db)
    if not 0 < version < len(files.SCRIPTS):
        return
    with files.checked_copy(path, Path(f"{path}.v{version}.bak")) as copy:
        for number in count():
            kept = Path(f"{path}.v{version}{f'.{number}' if number else ''}.bak")
            if not kept.exists():
                writing.publish(copy, kept)
                break
            if filecmp.cmp(copy, kept, shallow=False):  # An upgrade that was killed made it.
                break
    print(
        f"gamelobby: Upgrading {path} from format {version}. Its copy in {kept} is yours to "
        "remove once you will not go back.",
        file=sys.stderr,
    )


def _migrate(db: sqlite3.Connection) -> None:
    """All the steps share one transaction, so a failure or a crash leaves the old format."""
    if scripts := files.SCRIPTS[files.version_of(db) :]:
        db.executescript(
            "\n".join(
                [
                    "BEGIN IMMEDIATE;",
                    *scripts,
                    f"PRAGMA application_id = {int.from_bytes(files.APPLICATION_ID, 'big')};",
                    f"PRAGMA user_version = {len(files.SCRIPTS)};",
                    "COMMIT;",
                ]
            )
        )
