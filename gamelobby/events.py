"""What the server tells a client unasked. Each class is one `type` of JSON line.

Read events; do not build them. Later releases add fields and types.
"""

from typing import Any

from msgspec import Struct, field

from .rules import Entry

__all__ = [
    "Bye",
    "Challenge",
    "Chat",
    "Event",
    "Heartbeat",
    "Invited",
    "Moved",
    "Notice",
    "Offer",
    "Over",
    "Presence",
    "Seating",
    "Start",
    "TableChanged",
    "TableClosed",
    "TableInfo",
    "TimeReset",
    "TournamentNews",
]


class Event(Struct, tag_field="type", omit_defaults=True):
    """Any line from the server. A field that has its default value is left out of the JSON."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Start(Event, tag="start"):
    """A match began, or you joined it: as a watcher, whose `seat` is null, or by `resume`."""

    table: int
    match: int
    game: str
    version: int
    options: dict[str, Any]
    players: tuple[str, str]
    seat: int | None
    ply: int
    view: Any
    moves: tuple[Entry, ...] = ()
    """The log so far, for a seat that resumes."""
    ticket: int | None = None
    """The `play` request that this match answers, for the player who waited."""
    clock_ms: tuple[int, int] | None = None
    commitment: str | None = None
    """In a game with dice: the hash of the seed that `over` will reveal."""
    salts: tuple[str, str] | None = None
    tournament: int | None = None
    to_move: tuple[int, ...] = ()
    time_reset: bool = False
    """The server restarted during this turn, so the turn's time has begun again."""
    running: tuple[int, ...] = ()
    """The seats whose clocks run."""


class Moved(Event, tag="moved", gc=False):
    """A ply joined the log: a move, or a take-back, whose `move` is null."""

    table: int
    match: int
    ply: int
    seat: int
    move: str | None
    undoes: tuple[int, ...] = ()
    clock_ms: tuple[int, int] | None = None
    view: Any = None
    late: bool = False
    """The seat sent nothing in time, so the game's deadline made this move."""
    to_move: tuple[int, ...] = ()
    """With `view`: the seats that move next."""
    picture: Any = None
    """With `views drawn`, if the game describes its board. It is for the page, and may change."""


class Notice(Event, tag="notice"):
    """The game tells you something that a ply caused."""

    table: int
    match: int
    ply: int
    kind: str
    data: Any
    text: str = ""


class TurnDue(Event, tag="turn", gc=False):
    """You are to move. The client gives a `Turn` in its place."""

    table: int
    match: int
    ply: int
    legal: tuple[str, ...]
    view: Any
    clock_ms: tuple[int, int] | None
    deadline_ms: int | None = None
    wide: bool = False
    """The last of `legal` was drawn at random, from legal moves that are too many to list."""
    can_undo: bool = False


class Over(Event, tag="over"):
    """A match ended. `winner` is a seat, or null."""

    table: int
    match: int
    winner: int | None
    reason: str
    players: tuple[str, str]
    detail: str = ""
    scores: tuple[float, float] | None = None
    seed: str | None = None
    next_commitment: str | None = None
    """The hash of the seed of the table's next match."""
    tournament: int | None = None
    ratings: tuple[tuple[int, int], tuple[int, int]] | None = None
    """Of a rated match, by seat: the rating before and after it."""


class Offer(Event, tag="offer"):
    """A seat `offered` or `declined` a `draw` or a `takeback`."""

    table: int
    match: int
    seat: int
    kind: str
    status: str


class Seating(Event, tag="seating"):
    """Someone else at your table `sat`, `stood`, or became `ready` or `unready`."""

    table: int
    seat: int
    name: str
    status: str


class Presence(Event, tag="presence"):
    """A player in a live match is `away`, `overdue` (so the win can be claimed), or `back`.

    In a slow match, a player may also be on `holiday`.
    """

    table: int
    match: int
    seat: int
    status: str
    clock_ms: tuple[int, int] | None = None
    running: tuple[int, ...] = ()
    """The seats whose clocks run."""


class TimeReset(Event, tag="time_reset"):
    """Another node has taken over your match, so the time of the turn has begun again."""

    table: int
    match: int
    ply: int
    clock_ms: tuple[int, int] | None = None


class Chat(Event, tag="chat"):
    """A line of chat. `scope` is `table`, `lobby`, `private`, or `server` for an operator's."""

    scope: str
    sender: str = field(name="from")
    text: str
    table: int | None = None
    to: str | None = None
    sent_ms: int | None = None
    """When a message was sent, if it has waited for you."""


class Challenge(Event, tag="challenge"):
    """A challenge to you was `offered` or `withdrawn`, or yours was `declined`."""

    sender: str = field(name="from")
    to: str
    game: str
    options: dict[str, Any]
    status: str
    expired: bool = False
    """Nobody has declined it: the other player has left, or has been away for too long."""


class Invited(Event, tag="invited"):
    """You are asked to a table, and can see it even if it is private."""

    sender: str = field(name="from")
    table: int
    game: str
    options: dict[str, Any]


class TableInfo(Struct, frozen=True, omit_defaults=True):
    """A table. `players` and `ready` are by seat, and `match` is the live one, if any."""

    table: int
    game: str
    options: dict[str, Any]
    players: tuple[str | None, str | None]
    ready: tuple[bool, bool]
    match: int | None
    watchers: int
    commitment: str | None = None
    """In a game with dice: the hash of the seed of the table's next match."""
    tournament: int | None = None


class TableChanged(Event, tag="table_changed"):
    """A table opened or changed. Sent after `follow`."""

    table: int
    info: TableInfo


class TableClosed(Event, tag="table_closed"):
    """A table that you watch or follow closed."""

    table: int


class TournamentNews(Event, tag="tournament"):
    """A tournament that you are in changed its status or round, or decided a match unplayed."""

    tournament: int
    status: str
    round: int
    message: str


class Unqueued(Event, tag="unqueued"):
    """In text mode only: a match has begun, so a person's other requests are withdrawn."""

    requests: list[str]


class Heartbeat(Event, tag="heartbeat"):
    """A sign of life, for a connection that has asked for it with `heartbeat`."""


class Bye(Event, tag="bye"):
    """The server is closing this connection."""

    reason: str
    message: str
