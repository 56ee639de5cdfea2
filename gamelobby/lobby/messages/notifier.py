"""Telling members outside the lobby. Each notification is stored with its cause.

All that waits for one member goes out as one dispatch, and is deleted only after it has been taken.
So a crash or a failing server repeats a notification at worst.
"""

from functools import partial

from msgspec.structs import replace

from gamelobby.common.timers import Timer

from ..identity.accounts import Accounts
from ..identity.credentials import ACCOUNT_TOKEN_LETTERS, hash_token, make_token
from ..identity.players import Roster
from ..identity.sessions import Sessions
from ..journal import AccountRecord
from ..limits import Policy
from ..outbox import Dispatch
from ..runtime import Runtime
from ..waiting import NotificationGone, NotificationRecord
from . import wording

KINDS = ("turn", "clock", "challenge", "message", "tournament")
"""What a member can choose among."""
CONFIRM, RESET = "confirm", "reset"
"""The kinds that carry a code. They are sent at once, and alone."""
_GATHERING_SECONDS = 60
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 5, 3600
_RESET_MS = 3_600_000
_GIVE_UP_MS = 7 * 86_400_000


class Notifier:
    def __init__(
        self,
        runtime: Runtime,
        policy: Policy,
        notify_minutes: int,
        accounts: Accounts,
        sessions: Sessions,
        players: Roster,
    ) -> None:
        self._runtime, self._policy, self._rest_seconds = runtime, policy, 60 * notify_minutes
        self._accounts, self._sessions, self._players = accounts, sessions, players
        self._waiting: dict[int, dict[int, NotificationRecord]] = {}
        """By player, and then by id."""
        self._timers: dict[int, Timer] = {}
        self._under_way: set[int] = set()
        self._rests_until: dict[int, float] = {}
        self._retry_seconds: dict[int, float] = {}

    def restore(self, stored: list[NotificationRecord]) -> None:
        for record in stored:
            self._waiting.setdefault(record.player, {})[record.id] = record
        for player in self._waiting:
            self._send_in(player, 0)

    def note(self, player: int, kind: str, sender: int | None, about: int | None) -> None:
        """Someone who is connected has been told already, except of a clock that runs low."""
        account = self._accounts.get(player)
        if not (account and (contact := account.contact) and contact.is_confirmed):
            return
        is_here = any(not session.is_quiet for session in self._sessions.of(player))
        if kind in contact.kinds and (kind == "clock" or not is_here):
            self._add(player, kind, sender, about)
            if player not in self._timers:
                self._send_in(player, self._time_to_gather(player))

    def send_code(self, account: AccountRecord, kind: str) -> None:
        self._add(account.id, kind, None, None)
        self._send_in(account.id, 0)

    def drop_news_for(self, player: int) -> None:
        """The player has come, or wants no more. A code that they asked for is still sent."""
        self._remove([each for each in self._waiting_for(player) if each.kind in KINDS])

    def drop_all_for(self, player: int) -> None:
        self._remove(self._waiting_for(player))

    def _waiting_for(self, player: int) -> list[NotificationRecord]:
        return list(self._waiting.get(player, {}).values())

    def _add(self, player: int, kind: str, sender: int | None, about: int | None) -> None:
        """It takes the place of an earlier one that says the same."""
        said = kind, sender, about
        self._remove([n for n in self._waiting_for(player) if (n.kind, n.sender, n.about) == said])
        record = NotificationRecord(self._runtime.fresh_id(), player, *said)
        self._waiting.setdefault(player, {})[record.id] = record
        self._runtime.store(record)

    def _remove(self, records: list[NotificationRecord]) -> None:
        for record in records:
            if self._waiting.get(record.player, {}).pop(record.id, None):
                self._runtime.store(NotificationGone(record.id))
                if not self._waiting[record.player]:
                    del self._waiting[record.player]

    def _time_to_gather(self, player: int) -> float:
        rest = self._rests_until.get(player, 0) - self._runtime.environment.now()
        return max(_GATHERING_SECONDS, rest)

    def _send_in(self, player: int, seconds: float) -> None:
        if timer := self._timers.get(player):
            timer.cancel()
        self._timers[player] = self._runtime.later(seconds, partial(self._send, player))

    def _send(self, player: int) -> None:
        del self._timers[player]
        account, now_ms = self._accounts[player], self._runtime.now_ms()
        # An id is also the time at which its record was made.
        self._remove([n for n in self._waiting_for(player) if n.id < now_ms - _GIVE_UP_MS])
        waiting = self._waiting_for(player)
        if not (waiting and account.contact) or player in self._under_way:
            return
        records = [each for each in waiting if each.kind not in KINDS][:1] or waiting
        dispatch, then = self._compose(account, records), partial(self._sent, player, records)
        self._under_way.add(player)
        self._runtime.when_stored(partial(self._runtime.environment.send_out, dispatch, then))

    def _compose(self, account: AccountRecord, records: list[NotificationRecord]) -> Dispatch:
        contact, kind, page = account.contact, records[0].kind, self._policy.public_url
        assert contact is not None
        if kind == CONFIRM:
            subject, text = wording.confirmation(account.name, contact.code, page)
        elif kind == RESET:
            subject, text = wording.recovery(account.name, self._fresh_reset_code(account), page)
        else:
            subject, text = wording.news(records, self._players.name_if_known, page)
        text += wording.how_to_stop(contact.code, page)
        return Dispatch(contact.address, f"{self._policy.club_name}: {subject}", text)

    def _fresh_reset_code(self, account: AccountRecord) -> str:
        """Only its hash is stored, so each try at sending it makes another."""
        assert account.contact is not None
        code = make_token(self._runtime.environment.random_bytes(ACCOUNT_TOKEN_LETTERS))
        until_ms = self._runtime.now_ms() + _RESET_MS
        account.contact = replace(
            account.contact, reset_hash=hash_token(code), reset_until_ms=until_ms
        )
        self._runtime.store(account)
        return code

    def _sent(self, player: int, records: list[NotificationRecord], is_settled: bool) -> None:
        """A dispatch is settled once it has been taken, or refused for good."""
        self._under_way.discard(player)
        if is_settled:
            self._retry_seconds.pop(player, None)
            self._remove(records)
            if records[0].kind in KINDS:
                self._rests_until[player] = self._runtime.environment.now() + self._rest_seconds
            if waiting := self._waiting_for(player):
                has_code = any(each.kind not in KINDS for each in waiting)
                self._send_in(player, 0 if has_code else self._time_to_gather(player))
        else:
            seconds = self._retry_seconds.get(player, _FIRST_RETRY_SECONDS)
            self._retry_seconds[player] = min(2 * seconds, _LONGEST_RETRY_SECONDS)
            self._send_in(player, seconds)
        self._runtime.settle()
