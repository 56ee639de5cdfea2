"""What the lobby stores. Each record is a whole row, so writing one twice does no harm."""

from typing import Any, Protocol

from attrs import Factory, frozen
from msgspec import Struct

from gamelobby.contest.ratings import Rating
from gamelobby.contest.standings import Tally
from gamelobby.events import Over
from gamelobby.match.records import Record, StoredMatch
from gamelobby.replies import Ending

HOUSE = 0
"""The player id in a seat that a house bot holds."""


class Token(Struct, frozen=True):
    hash: str
    label: str
    """What its owner calls a bot's token. That of a login has none."""
    made_ms: int


class AccountRecord(Record):
    """An account has the same id as its player."""

    id: int
    name: str
    password_hash: str
    operator: bool = False
    tokens: tuple[Token, ...] = ()
    ignoring: tuple[str, ...] = ()
    joined: tuple[int, ...] = ()
    pinned_match: int | None = None
    untold: tuple[Over, ...] = ()
    """The results of matches whose seats lapsed while their player was away."""


class SanctionRecord(Record):
    kind: str
    target: str
    until_ms: int | None
    """None for no end, and 0 once it is lifted."""
    operator: str


class PlayerRecord(Record):
    """A guest."""

    id: int
    name: str
    token_hash: str
    ignoring: tuple[str, ...]
    joined: tuple[int, ...] = ()
    """The order of their tables when they last had several, which decides the default."""
    pinned_match: int | None = None
    fleeting: bool = False
    """The guest's client cannot resume, so their seats end with their connection."""


class PlayerGone(Record):
    id: int


class TableRecord(Record):
    id: int
    game: str
    options: dict[str, Any]
    quick: bool
    seats: tuple[int | None, int | None]
    invited: tuple[int, ...]
    match: int | None
    """The id of the table's latest match."""
    seed: str | None = None
    """The seed of the next match, in a game with dice."""
    tournament: int | None = None
    key: str | None = None


class TableGone(Record):
    id: int


class VerdictRecord(Record):
    """In a cluster, until the host has stored a match's result: how its owner saw it end."""

    match: int
    is_proposal: bool
    """Whether the host has only asked for this ending, and the owner has yet to answer."""
    ending: Ending


class Heartbeat(Record):
    """A record that stores nothing, but makes a commit happen."""


class RatingRecord(Record):
    player: int
    game: str
    rating: Rating
    wins: int = 0
    draws: int = 0
    losses: int = 0


class RatedRecord(Record):
    """What one match did to one player's rating."""

    player: int
    game: str
    match: int
    ended_ms: int
    opponent: int
    score: float
    rating: Rating


class TournamentRecord(Record):
    id: int
    game: str
    options: dict[str, Any]
    settings: dict[str, Any]
    """The format, and the tournament's own options."""
    status: str = "open"
    round: int = 0
    pairings: int = 0
    fixtures: int = 0
    decided: int = 0


class EntrantRecord(Record):
    tournament: int
    player: int
    name: str
    seed: int
    """The order of entry until the start, and then that of the draw."""
    status: str
    """`entered`, `withdrawn`, or `left` before the start."""
    tally: Tally | None = None
    rating: Rating | None = None
    """Only a ladder stores the tally and the rating, since its fixtures are too many to add up."""


class FixtureRecord(Record):
    tournament: int
    number: int
    round: int
    pairing: int
    seats: tuple[int, int | None]
    winner: int | None
    reason: str | None
    match: int | None


@frozen(kw_only=True)
class Snapshot:
    """What a lobby needs to go on where another stopped: no history, only what is open."""

    accounts: list[AccountRecord] = Factory(list)
    sanctions: list[SanctionRecord] = Factory(list)
    players: list[PlayerRecord] = Factory(list)
    tables: list[TableRecord] = Factory(list)
    matches: dict[int, StoredMatch] = Factory(dict)
    ratings: list[RatingRecord] = Factory(list)
    tournaments: list[TournamentRecord] = Factory(list)
    entrants: list[EntrantRecord] = Factory(list)
    fixtures: list[FixtureRecord] = Factory(list)
    """The fixtures of tournaments that are not over; of a ladder, only the undecided ones."""
    last_player: int = 0
    last_table: int = 0
    last_match: int = 0


class Archive(Protocol):
    """The questions that a command can put to the store."""

    def match(self, match_id: int) -> StoredMatch | None: ...

    def history(self, player: int, game: str, skip: int, most: int) -> list[RatedRecord]:
        """The latest first."""

    def versus(self, player: int, opponent: int) -> list[tuple[str, int, int, int]]:
        """For each game: the player's wins, draws and losses."""

    def fixtures(self, tournament: int, first: int, last: int) -> list[FixtureRecord]:
        """By number, both ends included."""
