"""Telling whether a bot that has failed had a working machine under it."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import psutil

from gamelobby.common.files import MIB
from gamelobby.common.steps import Steps

from ..failures import RunStopped
from .confinement import Sandbox
from .pipes import Pipes, Printout
from .poller import Poller
from .system import DO_NOTHING

_LEAST_MEMORY, _LEAST_DISK = 32 * MIB, 1 * MIB
_PROBE_SECONDS = 30


def check_machine(sandbox: Sandbox, folder: Path | None, poller: Poller) -> Steps[None]:
    """Raises RunStopped unless there is memory and disk, and a command can run in `sandbox`."""
    if psutil.virtual_memory().available < _LEAST_MEMORY:
        raise RunStopped("this machine is out of memory")
    for place in (tempfile.gettempdir(), folder or Path()):
        disk = shutil.disk_usage(place)
        if disk.free < _LEAST_DISK < disk.total:
            raise RunStopped(f"the disk of {Path(place).resolve()} is full")
    printout, cannot = Printout(), f"{sandbox.name or DO_NOTHING[0]} cannot run a bot here"
    try:
        with closing(Pipes(sandbox.program(DO_NOTHING, folder), poller, printout)) as pipes:
            status = yield from pipes.finish(_PROBE_SECONDS)
    except TimeoutError:
        raise RunStopped(f"{cannot}: it hangs", printout.take()) from None
    except OSError as error:
        raise RunStopped(f"{cannot}: {error.strerror}") from error
    if status:
        raise RunStopped(f"{cannot}: it exits with status {status}", printout.take())
