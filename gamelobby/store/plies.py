"""Plies in SQLite, at the cost of an append.

A row for each ply, in the order of the matches, would dirty a page for each live match in every
commit. So a commit adds all its plies as one row of `recent_plies`. When those have grown, they
are sorted into `logs`: a row for each match, after any rows that it has. Of two entries for one
ply the later counts, which settles both a held move and a commit that was repeated.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from msgspec.json import Decoder, encode

from gamelobby.lobby.journal import PlyRecord

_RECENT_BYTES = 256 << 10
_decode = Decoder(list[PlyRecord]).decode


class Plies:
    """It keeps the recent ones in memory too."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._size = db, 0
        self._recent: dict[int, list[PlyRecord]] = defaultdict(list)
        for (text,) in db.execute("SELECT plies FROM recent_plies ORDER BY id"):
            self.remember(_decode(text), len(text))

    def read(self, matches: Iterable[int]) -> dict[int, list[PlyRecord]]:
        logs: dict[int, list[PlyRecord]] = {match: [] for match in matches}
        query = "SELECT match, plies FROM logs WHERE match IN (SELECT value FROM json_each(?))"
        for match, text in self._db.execute(f"{query} ORDER BY id", (encode(list(logs)).decode(),)):
            logs[match] += _decode(text)
        return {match: _latest(log + self._recent.get(match, [])) for match, log in logs.items()}

    def add(self, plies: list[PlyRecord]) -> int:
        """One statement. Once it is committed, `remember` them, with the size that this gives."""
        text = encode(plies).decode()
        self._db.execute("INSERT INTO recent_plies (plies) VALUES (?)", (text,))
        return len(text)

    def remember(self, plies: list[PlyRecord], size: int) -> None:
        self._size += size
        recent = self._recent
        for ply in plies:
            recent[ply.match].append(ply)

    def sort_if_grown(self) -> None:
        if self._size < _RECENT_BYTES:
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            statement = "INSERT INTO logs (match, plies) SELECT key, value FROM json_each(?)"
            self._db.execute(statement, (encode(self._recent).decode(),))
            self._db.execute("DELETE FROM recent_plies")
        self._recent, self._size = defaultdict(list), 0


def _latest(entries: list[PlyRecord]) -> list[PlyRecord]:
    by_ply = {entry.ply: entry for entry in entries}
    return [by_ply[ply] for ply in sorted(by_ply)]
