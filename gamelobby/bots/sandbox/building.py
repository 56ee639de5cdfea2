"""A build works on a copy of its folder in a tmpfs, which is how its disk can have a limit."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from .meter import FILE_BYTES

_LONGEST_PATH = 1024
"""What is in a deeper folder is left out, since it might be too deep to remove."""


class BuildFolder:
    def __init__(self, folder: Path, first: int) -> None:
        self._folder = folder
        # By this name the tmpfs is still there when the sandbox is gone.
        handle = os.open(f"/proc/{first}/root{folder}", os.O_RDONLY)
        self._copy = Path(f"/proc/self/fd/{handle}")
        _copy(folder, self._copy)
        self._size = _size(self._copy)

    def keep(self, most_growth: int) -> bool:
        """Once every process is dead. False if it is too much, as sparse or linked files can be."""
        if _size(self._copy) - self._size > most_growth:
            return False
        shutil.rmtree(self._folder)
        self._folder.mkdir()
        _copy(self._copy, self._folder)
        return True


def _copy(source: Path, target: Path) -> None:
    """Links stay links, pipes and sockets are left out, and no file becomes setuid."""
    for path, facts in _walk(source):
        place = target / path.relative_to(source)
        if stat.S_ISDIR(facts.st_mode):
            place.mkdir()
        elif stat.S_ISLNK(facts.st_mode):
            place.symlink_to(path.readlink())
        elif stat.S_ISREG(facts.st_mode):
            shutil.copyfile(path, place)
            place.chmod(facts.st_mode & 0o755)
            os.utime(place, ns=(facts.st_atime_ns, facts.st_mtime_ns))  # Both make and .pyc care.


def _size(folder: Path) -> int:
    return sum(facts.st_size + FILE_BYTES for _, facts in _walk(folder))


def _walk(top: Path) -> Iterator[tuple[Path, os.stat_result]]:
    folders = [top]
    while folders:
        for path in folders.pop().iterdir():
            yield path, (facts := path.lstat())
            if stat.S_ISDIR(facts.st_mode) and len(os.fsencode(path)) < _LONGEST_PATH:
                folders.append(path)
