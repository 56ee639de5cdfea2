"""What a run leaves for the checks: all that was sent and heard, and the records afterwards."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.json import decode, encode

from ..rig.connection import Event


class Diary:
    """A line for each event that someone heard, with `by` for their name.

    Besides the server's types, there are these:

    - `sent`: a move, with its `match`, `ply`, `seat` and `move`;
    - `answered`: the reply to that, with the same fields and a `code`, which may be `ok`;
    - `resigned`: the `ok` to a resignation of `match` by `seat`;
    - `refused`: the error for any other `command`;
    - `glimpse`: a tournament's `standings` and `results` while it ran.

    It is a file, since collecting the garbage among so many objects would make players late.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.open("wb")

    def note(self, by: str, event: Event) -> None:
        self._file.write(encode({"by": by, **event}) + b"\n")

    def __iter__(self) -> Iterator[Event]:
        self._file.flush()
        with self._path.open("rb") as file:
            yield from map(decode, file)

    def close(self) -> None:
        self._file.close()


class Rating(Struct):
    """One account in one game."""

    summary: Event
    """As `ratings` gives it."""
    history: list[Event]
    """The oldest first."""


class Tournament(Struct):
    info: Event
    standings: list[Event]
    results: list[Event]


class Evidence(Struct):
    diary: list[Event]
    records: dict[int, Event]
    """The export of each match that anyone heard of, if it could be had."""
    ratings: list[Rating]
    tournaments: dict[int, Tournament]

    def noted(self, *types: str) -> Iterator[Event]:
        return (event for event in self.diary if event["type"] in types)
