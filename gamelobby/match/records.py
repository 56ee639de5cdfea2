"""What is stored of a match. Each record is a whole row, so writing one twice does no harm."""

from typing import Any

from attrs import frozen
from msgspec import Struct

from gamelobby.replies import Ending
from gamelobby.rules import Entry, Notice

from .seeds import NO_SALTS


class Record(Struct, array_like=True):
    pass


class Gone(Record):
    """The deletion of a row. Each kind of row has a subclass."""

    id: int


class MatchRecord(Record):
    id: int
    table_id: int
    game: str
    version: int
    options: dict[str, Any]
    seed: str
    players: tuple[int, int]
    names: tuple[str, str]
    started_ms: int
    ended_ms: int | None = None
    result: Ending | None = None
    salts: tuple[str, str] = NO_SALTS

    # A store searches by these four.

    @property
    def seat0(self) -> int:
        return self.players[0]

    @property
    def seat1(self) -> int:
        return self.players[1]

    @property
    def is_private(self) -> bool:
        return bool(self.options.get("private"))

    @property
    def is_rated(self) -> bool:
        return bool(self.options.get("rated"))

    def seat_of(self, player: int) -> int | None:
        return self.players.index(player) if player in self.players else None


class PlyRecord(Record, omit_defaults=True, gc=False):
    match: int
    ply: int
    seat: int
    move: str | None
    public: str | None = None
    """How others see the move, if that differs."""
    notices: tuple[Notice, ...] = ()
    undoes: tuple[int, ...] = ()
    held: bool = False
    """A held move joins the log when the other seat's move comes, or at an exact deadline."""
    clock_ms: tuple[int, int] | None = None
    """Each seat's time after the ply."""
    late: bool = False
    """The seat sent no move in time, so this one is its deadline's."""
    shown: int | None = None
    """The digest of the position after it, by which a replay finds that the rules have changed."""

    def spelling_for(self, viewer: int | None) -> str | None:
        return self.move if self.public is None or viewer == self.seat else self.public

    def shown_to(self, viewer: int | None) -> Entry:
        if not self.notices:
            return Entry(self.ply, self.seat, self.spelling_for(viewer), self.undoes)
        notices = tuple(
            Notice(notice.kind, notice.data, text=notice.text)
            for notice in self.notices
            if viewer in notice.to
        )
        return Entry(self.ply, self.seat, self.spelling_for(viewer), self.undoes, notices)


class MatchGone(Gone):
    """Its plies go with it."""


class OffersRecord(Record):
    """The offers in a live match, which has the same id. They lapse with the next ply."""

    id: int
    ply: int
    offers: tuple[tuple[str, int, bool], ...]
    """Each one's kind, its seat, and whether it stands or was declined."""


class OffersGone(Gone):
    pass


@frozen
class StoredMatch:
    record: MatchRecord
    plies: list[PlyRecord]
    offers: OffersRecord | None = None
