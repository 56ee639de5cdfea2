"""Making a record by playing another program's moves through the rules."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from gamelobby.catalog.discovery import LoadError
from gamelobby.catalog.finding import find_game
from gamelobby.common.files import Limit, Text, Unreadable, decoded, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.match.annotations import Annotations
from gamelobby.match.exports import Export, export, sealed
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.room import MAX_PLIES
from gamelobby.match.spelling import as_the_game_gets_it
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.rules import Game

Warn = Callable[[str], object]
Reading = Callable[[], dict[str, Any]]
"""It gives the sealed record of one game in a file, or raises BadRecord."""
ADJUDICATED = "adjudicated"
"""The reason of a result that a file states, and that the rules here do not reach."""
_LONGEST_NAME = 200


class Transcript:
    def __init__(self, game: Game[Any], options: Mapping[str, object]) -> None:
        """Raises BadRecord."""
        try:
            self.replay = Playthrough(game, options)
        except Refused as refusal:
            raise BadRecord(f"it cannot be played here: {refusal.message}") from refusal
        self._times: list[int] = []
        self._comments: list[str] = []

    @property
    def seat(self) -> int | None:
        """The one to move."""
        return next(iter(self.replay.to_move), None)

    @property
    def ending(self) -> Ending | None:
        """That of the rules."""
        if (outcome := self.replay.outcome) is None:
            return None
        return Ending(outcome.winner, "rules", outcome.detail, outcome.scores)

    def play(self, text: str, ms: int = 0, comment: str = "") -> str | None:
        """Why the move cannot be played, to follow its name. None if it is played."""
        replay, seat = self.replay, self.seat
        if seat is None:
            return "comes after the end of the match"
        if len(replay.log) >= MAX_PLIES:
            return f"is past the limit of {MAX_PLIES:,} plies"
        if (move := replay.canonical(seat, text)) is None:
            game = replay.game
            refusal = game.explain(replay.view(seat), seat, as_the_game_gets_it(game, text))
            return f"is not legal. {refusal.message if refusal else ''}".rstrip(". ")
        replay.play(move, seat)
        self._times.append(max(0, ms))
        self._comments.append(comment)
        return None

    def sealed(
        self, names: tuple[str, str], result: Ending, tags: dict[str, str] | None = None
    ) -> dict[str, Any]:
        first, second = (harmless(name)[:_LONGEST_NAME] for name in names)
        record = replace(
            self.replay.match.record,
            id=0,
            names=(first, second),
            ended_ms=sum(self._times),
            result=result,
        )
        document = export(Match(record, None, self.replay.log))
        annotations = Annotations(
            tuple(self._times) if any(self._times) else (),
            tuple(self._comments) if any(self._comments) else (),
            tags or {},
        )
        more = to_builtins(annotations)
        return sealed(
            document | {k: list(v) if isinstance(v, tuple) else v for k, v in more.items()}
        )


def installed(name: str) -> Game[Any]:
    """Raises BadRecord."""
    try:
        return find_game(name)
    except LoadError as error:
        raise BadRecord(f"it cannot be played here: {error}") from error


def content_of(path: Path, limit: Limit) -> bytes:
    try:
        return read_bytes(path, limit)
    except Unreadable as error:
        raise BadRecord(f"it {error}") from error


def text_in(data: bytes, encoding: str | None) -> Text:
    try:
        text = decoded(data, encoding)
    except Unreadable as error:
        raise BadRecord(f"it {error}") from error
    if text is None:
        raise BadRecord("it is neither UTF-8 nor Western European. If it is text, give --encoding")
    return text


def day_of(record: Export) -> datetime | None:
    """An imported record has none."""
    try:
        return datetime.fromtimestamp(record.started_ms / 1000, UTC) if record.started_ms else None
    except (ValueError, OverflowError, OSError):
        return None
