"""What is known of one student when grades are given."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from gamelobby.contest.course_sites import Identity


@frozen(kw_only=True)
class HandIn:
    """The one that counts."""

    label: str
    """Such as "version 3", or the name of its file."""
    digest: str = ""
    time: str = ""
    """As the student is to read it, with any time zone."""
    late_ms: int | None = 0
    """After the student's own deadline. None if it is known to be late, but not by how much."""


@frozen
class Score:
    points: float
    """A win is 1, and a draw is a half."""
    games: int


@frozen(kw_only=True)
class Loss:
    match: int
    opponent: str
    reason: str
    board: str = ""
    """The last position, as this student's seat saw it."""
    side: str = ""
    """How that seat shows on the board, such as "X"."""
    output: str = ""
    """What the student's own bot printed, and never its opponent."""


@frozen(kw_only=True)
class Student:
    name: str
    team: str = ""
    hand_in: HandIn | None = None
    failure: str = ""
    """Why nothing that they handed in could run. A student with one gets no points."""
    against: Mapping[str, Score] = field(factory=dict)
    """By the name of a baseline."""
    rank: int | None = None
    """From 1. Those who are level share the better rank."""
    ranked: int = 0
    """How many have a rank."""
    losses: Sequence[Loss] = ()
    remarks: Sequence[str] = ()
    identity: Identity = field(factory=Identity)
    """What joins them to a class list, if `name` does not."""

    @property
    def has_run(self) -> bool:
        return self.hand_in is not None and not self.failure
