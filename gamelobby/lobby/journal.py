"""What the lobby stores. Each record is a whole row, so writing one twice does no harm."""

from typing import Any, Literal, Protocol

from attrs import Factory, frozen
from msgspec import Struct

from gamelobby.contest.ratings import Rating
from gamelobby.contest.standings import Tally
from gamelobby.events import Over
from gamelobby.match.records import Gone, MatchRecord, Record, StoredMatch
from gamelobby.replies import Ending

from .course_records import (
    NO_TABLE,
    ChangeRecord,
    CourseGame,
    FilePart,
    MemberRecord,
    OutputRecord,
    RunnerKey,
    VersionRecord,
)
from .waiting import (
    LetterRecord,
    NotificationRecord,
    PromotionRecord,
    ProposalRecord,
    ReportRecord,
    SlowRecord,
)

HOUSE = 0
"""The player id in a seat that a house bot holds."""


class Token(Struct, frozen=True):
    hash: str
    label: str
    """What its owner calls a bot's token. That of a login has none."""
    made_ms: int
    may_organise: bool = False
    """Whether a bot's token may also run tournaments, while its account is an operator."""


class Contact(Struct, frozen=True):
    """Where an account's notifications go."""

    address: str
    code: str
    """The secret that confirms the address, and that each notification offers for stopping them."""
    is_confirmed: bool = False
    kinds: tuple[str, ...] = ()
    reset_hash: str = ""
    """The hash of the code, sent to this address, that sets a new password."""
    reset_until_ms: int = 0


class Holidays(Struct, frozen=True):
    """The pauses of an account's slow clocks, in milliseconds of club time."""

    taken: int = 0
    """The length of all the holidays before the latest."""
    began: int = 0
    ends: int = 0
    recent: tuple[tuple[int, int], ...] = ()
    """When the earlier holidays of the last year began and ended."""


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
    owner: int | None = None
    """The account whose bot this one is."""
    friends: tuple[int, ...] = ()
    contact: Contact | None = None
    holidays: Holidays | None = None
    deletion: Literal["begun", "done"] | None = None
    """A deleted account keeps its id, so that its opponents' matches and ratings stay whole."""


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


class PlayerGone(Gone):
    pass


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


class TableGone(Gone):
    pass


class VerdictRecord(Record):
    """In a cluster, until the host has stored a match's result: how its owner saw it end."""

    match: int
    is_proposal: bool
    """Whether the host has only asked for this ending, and the owner has yet to answer."""
    ending: Ending


class NameErased(Record):
    """An account is deleted. Its sanctions go, and so does whatever a store keeps in duplicate."""

    folded_name: str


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
    club_ms: int = 0
    slow_matches: list[SlowRecord] = Factory(list)
    """The table of one that is asleep is not among `tables`."""
    proposals: list[ProposalRecord] = Factory(list)
    letters: dict[int, int] = Factory(dict)
    """How many wait for each player."""
    notifications: list[NotificationRecord] = Factory(list)
    reports: list[ReportRecord] = Factory(list)
    versions: list[VersionRecord] = Factory(list)
    members: list[MemberRecord] = Factory(list)
    last_waiting: int = 0
    """The highest of the ids that `Runtime.fresh_id` has given."""
    last_player: int = 0
    last_table: int = 0
    last_match: int = 0


@frozen
class MatchFilter:
    """One player's matches, as far as a viewer may know of them."""

    player: int
    viewer: int
    game: str | None = None
    with_hosted: bool = False
    """Whether those that runners played for their bots count. They would crowd out the rest."""

    def admits(self, match: MatchRecord) -> bool:
        is_visible = not match.is_private or self.viewer in match.players
        is_own = self.player in match.players and (self.with_hosted or match.table_id != NO_TABLE)
        return is_own and is_visible and self.game in (None, match.game)


class Archive(Protocol):
    """The questions that a command can put to the store."""

    def match(self, match_id: int) -> StoredMatch | None: ...

    def history(self, player: int, game: str, skip: int, most: int) -> list[RatedRecord]:
        """The latest first."""

    def versus(self, player: int, opponent: int) -> list[tuple[str, int, int, int]]:
        """For each game: the player's wins, draws and losses."""

    def fixtures(self, tournament: int, first: int, last: int) -> list[FixtureRecord]:
        """By number, both ends included."""

    def records(self, matches: list[int]) -> list[MatchRecord]: ...

    def latest_at(self, table: int, most: int) -> list[MatchRecord]:
        """A table's matches, the latest first."""

    def finished_matches(
        self, wanted: MatchFilter, skip: int, most: int
    ) -> tuple[int, list[MatchRecord]]:
        """How many there are, and some of them, the latest first."""

    def tables(self, tables: list[int]) -> list[tuple[TableRecord, StoredMatch]]:
        """Those of these tables that have a match, each with it."""

    def letters(self, player: int) -> list[LetterRecord]:
        """The letters that wait for a player, the earliest first."""

    def letters_about(self, player: int, folded_name: str | None) -> list[LetterRecord]:
        """The letters to and from a player, and any that have the name in their text."""

    def course_games(self, tournament: int, after: int, most: int) -> list[CourseGame]:
        """In the order of their matches."""

    def file_parts(self, ids: list[int]) -> list[FilePart]: ...

    def outputs(self, ids: list[int]) -> list[OutputRecord]: ...

    def changes(self, tournament: int) -> list[ChangeRecord]:
        """The earliest first."""

    def runner_keys(self) -> list[RunnerKey]: ...

    def prunable(self, before_ms: int, after_match: int, most: int) -> list[int]:
        """Finished matches that are unrated, in no tournament and at no table, in order."""

    def last_ids(self) -> tuple[int, int, int]:
        """The highest that a player, a table and a match ever had."""

    def promotions(self) -> list[PromotionRecord]: ...

    def accounts(self) -> list[AccountRecord]: ...
