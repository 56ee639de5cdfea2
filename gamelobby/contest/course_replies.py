"""What the server answers about a hosted tournament, and what a runner sends back.

docs/course-protocol.md describes these as JSON. The classes are private.
"""

from typing import Any, Literal

from msgspec import Struct

from gamelobby.replies import Ending, Ok, TournamentInfo
from gamelobby.rules import Notice

from .bot_limits import BotLimits

Kind = Literal["trial", "test", "baseline", "ranked"]
"""What a game is played for."""
PART_BYTES = 192 << 10
"""A file is stored and fetched in parts of this size."""


class RatingRange(Struct, frozen=True):
    rating: int
    low: int
    high: int


class BaselineScore(Struct, frozen=True):
    baseline: str
    points: float
    games: int


class VersionInfo(Struct, frozen=True):
    """`status` is `waiting` for its trial, `good`, `failed` or `removed`."""

    id: int
    owner: str
    number: int
    name: str
    made_ms: int
    sha256: str
    size: int
    status: str
    message: str
    detail: str
    late_ms: int
    is_playing: bool
    rating: RatingRange | None
    games: int
    baselines: list[BaselineScore]


class GameInfo(Struct, frozen=True):
    """A game, as one of its two bots played it."""

    match: int
    kind: Kind
    version: int
    seat: int
    opponent: str
    points: float
    reason: str


class CourseInfo(Ok):
    info: TournamentInfo
    zone: str
    deadline_ms: int | None
    late_ms: int | None
    settings: dict[str, Any]
    baselines: list[VersionInfo]
    points: str
    runners: int
    trials_waiting: int
    is_settled: bool
    """Whether there is nothing left to play."""
    is_archived: bool
    team: list[str]
    """The asker's, as are the two deadlines."""
    extensions: dict[str, int]
    teams: dict[str, list[str]]
    trouble: str
    """These three are for organisers."""


class Submitted(Ok):
    version: VersionInfo


class Versions(Ok):
    versions: list[VersionInfo]
    page: int
    pages: int


class Games(Ok):
    games: list[GameInfo]
    waiting: int
    """The test matches that have been asked for, and not yet played."""
    page: int
    pages: int


class Turn(Struct, frozen=True, omit_defaults=True):
    ply: int
    ms: int
    cpu_ms: int = 0
    output: str = ""


class Output(Struct, frozen=True):
    """What one bot did in one game. Only its owners and the organisers see it."""

    seat: int
    turns: list[Turn]
    failure: str = ""
    detail: str = ""


class Outputs(Ok):
    outputs: list[Output]


class Part(Ok):
    data: bytes
    parts: int


class Change(Struct, frozen=True):
    made_ms: int
    name: str
    text: str
    before: str
    now: str


class Changes(Ok):
    changes: list[Change]
    page: int
    pages: int


class Graded(Ok):
    """The zip of grades can now be fetched."""

    parts: int
    remarks: list[str]


class RunnerInfo(Struct, frozen=True):
    label: str
    connected: int


class Runners(Ok):
    runners: list[RunnerInfo]


class BotInfo(Struct, frozen=True):
    """A submission to fetch by its `version`, or else a `house` level."""

    name: str
    version: int
    sha256: str = ""
    house: str = ""
    is_baseline: bool = False


class Job(Struct, frozen=True, kw_only=True):
    lease: str
    seconds: int
    """The lease ends unless it is renewed within this time."""
    tournament: int
    kind: Kind | Literal["spar"]
    game: str
    version: int
    options: dict[str, Any]
    clock: str
    limits: BotLimits
    is_retry: bool
    bots: tuple[BotInfo, ...]
    firsts: tuple[int, ...]
    """For each game, which of `bots` has seat 0."""
    seed: str
    opening: int
    line: tuple[list[tuple[int, str]], dict[str, Any]] | None
    """The plies and the options of an opening from the book."""
    table: int | None = None
    token: str | None = None
    """Where, and as whom, a bot is to spar with its author."""


class Leased(Ok):
    job: Job | None


class PlayedPly(Struct, frozen=True, array_like=True):
    seat: int
    move: str
    public: str | None
    notices: tuple[Notice, ...]
    clock_ms: tuple[int, int] | None
    late: bool
    shown: int | None


class PlayedGame(Struct, frozen=True):
    options: dict[str, Any]
    seed: str
    ms: int
    plies: list[PlayedPly]
    result: Ending
    outputs: tuple[Output, Output]


class Delivery(Struct, frozen=True):
    games: list[PlayedGame]
    failure: str = ""
    """Why a version has failed its trial."""
    detail: str = ""
