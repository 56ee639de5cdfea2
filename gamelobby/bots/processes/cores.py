"""Spreading sandboxed bots over the cores, among all of gamelobby's processes on a machine.

A claim on a core is a name in Linux's abstract namespace of sockets. Nothing ever connects to it.
Only one socket can have a name, and the kernel frees it however its holder ends.
"""

import errno
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_CLAIMS = "\0gamelobby-core"


class Core:
    """The least claimed core, from when a first process needs it until the last has ended."""

    def __init__(self) -> None:
        self._users = 0

    @contextmanager
    def use(self) -> Iterator[int]:
        """Gives the core's number."""
        if not self._users:
            self._number, self._claim = _claim_one()
        self._users += 1
        try:
            yield self._number
        finally:
            self._users -= 1
            if not self._users:
                self._claim.close()


def _claim_one() -> tuple[int, socket.socket]:
    if sys.platform != "linux":
        raise NotImplementedError("Only Linux has the sandbox, which is what claims a core.")
    cores = list(os.sched_getaffinity(0))
    # Two containers do not see each other's claims, so they must not both begin with core 0.
    secrets.SystemRandom().shuffle(cores)
    claim, places = socket.socket(socket.AF_UNIX), ((n, core) for n in count() for core in cores)
    while True:
        earlier_claims, core = next(places)
        try:
            claim.bind(f"{_CLAIMS}-{core}-{earlier_claims}")
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                claim.close()
                raise
        else:
            return core, claim
