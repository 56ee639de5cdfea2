"""Other people's game records, read in place from the folder that GAMELOBBY_RECORDS names."""

import os
from pathlib import Path

import pytest


def record(name):
    folder = os.environ.get("GAMELOBBY_RECORDS")
    if not folder:
        pytest.skip("GAMELOBBY_RECORDS does not name a folder of public game records")
    return Path(folder, name)


def hand_in(name):
    """An example of what a course site exports, from the folder beside the records."""
    return record("").resolve().parent / "hand-ins" / name


def rows(name):
    return [line.split() for line in record(name).read_text().splitlines()]
