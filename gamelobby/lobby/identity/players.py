"""Who is in the lobby."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import inf
from typing import Self

from attrs import Factory, define

from gamelobby.common.timers import Timer
from gamelobby.match.terms import Terms

from ..journal import AccountRecord, PlayerGone, PlayerRecord
from ..limits import Allowance
from ..runtime import Runtime
from . import names
from .accounts import Accounts
from .credentials import hash_token
from .sessions import Session, Sessions


@define(eq=False)
class Player:
    id: int
    name: str
    token_hash: str
    """A guest's one token. An account keeps its own."""
    account: AccountRecord | None = None
    tables: list[int] = Factory(list)
    """The tables that the player sits at or watches, in the order of joining."""
    pinned_match: int | None = None
    """While this match is live, its table stays the default."""
    queued: list[Terms] = Factory(list)
    ignoring: tuple[str, ...] = ()
    """Folded names, so that logging in again escapes nobody."""
    chat: Allowance = Factory(Allowance)
    fleeting: bool = False
    left_at: float = -inf
    """When their last connection went, in play time."""
    left_from: str | None = None
    """The address of that connection."""

    @classmethod
    def of(cls, account: AccountRecord) -> Self:
        return cls(account.id, account.name, "", account, ignoring=account.ignoring)

    def ignores(self, other: "Player") -> bool:
        return bool(self.ignoring) and names.folded(other.name) in self.ignoring

    def record(self) -> AccountRecord | PlayerRecord:
        if self.account:
            self.account.ignoring, self.account.joined = self.ignoring, tuple(self.tables)
            self.account.pinned_match = self.pinned_match
            return self.account
        return PlayerRecord(
            self.id,
            self.name,
            self.token_hash,
            self.ignoring,
            tuple(self.tables),
            self.pinned_match,
            self.fleeting,
        )


class Roster:
    """The players who have a place.

    That is a connection, a seat, a connection that has only just gone or, for a guest, anything
    else that goes on in their name.
    """

    def __init__(self, runtime: Runtime, sessions: Sessions, accounts: Accounts) -> None:
        self._runtime, self._sessions, self._accounts = runtime, sessions, accounts
        self.is_engaged: Callable[[int], bool] = lambda guest: False
        """Whether a guest is in a tournament's draw, or has or has proposed a slow match."""
        self.on_gone: Callable[[int], object] = lambda player: None
        """For when a player has left for good, or has not come back in time."""
        self.on_lapse: Callable[[Player], object] = lambda player: None
        self.lingering: dict[int, Timer] = {}
        """The players whose connection has only just gone, the earliest first."""
        self.ids = count(1)
        """Guests and accounts take their ids from this one count."""
        self._by_id: dict[int, Player] = {}
        self.names: names.NameIndex[Player] = names.NameIndex()
        self._by_token: dict[str, Player] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Player]:
        return iter(self._by_id.values())

    def __getitem__(self, player_id: int) -> Player:
        return self._by_id[player_id]

    def get(self, player_id: int) -> Player | None:
        return self._by_id.get(player_id)

    def with_token(self, token: str) -> Player | None:
        """The guest whose token this is."""
        return self._by_token.get(hash_token(token))

    def add(self, player: Player) -> None:
        self._by_id[player.id] = player
        self.names.add(player.name, player)
        if player.account is None:
            self._by_token[player.token_hash] = player

    def promote(self, guest: Player, account: AccountRecord) -> None:
        del self._by_token[guest.token_hash]
        guest.token_hash, guest.account = "", account

    def save(self, player: Player) -> None:
        self._runtime.store(player.record())

    def listed(self) -> list[Player]:
        """Everyone who is connected, seated or engaged."""
        lingering = self.lingering
        return [each for each in self if each.id not in lingering or self.has_a_place(each)]

    def summon(self, player: int) -> Player:
        """A player who is about to be seated, although their account may be away."""
        if player not in self._by_id:
            account = self._accounts.get(player)
            assert account is not None
            self.add(Player.of(account))
        return self._by_id[player]

    def name_of(self, player: int) -> str:
        """The name of an account, or of a guest who has a place."""
        return (self._accounts.get(player) or self._by_id[player]).name

    def name_if_known(self, player: int) -> str | None:
        found = self._accounts.get(player) or self._by_id.get(player)
        return found.name if found else None

    def ignores(self, player: int, other: int) -> bool:
        ignoring = (self._by_id.get(player) or self._accounts[player]).ignoring
        return bool(ignoring) and names.folded(self.name_of(other)) in ignoring

    def is_present(self, player: int) -> bool:
        return player in self._sessions.present

    def has_a_place(self, player: Player) -> bool:
        """Lingering does not count here."""
        if player.id in self._sessions.present or player.tables:
            return True
        return player.account is None and self.is_engaged(player.id)

    def linger(self, player: Player, seconds: float) -> None:
        """Keep a player who has gone for so long, in case they come straight back."""
        self.stop_lingering(player)
        self.lingering[player.id] = self._runtime.after_play_time(
            seconds, partial(self.let_go, player)
        )

    def stop_lingering(self, player: Player) -> None:
        if timer := self.lingering.pop(player.id, None):
            timer.cancel()

    def let_go(self, player: Player) -> None:
        self.stop_lingering(player)
        if player.id in self._by_id:
            self.on_gone(player.id)
            self.lapse_if_idle(player)

    def lapse_if_idle(self, player: Player) -> None:
        """A guest's name and token last while they have a place."""
        if player.id not in self._by_id or player.id in self.lingering or self.has_a_place(player):
            return
        self.on_lapse(player)
        del self._by_id[player.id]
        self.names.remove(player.name)
        self._by_token.pop(player.token_hash, None)
        if player.account is None:
            self._runtime.store(PlayerGone(player.id))

    def log(self, event: str, template: str, session: Session, **fields: object) -> None:
        """Log what a session did. The template may also use its `name` and `address`."""
        name = None if session.player is None else self[session.player].name
        address = session.address or "local"
        self._runtime.environment.log(event, template, name=name, address=address, **fields)
