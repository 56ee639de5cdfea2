"""Who is in the lobby, and through which connection."""

from collections.abc import Iterator
from hashlib import sha256

from attrs import Factory, define

from . import names
from .journal import PlayerRecord
from .limits import Allowance
from .outbox import Timer
from .terms import Terms

_TOKEN_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"  # 32 of them, without i, l, o and u.
TOKEN_BYTES = 12


@define(eq=False)
class Session:
    """One connection, as far as the lobby cares."""

    id: int
    login_timer: Timer | None = None
    player: int | None = None
    text: bool = True
    colour: bool = False
    views: bool = False
    asked_to_quit: bool = False
    wrong_passwords: int = 0


@define(eq=False)
class Player:
    id: int
    name: str
    token_hash: str
    session: int | None = None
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

    def ignores(self, other: "Player") -> bool:
        return bool(self.ignoring) and names.folded(other.name) in self.ignoring

    def record(self) -> PlayerRecord:
        return PlayerRecord(self.id, self.name, self.token_hash, self.ignoring)


class Roster:
    """The players who are connected or hold a seat."""

    def __init__(self) -> None:
        self._by_id: dict[int, Player] = {}
        self._by_name: dict[str, Player] = {}
        self._by_outline: dict[str, Player] = {}
        self._by_token: dict[str, Player] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Player]:
        return iter(self._by_id.values())

    def __getitem__(self, player_id: int) -> Player:
        return self._by_id[player_id]

    def get(self, player_id: int) -> Player | None:
        return self._by_id.get(player_id)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(names.folded(name))

    def resembling(self, name: str) -> set[Player]:
        """Those whose names could be taken for this one."""
        found = (self.named(name), self._by_outline.get(names.outline(name)))
        return {player for player in found if player}

    def with_token(self, token: str) -> Player | None:
        return self._by_token.get(hash_token(token))

    def add(self, player: Player) -> None:
        self._by_id[player.id] = self._by_token[player.token_hash] = player
        self._by_name[names.folded(player.name)] = player
        self._by_outline[names.outline(player.name)] = player

    def remove(self, player: Player) -> None:
        del self._by_id[player.id], self._by_token[player.token_hash]
        del self._by_name[names.folded(player.name)]
        # Newer Unicode data may give two restored names one outline.
        self._by_outline.pop(names.outline(player.name), None)


def make_token(random: bytes) -> str:
    """Sixty bits that a person can copy by eye: k7mq-x2pd-9wfa."""
    letters = "".join(_TOKEN_LETTERS[byte % 32] for byte in random)
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def hash_token(token: str) -> str:
    return sha256(token.strip().lower().replace("-", "").encode()).hexdigest()
