"""The lines of a contest's progress file. Every later release must read each of them."""

from collections.abc import Container
from typing import Any, NamedTuple

from attrs import frozen
from msgspec import Struct

from gamelobby.contest.fixtures import AS_SCORED, Fixture

Row = tuple[int, int, int, int, int | None]
"""A fixture's number, round, pairing, and entrants by seat."""
Meeting = tuple[str, str]
"""A submission and a baseline."""


class Version(Struct, frozen=True):
    gamelobby_contest: int


class Header(Version, frozen=True):
    settings: dict[str, Any]
    """By flag."""
    submissions: dict[str, str]
    """Digests by name, best seed first. An entrant's number is its place here, from 0."""
    tie_breaks: str = AS_SCORED
    """How unplayed games rank. A contest keeps the rule that it began with."""
    is_unbalanced: bool = True
    """Whether its openings are merely random. A contest keeps those that it began with."""
    layout: str | None = None
    """Of the folder or download. The first release knew none, and took no zip or notebook."""

    def changes_to(self, new: "Header", may_change: Container[str]) -> list[str]:
        """Of its flags."""
        changes = [
            f"--{flag} was {_spelled(value)}"
            for flag in self.settings | new.settings
            if (value := self.settings.get(flag)) != new.settings.get(flag)
            and flag not in may_change
        ]
        return changes + ["--unbalanced was not given"] * (
            new.is_unbalanced and not self.is_unbalanced
        )


class Trial(Struct, frozen=True, tag="trial"):
    name: str
    starts: bool
    failure: str = ""
    detail: str = ""
    thinking_ms: int = 0
    overhead_ms: int = 0
    """The part of the match in which neither bot thought."""


class Scheduled(Struct, frozen=True, tag="fixtures"):
    """They are stored, so that resuming does not depend on how a release pairs entrants."""

    fixtures: list[Row]


class Decided(Struct, frozen=True, tag="result"):
    number: int
    winner: int | None
    reason: str
    match: int | None


class Killed(Struct, frozen=True, tag="killed"):
    """The contest stopped because this bot was killed. If that happens again, the bot forfeits."""

    name: str


class FaultOfGame(Struct, frozen=True, tag="game_failed"):
    """The contest stopped at a fault in the game, so it may go on with a mended --rules file."""


class BaselineSet(Struct, frozen=True, tag="baseline"):
    name: str
    digest: str


class Met(Struct, frozen=True, tag="met"):
    """A game against a baseline. The submission has seat 0 in those with odd numbers."""

    meeting: Meeting
    number: int
    winner: int | None
    reason: str


class UsedHouseCode(Struct, frozen=True, tag="house_code"):
    name: str
    way: str


class Late(Struct, frozen=True, tag="late"):
    """The teacher's word, which goes before a course site's."""

    name: str
    ms: int


class Amended(Struct, frozen=True, kw_only=True, tag="amended"):
    """An appeal or late work. It is one line, so that a kill leaves all of it or none."""

    time: str
    note: str
    replaced: dict[str, str]
    added: dict[str, str]
    baselines: dict[str, str]
    """These three have new digests, by name."""
    rerun: list[tuple[str, str]]
    reopened: list[int]
    """The fixtures whose results are undone."""
    unmet: list[Meeting]
    """The meetings whose results are undone."""
    fixtures: list[Row]


Line = (
    Trial | Scheduled | Decided | Killed | FaultOfGame
    | BaselineSet | Met | UsedHouseCode | Late | Amended
)  # fmt: skip


class Result(NamedTuple):
    winner: int | None
    reason: str


@frozen
class Amendment:
    """A change, with what it undid."""

    line: Amended
    fixtures: dict[int, Fixture]
    meetings: dict[Meeting, dict[int, Result]]


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        value = " ".join(f"{name}={each}" for name, each in value.items())
    return "not given" if value in (None, "") else str(value)


def row_of(fixture: Fixture) -> Row:
    return fixture.number, fixture.round, fixture.pairing, *fixture.seats
