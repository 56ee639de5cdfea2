"""Making a file without overwriting one."""

import os
from pathlib import Path
from typing import BinaryIO

from gamelobby.lobby.wording import Refused


def create(target: Path, mode: int = 0o666) -> BinaryIO:
    try:
        return open(target, "xb", opener=lambda path, flags: os.open(path, flags, mode))
    except OSError as error:
        message = f"{target} cannot be made: {error.strerror}. Choose another name with -o."
        raise Refused("bad_argument", message) from error
