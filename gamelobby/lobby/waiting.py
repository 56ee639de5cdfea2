"""The records of what waits for someone who is away. Players are named by id, never by name."""

from typing import Any

from gamelobby.match.records import Gone, Record


class ClubTime(Record):
    """The play time that the lobby has had in all of its runs, on which slow clocks run."""

    id: int
    ms: int


class SlowRecord(Record, gc=False):
    """All that memory holds of a slow match while it sleeps. It has its match's id."""

    id: int
    table_id: int
    seat0: int
    seat1: int
    ply: int
    due0: int | None
    due1: int | None
    """When each seat that owes a move runs out of time, by its player's own time."""
    warn_ms: int
    """How long before that the player is warned, or 0 if that has been done."""
    asleep: bool

    @property
    def players(self) -> tuple[int, int]:
        return self.seat0, self.seat1

    @property
    def dues(self) -> tuple[int | None, int | None]:
        return self.due0, self.due1


class SlowGone(Gone):
    pass


class ProposalRecord(Record):
    """A challenge to one player or, with no target, an open offer of a slow match."""

    id: int
    player: int
    target: int | None
    game: str
    options: dict[str, Any]
    seed: str | None = None


class ProposalGone(Gone):
    pass


class LetterRecord(Record):
    """A message, or an invitation to a table, for an account that was away."""

    id: int
    player: int
    sender: int
    sent_ms: int
    text: str
    table_id: int | None = None


class LetterGone(Gone):
    pass


class NotificationRecord(Record):
    """Something to tell a player outside the lobby."""

    id: int
    player: int
    kind: str
    sender: int | None
    about: int | None
    """The id of the match or of the tournament."""


class NotificationGone(Gone):
    pass


class ReportRecord(Record):
    id: int
    player: int
    accused: int
    guest_name: str
    """The name of an accused who has no account."""
    made_ms: int
    text: str
    chat: tuple[str, ...]


class ReportGone(Gone):
    pass


class PromotionRecord(Record):
    """A request from the server's own machine, to make an operator."""

    id: int
    name: str
    password_hash: str | None


class PromotionGone(Gone):
    pass
