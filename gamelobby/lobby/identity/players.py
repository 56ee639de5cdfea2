"""Who is in the lobby."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Self

from attrs import Factory, define

from gamelobby.match.terms import Terms

from ..journal import AccountRecord, PlayerGone, PlayerRecord
from ..limits import Allowance
from ..runtime import Runtime
from . import names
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
    challenged: dict[int, Terms] = Factory(dict)
    challengers: list[int] = Factory(list)
    ignoring: tuple[str, ...] = ()
    """Folded names, so that logging in again escapes nobody."""
    chat: Allowance = Factory(Allowance)
    fleeting: bool = False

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
    """The players who have a place: a connection, a seat, or a part in a tournament's draw."""

    def __init__(
        self,
        runtime: Runtime,
        sessions: Sessions,
        is_in_a_draw: Callable[[int], bool],
        on_lapse: Callable[[int], object],
    ) -> None:
        self._runtime, self._sessions = runtime, sessions
        self._is_in_a_draw, self._on_lapse = is_in_a_draw, on_lapse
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

    def has_a_place(self, player: Player) -> bool:
        if player.id in self._sessions.present or player.tables:
            return True
        return player.account is None and self._is_in_a_draw(player.id)

    def lapse_if_idle(self, player: Player) -> None:
        """A guest's name and token last while they have a place."""
        if player.id not in self._by_id or self.has_a_place(player):
            return
        del self._by_id[player.id]
        self.names.remove(player.name)
        self._by_token.pop(player.token_hash, None)
        self._on_lapse(player.id)
        if player.account is None:
            self._runtime.store(PlayerGone(player.id))

    def log(self, event: str, template: str, session: Session, **fields: object) -> None:
        """Log what a session did. The template may also use its `name` and `address`."""
        name = None if session.player is None else self[session.player].name
        address = session.address or "local"
        self._runtime.environment.log(event, template, name=name, address=address, **fields)
