"""What the nodes say to each other.

A rolling upgrade mixes two releases that have one database format. Within a format, a field is
only ever added at the end, with a default, and a new kind is first sent by the release after the
one that can read it.
"""

from typing import Any, ClassVar

from msgspec import Raw, Struct

from gamelobby.events import TableInfo
from gamelobby.lobby.journal import TableRecord
from gamelobby.lobby.referee.hosted_room import Progress, Tickets, TimeLeft, Viewer
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.room import Attendance
from gamelobby.replies import Ending, Error
from gamelobby.web.routes import Question

_SESSION_BITS = 32

Packed = tuple[str, Raw]
"""An event, by the name of its class. Until it leaves its node, it is the event itself."""


def session_id(node: int, number: int) -> int:
    return node << _SESSION_BITS | number


def node_of(session: int) -> int:
    return session >> _SESSION_BITS


class SessionSnapshot(Struct, array_like=True, gc=False):
    """What a gateway keeps of a session, for the next host."""

    settings: list[str] = []
    """The commands that would choose the session's settings again."""
    tables: list[tuple[int, bool]] = []
    """Each table's id, and whether it is only watched. They are in the order of joining."""
    follows: bool = False
    entered_ms: int = 0
    is_lost_with_host: bool = False
    """The session waits for something unstored, which only its client can ask for again."""
    pinned_match: int | None = None
    known_results: list[int] = []
    """The finished matches whose `over` its player has shown that they heard."""


class Message(Struct, tag=True, array_like=True, gc=False):
    reader: ClassVar[str]
    """The part of a node that it is for."""


# From a gateway, or an owner, to the host.


class ForHost(Message):
    reader = "host"


class Open(ForHost):
    """A connection has opened, or was open when the last host was lost."""

    session: int
    fleeting: bool
    token: str | None
    snapshot: SessionSnapshot
    matches: list[int]
    """The matches whose start the connection has heard of, but not their end."""


class Locate(ForHost):
    session: int
    address: str


class Close(ForHost):
    session: int


class Line(ForHost):
    session: int
    text: str | None
    """None is no command. It asks for a Done once the owners of the player's tables catch up."""


class Lost(ForHost):
    """The sender has learnt that a node has no lease any more."""

    node: int


class Misread(ForHost):
    """The gateway refuses a line. The host sends that reply, in its place among the others."""

    session: int
    error: Error


class Inquiry(ForHost):
    number: int
    question: Question


class Verdict(ForHost):
    match: int
    ending: Ending


class SlowTurn(ForHost):
    progress: Progress


# From the host, or a gateway, to an owner.


class ForOwner(Message):
    reader = "owner"


class Adopt(ForOwner):
    """Own this table, and referee its latest match."""

    table: TableRecord
    match: MatchRecord
    seats: list[Attendance]
    viewers: list[Viewer]
    tickets: Tickets
    is_new: bool
    """Whether the match is yet to begin. Otherwise its log is in the store."""
    snapshots: list[tuple[int, SessionSnapshot]]
    """By session. The owner sends each to its gateway, after the match's `start`."""
    time_left: TimeLeft | None
    opening: list[PlyRecord]
    """The plies that a new match begins with. The host has stored them."""


class Attend(ForOwner):
    """A player or a watcher has come, has gone, or has changed their settings."""

    table: int
    player: int
    viewers: list[Viewer]
    seats: list[Attendance]
    newcomers: list[int]
    """The sessions among the viewers that must be told where the match stands."""
    are_rejoining: bool
    """Whether those have heard of it before, and need only what they may have missed."""


class Propose(ForOwner):
    """End the table's match so, unless it has just ended otherwise."""

    table: int
    ending: Ending
    stuck: tuple[int, str] | None = None
    """From a gateway: the match whose drawing has looped there, and where in the game's code."""


class Finish(ForOwner):
    """The result of the table's match has been told, so nobody attends the match any more."""

    table: int


class Release(ForOwner):
    table: int


class Barrier(ForOwner):
    """Send this session's gateway a Done, after all that earlier messages have caused."""

    session: int


class Order(ForOwner):
    """A command for a match, which a gateway sends where a Redirect has pointed."""

    table: int
    match: int
    viewer: Viewer
    line: str
    info: TableInfo | None = None
    otherwise: Error | None = None


# To a gateway.


class ForGateway(Message):
    reader = "gateway"


class Tell(ForGateway):
    sessions: list[int]
    event: Packed


class Played(ForGateway):
    """The short form of a plain move's messages, for those of its players who are on one node."""

    match: int
    ply: int
    moved: Raw
    mover: int | None
    """This session is told `ok` and `moved`, and its command is done."""
    opponent: int | None = None
    """This session is told `moved` and `turn`."""
    turn: Raw = Raw(b"null")


class Recap(ForGateway):
    """A `start`, and then the latest plies. The gateway knows which of it is news."""

    session: int
    events: list[Packed]


class TurnAway(ForGateway):
    session: int
    bye: Packed


class Remember(ForGateway):
    """Keep this snapshot, to give to the next host."""

    session: int
    snapshot: SessionSnapshot


class Redirect(ForGateway):
    """The command under way is for a table's owner."""

    owner: int
    table: int
    match: int
    viewer: Viewer
    info: TableInfo | None = None
    """A plain move needs none."""
    otherwise: Error | None = None
    """The answer if the match has no use for the command."""


class Foresee(ForGateway):
    """A match begins. Its route spares its first move the way round by the host."""

    route: Redirect


class Done(ForGateway):
    """The sender has told all that a command caused. The nodes `awaited` will say so too."""

    session: int
    awaited: tuple[int, ...] = ()
    snapshot: SessionSnapshot | None = None
    """Only the host sends one, and with it the route that it now foresees, if any."""
    route: Redirect | None = None


class Bounce(ForGateway):
    """An Order came to a node that no longer has its match."""

    session: int


class Answer(ForGateway):
    number: int
    status: int
    body: Raw


KINDS: list[Any] = [kind for group in Message.__subclasses__() for kind in group.__subclasses__()]
