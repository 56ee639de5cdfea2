"""Making a file without overwriting one."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gamelobby.common.refusals import Refused
from gamelobby.common.writing import publish, work_folder


def save(target: Path, data: bytes) -> None:
    with saving(target) as file:
        file.write(data)


@contextmanager
def saving(target: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The file gets its name once it is whole, and not at all after an exception."""
    try:
        _check_absent(target)
        with work_folder(target.parent) as folder:
            with create(folder / "draft", mode) as file:
                yield file
            _check_absent(target)
            publish(folder / "draft", target)
    except OSError as error:
        raise _refusal(target, error) from error


def create(target: Path, mode: int) -> BinaryIO:
    """For content that cannot be had again, so that the name must be secured first."""
    try:
        return open(target, "xb", opener=lambda path, flags: os.open(path, flags, mode))
    except OSError as error:
        raise _refusal(target, error) from error


def _check_absent(target: Path) -> None:
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


def _refusal(target: Path, error: OSError) -> Refused:
    message = f"{target} cannot be made: {error.strerror}. Choose another name with -o."
    return Refused("bad_argument", message)
