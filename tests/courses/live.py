"""Waiting for real runners."""

import time
from contextlib import suppress

import pytest

from gamelobby.client import LobbyError
from tests.daemons import PATIENCE


def until(condition):
    """Unlike `eventually`, it outlasts a server that is down, and keeps no live one busy."""
    deadline = time.monotonic() + 3 * PATIENCE
    while time.monotonic() < deadline:
        with suppress(LobbyError):
            if value := condition():
                return value
        time.sleep(0.1)
    pytest.fail("it never happened")
