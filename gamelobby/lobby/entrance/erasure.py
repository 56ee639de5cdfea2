"""Deleting an account. Its id stays, so that its opponents' matches and ratings are whole.

The account is locked first and loses its name last. Each step between is safe to repeat, so after
a restart they all begin again.
"""

import re
from functools import partial
from typing import Any

from attrs import frozen
from msgspec.structs import replace

from gamelobby.events import Bye, Over
from gamelobby.match.records import MatchRecord, StoredMatch

from ..course_records import NO_TABLE, OutputGone, output_id
from ..courses.courses import Courses
from ..identity.accounts import Accounts
from ..identity.names import folded
from ..identity.players import Roster
from ..identity.ratings import Ratings
from ..identity.sanctions import Sanctions
from ..identity.sessions import Sessions
from ..journal import AccountRecord, MatchFilter, NameErased, TableRecord
from ..messages.letters import Letters
from ..messages.notifier import Notifier
from ..messages.reports import Reports
from ..outbox import Query
from ..runtime import Runtime
from ..tables.proposals import Proposals
from ..tables.reopening import Reopening
from ..tables.rooms import Rooms
from ..tables.tables import Tables
from ..tournaments.director import Director
from ..tournaments.tournaments import Tournaments
from ..waiting import LetterRecord
from .presence import Presence

_MATCHES_AT_ONCE = 500
_RETRY_SECONDS = 1
_DELETED = Bye("deleted", "This account is deleted. Goodbye.")


def stand_in_for(account: AccountRecord) -> str:
    """No player's name can have a colon."""
    return f"deleted:{account.id}"


@frozen(kw_only=True)
class Erasure:
    _runtime: Runtime
    _accounts: Accounts
    _players: Roster
    _sessions: Sessions
    _sanctions: Sanctions
    _ratings: Ratings
    _presence: Presence
    _tables: Tables
    _rooms: Rooms
    _reopening: Reopening
    _proposals: Proposals
    _tournaments: Tournaments
    _director: Director
    _letters: Letters
    _notifier: Notifier
    _reports: Reports
    _courses: Courses

    def begin(self, account: AccountRecord) -> None:
        """Its bots go with it."""
        for each in [*self._accounts.bots_of(account.id), account]:
            each.deletion, each.password_hash, each.operator = "begun", "", False
            self._notifier.drop_all_for(each.id)
            each.contact = None
            self._accounts.revoke(each, list(each.tokens))
            self._runtime.store(each)
            for session in self._sessions.of(each.id):
                self._presence.dismiss(session, _DELETED)
            self.go_on(each)

    def go_on(self, account: AccountRecord) -> None:
        self._leave_everything(account)
        player = self._players.get(account.id)
        if self._tables.slow.of(account.id) or (player and player.tables):
            self._try_again(account)  # A match is asleep, or is on another node.
        else:
            self._rename_in_matches(account, 0)

    def _try_again(self, account: AccountRecord) -> None:
        self._runtime.later(_RETRY_SECONDS, partial(self.go_on, account))

    def _ask(self, account: AccountRecord, query: Query[Any]) -> None:
        self._runtime.environment.in_background(query, partial(self._try_again, account))

    def _leave_everything(self, account: AccountRecord) -> None:
        for tournament in self._tournaments.of(account.id):
            self._director.withdraw(tournament, account.id)
        self._courses.erase(account.id)
        self._proposals.drop_for(account.id, keep_slow=False)
        for record in self._tables.slow.of(account.id):
            if record.asleep:
                self._reopening.with_table(record.id, lambda table: None)
        if player := self._players.get(account.id):
            self._presence.give_up_seats(player)
            self._players.let_go(player)

    def _rename_in_matches(self, account: AccountRecord, done: int) -> None:
        def rename(found: tuple[int, list[MatchRecord]]) -> None:
            count, records = found
            for record in records:
                self._runtime.store(_renamed(record, account))
                if record.table_id == NO_TABLE:
                    seat = record.players.index(account.id)
                    self._runtime.store(OutputGone(output_id(record.id, seat)))
            if done + len(records) < count:
                self._rename_in_matches(account, done + len(records))
            else:
                self._rename_at_tables(account)

        own = MatchFilter(account.id, account.id, with_hosted=True)
        ask = Query(lambda archive: archive.finished_matches(own, done, _MATCHES_AT_ONCE), rename)
        self._ask(account, ask)

    def _rename_at_tables(self, account: AccountRecord) -> None:
        """An opponent may still sit at a finished match, whose room is then read again."""

        def rename(found: list[tuple[TableRecord, StoredMatch]]) -> None:
            for _, stored in found:
                if (table := self._tables.of_match.get(stored.record.id)) and table.match:
                    table.match.record = stored.record
                    self._rooms.close(table)
                    self._rooms.restore(table, stored)
            about = account.id, folded(account.name)
            finish = partial(self._finish, account)
            self._ask(account, Query(lambda archive: archive.letters_about(*about), finish))

        played_at = [
            table.id
            for table in self._tables.of_match.values()
            if table.match and account.id in table.match.record.players
        ]
        self._ask(account, Query(lambda archive: archive.tables(played_at), rename))

    def _finish(self, account: AccountRecord, letters: list[LetterRecord]) -> None:
        self._erase_messages(account, letters)
        self._erase_from_others(account)
        for tournament in self._tournaments.values():
            if entrant := tournament.entrants.get(account.id):
                entrant.name = stand_in_for(account)
                tournament.set_entrant(entrant, entrant.status)
        self._runtime.store(NameErased(folded(account.name)))
        for sanction in self._sanctions.erase(account.name, stand_in_for(account)):
            self._runtime.store(sanction)
        self._ratings.unrank(account.id)
        self._accounts.erase(account, stand_in_for(account))
        self._runtime.environment.log("deleted", "Account {id} is deleted", id=account.id)

    def _erase_messages(self, account: AccountRecord, letters: list[LetterRecord]) -> None:
        for letter in letters:
            if account.id in (letter.player, letter.sender):
                self._letters.remove([letter])
            else:
                self._runtime.store(replace(letter, text=_without(account, letter.text)))
        self._reports.forget_chat_about(account.id, account.name)
        for report in list(self._reports.values()):
            text, *chat = (_without(account, each) for each in (report.text, *report.chat))
            if account.id in (report.player, report.accused):
                self._reports.close(report)
            elif (text, tuple(chat)) != (report.text, report.chat):
                self._reports.put(replace(report, text=text, chat=tuple(chat)))

    def _erase_from_others(self, account: AccountRecord) -> None:
        name = folded(account.name)
        for player in self._players:
            if name in player.ignoring:
                player.ignoring = tuple(each for each in player.ignoring if each != name)
                self._players.save(player)
        for other in self._accounts:
            if not (other.ignoring or other.untold or other.friends):
                continue
            cleared = (
                tuple(each for each in other.ignoring if each != name),
                tuple(_told_without(account, over) for over in other.untold),
                tuple(each for each in other.friends if each != account.id),
            )
            if cleared != (other.ignoring, other.untold, other.friends):
                other.ignoring, other.untold, other.friends = cleared
                self._runtime.store(other)


def _without(account: AccountRecord, text: str) -> str:
    name = rf"(?<![\w-]){re.escape(account.name)}(?![\w-])"
    return re.sub(name, stand_in_for(account), text, flags=re.IGNORECASE)


def _renamed(record: MatchRecord, account: AccountRecord) -> MatchRecord:
    first, second = (
        stand_in_for(account) if player == account.id else name
        for player, name in zip(record.players, record.names, strict=True)
    )
    result = record.result and replace(
        record.result, detail=_without(account, record.result.detail)
    )
    return replace(record, names=(first, second), result=result)


def _told_without(account: AccountRecord, over: Over) -> Over:
    if account.name not in over.players:
        return over
    first, second = (stand_in_for(account) if n == account.name else n for n in over.players)
    return replace(over, players=(first, second), detail=_without(account, over.detail))
