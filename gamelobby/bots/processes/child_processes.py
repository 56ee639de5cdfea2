"""Processes and folders that cannot outlive this process, even if it is killed."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from subprocess import Popen
from typing import Any

from gamelobby.common.writing import work_folder

from .system import process_tree, removal_on_kill


def environment() -> dict[str, str]:
    """Ours, without the token that would let a bot play as its owner."""
    return {name: value for name, value in os.environ.items() if name != "GAMELOBBY_TOKEN"}


def spawned(command: Sequence[str], **options: Any) -> AbstractContextManager["Popen[bytes]"]:
    """A process that is killed at the end, with its descendants. The options are Popen's."""
    return process_tree(command, **{"env": environment()} | options)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder that only this user can enter. If a kill leaves it, a later run removes it."""
    with work_folder(parent or Path(tempfile.gettempdir())) as folder, removal_on_kill(folder):
        yield folder.resolve()
