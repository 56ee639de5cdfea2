"""Who is in the lobby, and through which connection."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Self

from attrs import Factory, define

from gamelobby.common.timers import Timer
from gamelobby.match.match import Match
from gamelobby.match.terms import Terms
from gamelobby.replies import Ok

from ..journal import AccountRecord, PlayerRecord
from ..limits import Allowance
from ..outbox import Later
from ..tables.table import Table
from . import names
from .credentials import hash_token

Place = tuple[Table, Match, int, int]


class Proof(Enum):
    """How a session showed who it is, which decides what it may do to an account."""

    GUEST = "guest"
    BOT_TOKEN = "bot token"
    TOKEN = "token"
    PASSWORD = "password"


@define(eq=False)
class Session:
    """One connection, as far as the lobby cares."""

    id: int
    fleeting: bool = False
    """Its client cannot resume, so its guest's seats end with it, and with the server."""
    address: str | None = None
    """None for the server's own machine."""
    login_timer: Timer | None = None
    player: int | None = None
    proof: Proof = Proof.GUEST
    token_hash: str = ""
    admitted: bool = False
    """Whether it has given the join password."""
    entered_ms: int = 0
    wrong_tries: int = 0
    prompt: Callable[[str], Ok | Later] | None = None
    """What takes the next line, when that is a password."""
    text: bool = True
    colour: bool = False
    views: bool = False
    is_terse: bool = False
    """Whether it gets JSON with no view in a `moved`."""
    asked_to_quit: bool = False
    roster: tuple[str, ...] = ()
    """Names for which an operator is about to make accounts."""
    place: Place | None = None
    """Its player's default table, its match, their seat and their opponent, while that is live."""

    def choose(self, *, text: bool, views: bool) -> None:
        self.text, self.views, self.is_terse = text, views, not (text or views)


@define(eq=False)
class Player:
    id: int
    name: str
    token_hash: str
    """A guest's one token. An account keeps its own."""
    account: AccountRecord | None = None
    tables: list[int] = Factory(list)
    """Those sat at or watched, the last joined last."""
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
    """The players who are connected or hold a seat."""

    def __init__(self) -> None:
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

    def remove(self, player: Player) -> None:
        del self._by_id[player.id]
        self.names.remove(player.name)
        self._by_token.pop(player.token_hash, None)
