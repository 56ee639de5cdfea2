"""Messages and invitations for an account that is away. They wait in the store, not in memory."""

from collections.abc import Callable, Mapping
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.events import Chat, Event, Invited

from ..identity.players import Roster
from ..identity.sessions import Sessions
from ..journal import AccountRecord
from ..outbox import Query
from ..runtime import Runtime
from ..tables.table import Table
from ..waiting import LetterGone, LetterRecord


class Letters:
    def __init__(
        self,
        runtime: Runtime,
        max_messages: int,
        players: Roster,
        sessions: Sessions,
        tables: Mapping[int, Table],
        notify: Callable[[int, str, int | None, int | None], None],
    ) -> None:
        self._runtime, self._max_messages, self._notify = runtime, max_messages, notify
        self._players, self._sessions, self._tables = players, sessions, tables
        self.waiting: dict[int, int] = {}
        """How many wait for each account."""
        self.on_delivery: Callable[[int, Chat, tuple[int]], object] = lambda *_: None
        """Takes a message's sender, the message, and whom it is for."""
        self._being_delivered: set[int] = set()

    def check_room(self, account: AccountRecord) -> None:
        if self.waiting.get(account.id, 0) >= self._max_messages:
            raise Refused(
                "not_allowed",
                f"{account.name} is away, and at the limit of {self._max_messages} messages that "
                "wait for one account.",
            )

    def post(self, account: AccountRecord, sender: int, text: str, table: int | None) -> None:
        """Whoever is ignored is not told so."""
        if self._players.ignores(account.id, sender):
            return
        runtime = self._runtime
        runtime.store(
            LetterRecord(runtime.fresh_id(), account.id, sender, runtime.now_ms(), text, table)
        )
        self.waiting[account.id] = self.waiting.get(account.id, 0) + 1
        self._notify(account.id, "message", sender, None)

    def deliver(self, player: int) -> None:
        if player in self.waiting and player not in self._being_delivered:
            self._being_delivered.add(player)
            query = Query(lambda archive: archive.letters(player), partial(self._tell, player))
            self._runtime.environment.in_background(query, partial(self._forget, player, []))

    def remove(self, letters: list[LetterRecord]) -> None:
        for letter in letters:
            self._runtime.store(LetterGone(letter.id))
            if (left := self.waiting.pop(letter.player, 0) - 1) > 0:
                self.waiting[letter.player] = left

    def _tell(self, player: int, letters: list[LetterRecord]) -> None:
        """They are deleted only after they have been sent, so a crash repeats them at worst."""
        readers = [session for session in self._sessions.of(player) if not session.is_quiet]
        for letter in letters:
            if readers and (event := self._event(letter)):
                self._runtime.outbox.output += ((session.id, event) for session in readers)
                if isinstance(event, Chat):
                    self.on_delivery(letter.sender, event, (player,))
        self._runtime.when_stored(partial(self._forget, player, letters if readers else []))

    def _forget(self, player: int, letters: list[LetterRecord]) -> None:
        self._being_delivered.discard(player)
        self.remove(letters)
        self._runtime.settle()

    def _event(self, letter: LetterRecord) -> Event | None:
        """An invitation to a table that has closed is told as a message."""
        if self._players.ignores(letter.player, letter.sender):
            return None
        sender, to = map(self._players.name_of, (letter.sender, letter.player))
        if letter.table_id and (table := self._tables.get(letter.table_id)):
            return Invited(sender, table.id, table.terms.game, table.terms.options)
        return Chat("private", sender, letter.text, to=to, sent_ms=letter.sent_ms)
