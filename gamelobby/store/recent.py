"""What play writes to SQLite, at the cost of an append.

Put in their places at once, the plies, matches and tables of one commit would dirty a page each.
So they go into one row of `recent`, and are kept here too. When that has grown, they are sorted
into their own tables together. Plies go to `logs`: a row for each match, after any that it has.
"""

from collections import defaultdict

from msgspec import Struct

from gamelobby.lobby.journal import MatchRecord, PlyRecord, TableGone, TableRecord


class Batch(Struct, array_like=True, omit_defaults=True):
    """A row of `recent`."""

    plies: list[PlyRecord] = []
    matches: list[MatchRecord] = []
    tables: list[TableRecord] = []
    gone: list[TableGone] = []


class Recent:
    def __init__(self) -> None:
        self.size = 0
        """In bytes, as stored."""
        self.plies: dict[int, list[PlyRecord]] = defaultdict(list)
        self.matches: dict[int, MatchRecord] = {}
        self.tables: dict[int, TableRecord] = {}
        self.gone: list[TableGone] = []

    def add(self, batch: Batch, size: int) -> None:
        self.size += size
        plies = self.plies
        for ply in batch.plies:
            plies[ply.match].append(ply)
        for match in batch.matches:
            self.matches[match.id] = match
        for table in batch.tables:
            self.tables[table.id] = table
        self.gone += batch.gone

    def log(self, match: int, older: list[PlyRecord]) -> list[PlyRecord]:
        """A ply's latest entry counts, which settles both a held move and a repeated commit."""
        by_ply = {entry.ply: entry for entry in older + self.plies.get(match, [])}
        return [by_ply[ply] for ply in sorted(by_ply)]
