"""The questions that are put to a database, in the SQL that SQLite and PostgreSQL share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, TypeVar

from gamelobby.lobby import course_records as courses
from gamelobby.lobby import waiting
from gamelobby.lobby.identity.names import folded
from gamelobby.lobby.journal import (
    HOUSE,
    AccountRecord,
    EntrantRecord,
    FixtureRecord,
    MatchFilter,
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
from gamelobby.match.records import (
    MatchGone,
    MatchRecord,
    OffersGone,
    OffersRecord,
    PlyRecord,
    Record,
    StoredMatch,
)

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
    OffersRecord: "offers",
    waiting.ClubTime: "club_time",
    waiting.SlowRecord: "slow_matches",
    waiting.ProposalRecord: "proposals",
    waiting.LetterRecord: "letters",
    waiting.NotificationRecord: "notifications",
    waiting.ReportRecord: "reports",
    waiting.PromotionRecord: "promotions",
    courses.VersionRecord: "versions",
    courses.FilePart: "file_parts",
    courses.CourseGame: "course_games",
    courses.OutputRecord: "outputs",
    courses.MemberRecord: "members",
    courses.ChangeRecord: "changes",
    courses.RunnerKey: "runner_keys",
}
DELETIONS: dict[type[Record], str] = {
    PlayerGone: "players",
    TableGone: "tables",
    MatchGone: "matches",
    OffersGone: "offers",
    waiting.SlowGone: "slow_matches",
    waiting.ProposalGone: "proposals",
    waiting.LetterGone: "letters",
    waiting.NotificationGone: "notifications",
    waiting.ReportGone: "reports",
    waiting.PromotionGone: "promotions",
    courses.FilePartGone: "file_parts",
    courses.OutputGone: "outputs",
    courses.RunnerKeyGone: "runner_keys",
}
_WITH_FRESH_IDS = (
    *("proposals", "letters", "notifications", "reports"),
    *("versions", "members", "changes", "runner_keys"),
)
ERASE_SANCTIONS = "DELETE FROM sanctions {} WHERE until_ms = 0 OR (kind <> 'block' AND target {})"
"""A sanction that was lifted keeps its row, with two names in it."""
_AWAKE = "WHERE NOT EXISTS (SELECT 1 FROM slow_matches s WHERE s.id = tables.match AND s.asleep)"


class Reader(ABC):
    name: str
    """How a message calls the database."""
    _by_undecided = ""
    """A hint, for a planner that needs one."""
    _match_columns: tuple[str, str, str, str]
    """SQL for a match's players in seats 0 and 1, and for whether it is private and is rated."""
    _table_of_match: str
    """SQL for the table at which a match was played."""
    _is_listed: str
    """SQL to follow a column, which tests it against one value made by `_listed`."""

    def match(self, match_id: int) -> StoredMatch | None:
        return self._with_logs(self.records([match_id])).get(match_id)

    def records(self, matches: list[int]) -> list[MatchRecord]:
        return self._by_id(MatchRecord, matches)

    def tables(self, tables: list[int]) -> list[tuple[TableRecord, StoredMatch]]:
        found = self._by_id(TableRecord, tables)
        matches = self._with_logs(self.records([table.match for table in found if table.match]))
        return [(table, matches[table.match]) for table in found if table.match]

    def latest_at(self, table: int, most: int) -> list[MatchRecord]:
        query = f"SELECT id FROM matches WHERE {self._table_of_match} = ? ORDER BY id DESC LIMIT ?"
        ids = {match for (match,) in self._rows(query, table, most)} | set(self._unsorted_at(table))
        return sorted(self.records(sorted(ids)[-most:]), key=lambda match: -match.id)

    def finished_matches(
        self, wanted: MatchFilter, skip: int, most: int
    ) -> tuple[int, list[MatchRecord]]:
        seat0, seat1, is_private, _ = self._match_columns
        clause = f"({seat0} = ? OR {seat1} = ?) AND ended_ms IS NOT NULL"
        clause += f" AND (NOT {is_private} OR ? IN ({seat0}, {seat1}))"
        values: list[object] = [wanted.player, wanted.player, wanted.viewer]
        if not wanted.with_hosted:
            clause += f" AND {self._table_of_match} <> {courses.NO_TABLE}"
        if wanted.game is not None:
            clause, values = f"{clause} AND game = ?", [*values, wanted.game]
        ids = {match for (match,) in self._rows(f"SELECT id FROM matches WHERE {clause}", *values)}
        ids.update(m.id for m in self._unsorted_of(wanted.player) if m.result and wanted.admits(m))
        listed = self.records(sorted(ids, reverse=True)[skip : skip + most])
        return len(ids), sorted(listed, key=lambda match: -match.id)

    def letters(self, player: int) -> list[waiting.LetterRecord]:
        return self._read(waiting.LetterRecord, "WHERE player = ? ORDER BY id", player)

    def letters_about(self, player: int, folded_name: str | None) -> list[waiting.LetterRecord]:
        if folded_name is None:
            clause = "WHERE ? IN (player, sender) ORDER BY id"
            return self._read(waiting.LetterRecord, clause, player)
        return [
            letter
            for letter in self._read(waiting.LetterRecord, "ORDER BY id")
            if player in (letter.player, letter.sender) or folded_name in folded(letter.text)
        ]

    def accounts(self) -> list[AccountRecord]:
        return self._read(AccountRecord, "ORDER BY id")

    def course_games(self, tournament: int, after: int, most: int) -> list[courses.CourseGame]:
        clause = "WHERE tournament = ? AND id > ? ORDER BY id LIMIT ?"
        return self._read(courses.CourseGame, clause, tournament, after, most)

    def file_parts(self, ids: list[int]) -> list[courses.FilePart]:
        return self._by_id(courses.FilePart, ids)

    def outputs(self, ids: list[int]) -> list[courses.OutputRecord]:
        return self._by_id(courses.OutputRecord, ids)

    def changes(self, tournament: int) -> list[courses.ChangeRecord]:
        return self._read(courses.ChangeRecord, "WHERE tournament = ? ORDER BY id", tournament)

    def runner_keys(self) -> list[courses.RunnerKey]:
        return self._read(courses.RunnerKey, "ORDER BY id")

    def prunable(self, before_ms: int, after_match: int, most: int) -> list[int]:
        kept = "SELECT match FROM fixtures UNION ALL SELECT match FROM tables"
        kept += " UNION ALL SELECT id FROM course_games"
        query = f"""SELECT id FROM matches
            WHERE id > ? AND ended_ms < ? AND NOT {self._match_columns[3]}
            AND id NOT IN (SELECT match FROM ({kept}) AS kept WHERE match > ?)
            ORDER BY id LIMIT ?"""
        return [match for (match,) in self._rows(query, after_match, before_ms, after_match, most)]

    def promotions(self) -> list[waiting.PromotionRecord]:
        return self._read(waiting.PromotionRecord, "ORDER BY id")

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

    def _listed(self, ids: list[int]) -> object:
        return ids

    def _by_id(self, kind: type[AnyRecord], ids: list[int]) -> list[AnyRecord]:
        return self._read(kind, f"WHERE id {self._is_listed} ORDER BY id", self._listed(ids))

    def _unsorted_of(self, player: int) -> Iterable[MatchRecord]:
        """At least those of the player's matches that SQL does not find yet."""
        return ()

    def _unsorted_at(self, table: int) -> Iterable[int]:
        """Those of a table's matches that SQL does not find yet."""
        return ()

    def _with_logs(self, records: list[MatchRecord]) -> dict[int, StoredMatch]:
        logs = self._logs([record.id for record in records])
        live = [record.id for record in records if record.result is None]
        offers = {each.id: each for each in self._by_id(OffersRecord, live)} if live else {}
        return {r.id: StoredMatch(r, logs[r.id], offers.get(r.id)) for r in records}

    def _snapshot(self, *, with_logs: bool = True) -> Snapshot:
        last_player, last_table, last_match = self.last_ids()
        tournaments = self._read(TournamentRecord, "ORDER BY id")
        matches = self._read(MatchRecord, f"WHERE id IN (SELECT match FROM tables {_AWAKE})")
        snapshot = Snapshot(
            accounts=self.accounts(),
            sanctions=self._read(SanctionRecord, "WHERE coalesce(until_ms, 1) <> 0"),
            players=self._read(PlayerRecord, "ORDER BY id"),
            tables=self._read(TableRecord, f"{_AWAKE} ORDER BY id"),
            matches=self._with_logs(matches)
            if with_logs
            else {m.id: StoredMatch(m, []) for m in matches},
            ratings=self._read(RatingRecord, "ORDER BY player, game"),
            tournaments=tournaments,
            entrants=self._read(EntrantRecord, "ORDER BY tournament, seed"),
            fixtures=[fixture for each in tournaments for fixture in self._open_fixtures(each)],
            club_ms=max((each.ms for each in self._read(waiting.ClubTime, "")), default=0),
            slow_matches=self._read(waiting.SlowRecord, "ORDER BY id"),
            proposals=self._read(waiting.ProposalRecord, "ORDER BY id"),
            letters=dict(self._rows("SELECT player, count(*) FROM letters GROUP BY player")),
            notifications=self._read(waiting.NotificationRecord, "ORDER BY id"),
            reports=self._read(waiting.ReportRecord, "ORDER BY id"),
            versions=self._read(courses.VersionRecord, "ORDER BY id"),
            members=self._read(courses.MemberRecord, "ORDER BY id"),
            last_waiting=max(
                highest or 0
                for table in _WITH_FRESH_IDS
                for (highest,) in self._rows(f"SELECT max(id) FROM {table}")
            ),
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
