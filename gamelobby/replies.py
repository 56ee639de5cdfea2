"""What the server answers. Each command gets one `Error`, or one `Ok` of the command's own kind.

Read replies; do not build them. Later releases add fields.
"""

from typing import Any

from msgspec import Struct

from .events import Challenge, Event, TableInfo
from .rules import Entry

__all__ = [
    "Crosstable",
    "Ending",
    "FixtureInfo",
    "GameInfo",
    "HeadToHead",
    "Holiday",
    "Log",
    "LoginInfo",
    "Looked",
    "MatchInfo",
    "Notifying",
    "OfferInfo",
    "OptionInfo",
    "PlayerInfo",
    "Queued",
    "RatedMatch",
    "RatingInfo",
    "Seated",
    "Standing",
    "Standings",
    "TokenInfo",
    "TournamentInfo",
    "Whois",
]
"""What the client's calls return. The other classes are private."""


class Error(Event, tag="error"):
    """A command was refused, and changed nothing."""

    code: str
    message: str
    """The cause and the way out, for someone who types."""
    reason: int | None = None
    cause: str = ""
    advice: str = ""
    """A way out in words, which names nothing to type."""
    commands: tuple[str, ...] = ()
    """The commands that are the way out. Words in capitals are to be filled in."""


class Ok(Event, tag="ok", kw_only=True):
    """A command took effect. `message` is for a person."""

    message: str = ""


class Mode(Ok):
    protocol: int
    mode: str
    colour: bool


class Entered(Ok):
    name: str
    token: str
    tables: list[int]
    queued: list[str]
    """What is waited for, each as the words after `play`."""
    registered: bool
    operator: bool = False
    """Whether this login may use the operating commands."""


class Prompt(Ok):
    """In text mode only: the next line is a password."""


class LoggedOut(Ok):
    pass


class NewToken(Ok):
    token: str


class NewPassword(Ok):
    password: str


class TokenInfo(Struct, frozen=True):
    label: str
    made_ms: int


class Tokens(Ok):
    tokens: list[TokenInfo]


class LoginInfo(Struct, frozen=True):
    """A login whose code works. `addresses` are those of its open connections."""

    login: str
    made_ms: int
    addresses: list[str]
    is_this: bool


class Logins(Ok):
    logins: list[LoginInfo]


class Notifying(Ok):
    """Where your notifications go, if anywhere, and which kinds you get."""

    address: str | None
    confirmed: bool
    kinds: tuple[str, ...]
    mail: bool
    """Whether this server takes a mail address."""
    services: tuple[str, ...]
    """The beginnings of the other addresses that it takes."""


class OwnData(Ok):
    data: dict[str, Any]
    page: int
    pages: int


class Beating(Ok):
    heartbeat: bool


class Leaving(Ok):
    pass


class Seated(Ok):
    table: int
    seat: int
    commitment: str | None = None
    """From `create` and `sit`, in a game with dice: the hash of the next match's seed."""


class Left(Ok):
    table: int


class Queued(Ok):
    """Either a match starts now, at `table`, or a later `start` carries `ticket`."""

    table: int | None = None
    seat: int | None = None
    ticket: int | None = None
    request: str | None = None
    """What is waited for, as `queued` spells it."""


class OptionInfo(Struct, frozen=True, omit_defaults=True):
    """An option. `kind` is `number`, `choice`, `flag` or `text`."""

    name: str
    kind: str
    default: Any
    help: str
    low: int | None = None
    high: int | None = None
    choices: tuple[str, ...] = ()


class GameInfo(Struct, frozen=True):
    name: str
    version: int
    summary: str
    options: list[OptionInfo]
    has_secrets: bool
    has_dice: bool


class Games(Ok):
    games: list[GameInfo]


class Tables(Ok):
    tables: list[TableInfo]
    page: int
    pages: int


class PlayerInfo(Struct, frozen=True, omit_defaults=True):
    """A player. `status` is `idle`, `waiting`, `watching`, `seated`, `playing` or `away`."""

    name: str
    status: str
    tables: list[int]
    queued: list[str]
    owner: str | None = None
    """Whose bot it is, if it is one."""


class Who(Ok):
    players: list[PlayerInfo]
    page: int
    pages: int


class Whois(Ok):
    """A name, and how you stand to it. `player` is null if nobody holds the name."""

    player: PlayerInfo | None
    registered: bool
    is_friend: bool
    is_ignored: bool
    sanctions: list[str]
    """Which of `mute` and `ban` are in force. Only an operator is told."""


class Ignoring(Ok):
    names: tuple[str, ...]


class Challenges(Ok):
    challenges: list[Challenge]


class Ending(Struct, frozen=True):
    """The result of a match, as in its `over` event."""

    winner: int | None
    reason: str
    detail: str = ""
    scores: tuple[float, float] | None = None


class Log(Ok):
    match: int
    game: str
    options: dict[str, Any]
    players: tuple[str, str]
    moves: tuple[Entry, ...]
    result: Ending | None
    table: int = 0


class MatchInfo(Struct, frozen=True):
    """A match in a list. While it is live, `result` is null and `to_move` has seats."""

    match: int
    table: int
    game: str
    options: dict[str, Any]
    players: tuple[str, str]
    result: Ending | None
    started_ms: int
    ended_ms: int | None
    to_move: tuple[int, ...]
    due_ms: int | None
    """In a live slow match: when the time of the seat that is to move runs out."""


class MatchList(Ok):
    matches: list[MatchInfo]
    page: int
    pages: int


class OfferInfo(Struct, frozen=True):
    """An open offer of a slow match. `request` is the words after `play` that take it."""

    name: str
    game: str
    options: dict[str, Any]
    request: str


class Offers(Ok):
    offers: list[OfferInfo]
    page: int
    pages: int


class Holiday(Ok):
    """How long your slow clocks stay paused, and how much more holiday you may take."""

    left_ms: int
    allowance_ms: int


class Exported(Ok):
    record: dict[str, Any]


class Looked(Ok):
    """A table, and the position of its latest match if it has had one."""

    info: TableInfo
    view: Any
    match: int | None = None
    players: tuple[str, str] | None = None
    seat: int | None = None
    ply: int = 0
    to_move: tuple[int, ...] = ()
    legal: tuple[str, ...] = ()
    result: Ending | None = None
    clock_ms: tuple[int, int] | None = None
    board: str = ""
    hint: str = ""
    sides: tuple[str, ...] = ()
    """What a person would be shown: the text board, what to type, and each seat's mark on it."""
    version: int = 1
    """That of the rules which the match is played by."""
    running: tuple[int, ...] = ()
    """The seats whose clocks run."""
    offers: tuple[str | None, ...] = ()
    """By seat, if an offer stands: `draw`, `takeback` or None."""
    wide: bool = False
    can_undo: bool = False
    """These two are as in the event `turn`."""
    picture: Any = None
    """If the game describes its board. It is for the page, and may change."""


class Linked(Ok):
    table: int
    key: str | None


class RatingInfo(Struct, frozen=True, omit_defaults=True):
    """A player's place in one game. Their true rating is likely within twice the `deviation`."""

    rank: int
    name: str
    game: str
    rating: int
    deviation: int
    wins: int
    draws: int
    losses: int
    owner: str | None = None
    """Whose bot it is, if it is one."""


class Ratings(Ok):
    ratings: list[RatingInfo]
    page: int
    pages: int


class RatedMatch(Struct, frozen=True):
    """One match of a player's history, with their rating after it. `score` is 1, 0.5 or 0."""

    match: int
    ended_ms: int
    opponent: str
    score: float
    rating: int
    deviation: int


class History(Ok):
    matches: list[RatedMatch]
    page: int
    pages: int


class HeadToHead(Struct, frozen=True):
    """The rated matches of two players in one game, as the first sees them."""

    game: str
    wins: int
    draws: int
    losses: int


class Versus(Ok):
    players: tuple[str, str]
    games: list[HeadToHead]


class TournamentInfo(Struct, frozen=True, omit_defaults=True):
    """`status` is `open`, `running`, `paused`, `finished` or `stopped`. `games` is per pairing."""

    tournament: int
    format: str
    game: str
    options: dict[str, Any]
    games: int
    status: str
    entrants: int
    round: int
    rounds: int | None
    fixtures: int
    """How many matches are scheduled so far, of which `decided` have a result."""
    decided: int
    name: str = ""
    starts_ms: int | None = None
    """When it starts by itself, or was to."""
    weekly: bool = False
    entry: str = ""
    """`enrolled` if only an operator adds entrants."""
    openings: int = 0
    """The plies of the opening that each pair of matches shares, or the most of a book's line."""
    book: int = 0
    """How many openings its book has."""
    hosted: bool = False
    """Whether its entrants hand in their bots, for the server to play."""


class Tournaments(Ok):
    tournaments: list[TournamentInfo]
    page: int
    pages: int


class AboutTournament(Ok):
    info: TournamentInfo


class Replaying(AboutTournament):
    """How many matches are played again, and which of their players are not connected."""

    matches: int
    away: list[str]


class Standing(Struct, frozen=True):
    """A line of the standings. `forfeits` are among the `losses`, and `byes` score like wins."""

    rank: int
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    byes: int
    tie_breaks: dict[str, float]
    withdrawn: bool


class Mark(Struct, frozen=True):
    """Where a baseline stands on a hosted ladder, with the 95% interval of its rating."""

    name: str
    rating: int
    low: int
    high: int


class Standings(Ok):
    info: TournamentInfo
    standings: list[Standing]
    marks: tuple[Mark, ...] = ()


class FixtureInfo(Struct, frozen=True):
    """A scheduled match. `players` are by seat, and `reason` is null until it is decided."""

    number: int
    round: int
    pairing: int
    players: tuple[str, str | None]
    winner: int | None
    reason: str | None
    match: int | None


class Results(Ok):
    results: list[FixtureInfo]
    page: int
    pages: int


class Crosstable(Ok):
    """`points[a][b]` is what `names[a]` has scored against `names[b]`, or null before they meet."""

    names: list[str]
    points: list[list[float | None]]
    live: list[TableInfo]


class Roster(Ok):
    """Either tokens or problems, by name."""

    tokens: dict[str, str]
    problems: dict[str, str]


class ClassListRow(Struct, frozen=True):
    """`problem` is why `name` cannot become an account, or else empty."""

    line: int
    name: str
    cells: list[str]
    problem: str


class ReadClassList(Ok):
    """`remarks` say what was assumed in reading it."""

    headings: list[str]
    rows: list[ClassListRow]
    remarks: list[str]


class ReportInfo(Struct, frozen=True):
    report: int
    made_ms: int
    reporter: str
    accused: str
    text: str
    chat: tuple[str, ...]


class OpenReports(Ok):
    reports: list[ReportInfo]
    page: int
    pages: int


class SanctionInfo(Struct, frozen=True):
    """`kind` is `ban`, `mute` or `block`. `until_ms` is null if it lasts until it is lifted."""

    kind: str
    target: str
    until_ms: int | None
    operator: str


class SanctionList(Ok):
    sanctions: list[SanctionInfo]


class Operators(Ok):
    operators: list[str]


class Doors(Ok):
    closed: bool
    live_matches: int


class Pruning(Ok):
    """How many matches are old enough, or were deleted."""

    matches: int
