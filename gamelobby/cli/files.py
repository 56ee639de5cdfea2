"""Making a file without overwriting one."""

import errno
import os
from pathlib import Path
from typing import BinaryIO

from gamelobby.common.refusals import Refused
from gamelobby.common.writing import write_whole


def save(target: Path, data: bytes) -> None:
    try:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_whole(target, data)
    except OSError as error:
        raise _refusal(target, error) from error


def create(target: Path, mode: int) -> BinaryIO:
    """For content that cannot be had again, so that the name must be secured first."""
    try:
        return open(target, "xb", opener=lambda path, flags: os.open(path, flags, mode))
    except OSError as error:
        raise _refusal(target, error) from error


def _refusal(target: Path, error: OSError) -> Refused:
    message = f"{target} cannot be made: {error.strerror}. Choose another name with -o."
    return Refused("bad_argument", message)
