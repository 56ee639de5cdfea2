"""A table: two seats, its watchers, and its latest match."""

from collections.abc import Collection
from math import inf
from typing import Self

from attrs import Factory, define, field

from gamelobby.common.timers import Timer
from gamelobby.match import seeds
from gamelobby.match.records import MatchRecord
from gamelobby.match.room import HERE, Attendance
from gamelobby.match.terms import Menu, Terms

from ..journal import HOUSE, TableRecord


@define(eq=False)
class Occupant:
    """A player in a seat. It moves with them when the seats are swapped."""

    player: int
    ready: bool = False
    salt: str = ""
    """What they added to the next match's seed, with `ready`."""
    absence: Timer | None = None
    """The timer that runs while the player is disconnected."""
    knows_result: bool = False
    """Whether they have shown, by `ready`, that the latest match's `over` reached them."""
    overdue: bool = False
    excused: bool = False
    """Away since a restart, and still within its grace, so their clock does not run."""
    is_leaving: bool = False
    """The player has given up the seat, but the match's verdict is yet to come."""
    is_on_holiday: bool = False

    @property
    def attendance(self) -> Attendance:
        if self.absence is None and not self.is_on_holiday:
            return HERE
        is_away, is_excused = self.absence is not None, self.excused or self.is_on_holiday
        return Attendance(is_away, is_excused, self.overdue, self.is_on_holiday)


Seats = tuple[Occupant | None, Occupant | None]


@define(eq=False)
class TableMatch:
    """What the lobby knows of a table's latest match. The rest is in its room."""

    record: MatchRecord
    has_dice: bool
    ended_at: float = -inf
    """In play time, if it ended since the last restart."""
    told_in: int = -1
    """The number of the outbox that holds its `over`."""
    ratings: tuple[tuple[int, int], tuple[int, int]] | None = None
    """By seat, before and after, if it was rated since the last restart."""

    witnesses: Collection[int] = ()
    """Who was invited to the table when the match ended, if that was since the last restart."""

    @classmethod
    def of(cls, record: MatchRecord, menu: Menu) -> Self:
        game = menu.rules_of(record.game, record.version)
        return cls(record, game is not None and game.has_dice)

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def live(self) -> bool:
        return self.record.result is None


@define(eq=False)
class Table:
    id: int
    terms: Terms
    quick: bool
    """Made by `play` or a challenge, so its seats are freed at its players' next seating."""
    seats: Seats = field(default=(None, None), init=False)
    people: tuple[int, ...] = field(default=(), init=False)
    """The players who are seated, without a house bot."""
    watchers: dict[int, None] = Factory(dict)
    invited: set[int] = Factory(set)
    match: TableMatch | None = field(default=None, init=False)
    live_match: TableMatch | None = field(default=None, init=False)
    """The latest match, until it ends."""
    seed: str | None = None
    """The seed of the next match, if that is chosen beforehand."""
    tournament: int | None = None
    key: str | None = None
    """The key that `link` made, which lets its holder into a private table."""
    is_news: bool = False
    """The table has opened, and no follower has been told or has seen it listed."""

    @property
    def is_serious(self) -> bool:
        """Whether staying away loses a match, and its moves cannot be taken back."""
        return self.terms.rated or self.tournament is not None

    @property
    def is_slow(self) -> bool:
        """Whether a slow match is live here, which goes on with nobody connected."""
        return self.live_match is not None and self.terms.is_slow

    @property
    def commitment(self) -> str | None:
        return self.seed and seeds.commitment(self.seed)

    @property
    def audience(self) -> tuple[int, ...]:
        return (*self.people, *self.watchers) if self.watchers else self.people

    @property
    def attendance(self) -> list[Attendance]:
        """By seat, for the room of a live match."""
        return [self.occupant(0).attendance, self.occupant(1).attendance] if self.live_match else []

    def set_seat(self, seat: int, occupant: Occupant | None) -> None:
        self.seats = (self.seats[0], occupant) if seat else (occupant, self.seats[1])
        self.people = tuple(held.player for held in self.seats if held and held.player != HOUSE)

    def swap_seats(self) -> None:
        self.seats, self.people = self.seats[::-1], self.people[::-1]

    def seat_held_by(self, player: int) -> int:
        seat = self.seat_of(player)
        assert seat is not None
        return seat

    def seat_of(self, player: int | None) -> int | None:
        first, second = self.seats
        if first and first.player == player:
            return 0
        return 1 if second and second.player == player else None

    def occupant(self, seat: int) -> Occupant:
        held = self.seats[seat]
        assert held is not None
        return held

    def is_visible_to(self, player: int) -> bool:
        return not self.terms.private or player in self.invited

    def shows_its_match_to(self, player: int) -> bool:
        """A private match stays hidden from someone who is invited only after it has ended."""
        if (match := self.match) is None or not self.is_visible_to(player):
            return False
        was_there = player in match.record.players or player in match.witnesses
        return not self.terms.private or match.live or was_there

    def record(self) -> TableRecord:
        first, second = self.seats
        return TableRecord(
            self.id,
            self.terms.game,
            self.terms.options,
            self.quick,
            (first.player if first else None, second.player if second else None),
            tuple(self.invited),
            self.match.record.id if self.match else None,
            self.seed,
            self.tournament,
            self.key,
        )
