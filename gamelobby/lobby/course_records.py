"""What is stored of a hosted tournament, beside the tournament itself and its matches."""

from typing import Literal

from gamelobby.contest.course_replies import PART_BYTES, Kind, Output
from gamelobby.match.records import Gone, Record

NO_TABLE = 0
"""The table in the record of a match that a runner has played."""
BASELINE = 0
"""The entrant of a baseline's version."""
_MOST_PARTS = 1000


class VersionRecord(Record):
    """One submission, or one baseline."""

    id: int
    tournament: int
    entrant: int
    number: int
    name: str
    """A baseline's own, or else that of what was handed in."""
    made_ms: int
    sender: int
    status: Literal["waiting", "good", "failed", "removed"]
    files: int = 0
    """The id under which its zip is stored. A copied course shares those of its baselines."""
    size: int = 0
    sha256: str = ""
    house: str = ""
    """The level of a baseline that is a house bot."""
    lateness: Literal["timed", "excused", "marked"] = "timed"
    """For what an organiser has handed in, their word counts and not the time."""
    message: str = ""
    detail: str = ""

    @property
    def part_ids(self) -> range:
        first = self.files * _MOST_PARTS
        return range(first, first + -(-self.size // PART_BYTES))


class FilePart(Record):
    id: int
    data: bytes


class FilePartGone(Gone):
    pass


class CourseGame(Record, gc=False):
    """Which versions played the match that has this id, and what for."""

    id: int
    tournament: int
    kind: Kind
    seeding: str
    """Its opening and dice follow from this. The two games of a pair share it."""
    versions: tuple[int, int]
    """By seat. The house bot of a trial is 0."""
    winner: int | None
    reason: str
    fixture: int | None = None
    pairing: int | None = None
    standing: Literal["counts", "to play again", "void"] = "counts"

    def points_of(self, version: int) -> float:
        return 0.5 if self.winner is None else float(self.versions[self.winner] == version)


class OutputRecord(Record):
    id: int
    """As `output_id` gives it."""
    output: Output


class OutputGone(Gone):
    pass


def output_id(match: int, seat: int) -> int:
    return 2 * match + seat


class MemberRecord(Record):
    """A student who is in a team, or has an extension."""

    id: int
    tournament: int
    player: int
    entrant: int
    """The member under whom their team is entered."""
    until_ms: int | None = None


class ChangeRecord(Record):
    """The note of an appeal, or of late work. Its texts name nobody, since accounts get deleted."""

    id: int
    tournament: int
    entrant: int
    made_ms: int
    text: str
    before: str


class RunnerKey(Record):
    id: int
    label: str
    hash: str


class RunnerKeyGone(Gone):
    pass
