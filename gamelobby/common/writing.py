"""Writing files that a kill or a power cut leaves either whole or absent.

Unfinished work lives in a folder of its own, whose maker holds a lock in it. The system frees
the lock however that process ends, so a later run can tell a leftover from work in progress.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

_PREFIX = "gamelobby-partial-"
_LOCK = ".lock"
_NO_LOCK = (OSError, NotImplementedError)
"""What filelock raises for a lock that is held, and on a file system without locks."""


def sync(descriptor: int) -> None:
    """Wait until what was written is on the disk."""
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # Some file systems, such as SMB, offer only fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def try_lock(file: BinaryIO) -> bool:
    """Lock an open file until it is closed. False if another process has the lock."""
    if sys.platform == "win32":
        import msvcrt

        place = file.tell()
        file.seek(1 << 40)  # Nobody else can read a locked byte, so it is one past any end.
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        finally:
            file.seek(place)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def sync_folder(folder: Path) -> None:
    """Make the names in it last. Windows and some file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(target: Path, data: bytes) -> None:
    """In place of any earlier file. Raises OSError."""
    with work_folder(target.parent) as folder:
        draft = folder / "draft"
        draft.write_bytes(data)
        publish(draft, target)


def publish(draft: Path, target: Path) -> None:
    """Move a finished file out of a `work_folder`."""
    with draft.open("r+b") as file:
        sync(file.fileno())
    draft.replace(target)
    sync_folder(target.parent)


@contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """A folder that only this user can enter. It is removed at the end, or by a later run."""
    _remove_leftovers_once(parent.resolve())
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    lock = FileLock(folder / _LOCK, thread_local=False)
    try:
        with suppress(*_NO_LOCK):  # Where no lock can be had, no other run removes the folder.
            lock.acquire()
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def remove_leftovers(parent: Path) -> None:
    """Remove the work folders of this user's processes that have died, and say so."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(*_NO_LOCK):
            # A folder with no work in it may be so new that its maker has not locked it yet.
            if _is_own(folder) and any(entry.name != _LOCK for entry in folder.iterdir()):
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
                report_removal(folder)


def report_removal(leftover: Path) -> None:
    print(f"gamelobby: Removed {str(leftover)!r}, which a killed run left.", file=sys.stderr)


@cache
def _remove_leftovers_once(parent: Path) -> None:
    """A contest writes thousands of records to one folder, and must not list it for each."""
    remove_leftovers(parent)


def _is_own(folder: Path) -> bool:
    if sys.platform == "win32":
        return not folder.is_symlink()
    return not folder.is_symlink() and folder.stat().st_uid == os.getuid()
