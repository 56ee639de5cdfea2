"""The questions that are put to a database, in the SQL that SQLite and PostgreSQL share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, TypeVar

from gamelobby.lobby.journal import (
    HOUSE,
    AccountRecord,
    EntrantRecord,
    FixtureRecord,
    PlayerGone,
    PlayerRecord,
    RatedRecord,
    RatingRecord,
    SanctionRecord,
    Snapshot,
    TableGone,
    TableRecord,
    TournamentRecord,
)
from gamelobby.match.records import MatchRecord, PlyRecord, Record, StoredMatch

from . import files

AnyRecord = TypeVar("AnyRecord", bound=Record)
TABLES: dict[type[Record], str] = {
    AccountRecord: "accounts",
    SanctionRecord: "sanctions",
    PlayerRecord: "players",
    TableRecord: "tables",
    MatchRecord: "matches",
    RatingRecord: "ratings",
    RatedRecord: "rated",
    TournamentRecord: "tournaments",
    EntrantRecord: "entrants",
    FixtureRecord: "fixtures",
}
DELETIONS: dict[type[Record], str] = {PlayerGone: "players", TableGone: "tables"}


class Reader(ABC):
    name: str
    """How a message calls the database."""
    _by_undecided = ""
    """A hint, for a planner that needs one."""

    def match(self, match_id: int) -> StoredMatch | None:
        return self._with_logs(self._read(MatchRecord, "WHERE id = ?", match_id)).get(match_id)

    def history(self, player: int, game: str, skip: int, most: int) -> list[RatedRecord]:
        clause = "WHERE player = ? AND game = ? ORDER BY ended_ms DESC, match DESC LIMIT ? OFFSET ?"
        return self._read(RatedRecord, clause, player, game, most, min(skip, 1 << 62))

    def versus(self, player: int, opponent: int) -> list[tuple[str, int, int, int]]:
        counts = ", ".join(f"count(*) FILTER (WHERE score = {score})" for score in (1, 0.5, 0))
        clause = "WHERE player = ? AND opponent = ? GROUP BY game ORDER BY game"
        return list(self._rows(f"SELECT game, {counts} FROM rated {clause}", player, opponent))

    def fixtures(self, tournament: int, first: int, last: int) -> list[FixtureRecord]:
        clause = "WHERE tournament = ? AND number BETWEEN ? AND ? ORDER BY number"
        return self._read(FixtureRecord, clause, tournament, first, last)

    @abstractmethod
    def last_ids(self) -> tuple[int, int, int]:
        """The highest that a player, a table and a match ever had."""

    @abstractmethod
    def _rows(self, query: str, *values: object) -> Iterable[Any]: ...

    @abstractmethod
    def _read(self, kind: type[AnyRecord], clause: str, *values: object) -> list[AnyRecord]: ...

    @abstractmethod
    def _logs(self, matches: list[int]) -> dict[int, list[PlyRecord]]: ...

    def _with_logs(self, records: list[MatchRecord]) -> dict[int, StoredMatch]:
        logs = self._logs([record.id for record in records])
        return {record.id: StoredMatch(record, logs[record.id]) for record in records}

    def _snapshot(self, *, with_logs: bool = True) -> Snapshot:
        last_player, last_table, last_match = self.last_ids()
        tournaments = self._read(TournamentRecord, "ORDER BY id")
        matches = self._read(MatchRecord, "WHERE id IN (SELECT match FROM tables)")
        snapshot = Snapshot(
            accounts=self._read(AccountRecord, "ORDER BY id"),
            sanctions=self._read(SanctionRecord, "WHERE coalesce(until_ms, 1) <> 0"),
            players=self._read(PlayerRecord, "ORDER BY id"),
            tables=self._read(TableRecord, "ORDER BY id"),
            matches=self._with_logs(matches)
            if with_logs
            else {m.id: StoredMatch(m, []) for m in matches},
            ratings=self._read(RatingRecord, "ORDER BY player, game"),
            tournaments=tournaments,
            entrants=self._read(EntrantRecord, "ORDER BY tournament, seed"),
            fixtures=[fixture for each in tournaments for fixture in self._open_fixtures(each)],
            last_player=last_player,
            last_table=last_table,
            last_match=last_match,
        )
        known = {HOUSE, None, *(each.id for each in snapshot.accounts + snapshot.players)}
        for table in snapshot.tables:
            has_match = table.match is None or table.match in snapshot.matches
            if not (has_match and known.issuperset(table.seats)):
                raise files.damaged(self.name, f"a player or match of table {table.id} is missing")
        return snapshot

    def _open_fixtures(self, tournament: TournamentRecord) -> list[FixtureRecord]:
        if tournament.status not in ("running", "paused"):
            return []
        if tournament.settings["format"] != "ladder":
            return self.fixtures(tournament.id, 1, tournament.fixtures)
        clause = f"{self._by_undecided} WHERE tournament = ? AND reason IS NULL ORDER BY number"
        return self._read(FixtureRecord, clause, tournament.id)
