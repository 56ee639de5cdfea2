"""The one replay: from a stored log back to its positions, each held against what was shown."""

import hmac
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.rules import Game, Outcome, WideMoves
from gamelobby.rules.hosting import RandomStart, text_board

from . import pictures, seeds
from .faults import Mismatch, RulesChanged, RulesMissing
from .positions import Pace, Position, digest, is_legal, step, survey, view_of
from .records import MatchRecord, PlyRecord
from .terms import own_options


def first_position(game: Game[Any] | None, record: MatchRecord) -> Position:
    """Raises RulesMissing, or whatever the rules raise."""
    if game is None or game.version != record.version:
        raise RulesMissing(record.game, record.version)
    has_dice = game.has_dice or isinstance(game, RandomStart)
    dice = seeds.dice(seeds.dice_key(record.seed, record.salts) if has_dice else None, "start")
    state = game.start(own_options(game, record.options), dice)
    return survey(game, state, chance_for_wide_moves(game, record, 0))


def retrace(
    game: Game[Any] | None, record: MatchRecord, log: Sequence[PlyRecord]
) -> Iterator[tuple[int, Position]]:
    """Each position, with the number of plies before it. Two moves made at once give one.

    Raises RulesMissing, RulesChanged, or whatever the rules raise.
    """
    first = first_position(game, record)
    assert game is not None
    replay = _Replay(game, record, first, {entry.undoes[0] for entry in log if entry.undoes})
    yield 0, replay.position
    for entry in log:
        if replay.position.outcome:
            raise replay.changed(Mismatch.OVER, entry.ply)
        if entry.undoes:
            replay.take_back(entry)
        elif not replay.play(entry):
            continue
        elif entry.shown is not None and entry.shown != digest(game, replay.position):
            raise replay.changed(Mismatch.SHOWN, entry.ply)
        yield entry.ply + 1, replay.position
    if len(replay.owing) < len(replay.position.to_move):
        raise replay.changed(Mismatch.HALF, log[-1].ply + 1)
    if not _fits_result(replay.position.outcome, record):
        raise replay.changed(Mismatch.RESULT, len(log))


def last_position(
    game: Game[Any] | None, record: MatchRecord, log: Sequence[PlyRecord]
) -> Steps[tuple[Position, Pace]]:
    """Where a log leads, and how its seats have moved on the way."""
    pace = Pace.IN_TURN
    for _, position in retrace(game, record, log):
        pace = max(pace, position.pace)
        yield
    position.views = None
    return position, pace


def position_before(
    game: Game[Any], record: MatchRecord, log: Sequence[PlyRecord], ply: int
) -> Steps[Position]:
    for plies, position in retrace(game, record, log):
        if plies > ply:
            break
        before = position
        yield
    return before


def drawn_positions(
    game: Game[Any], record: MatchRecord, log: Sequence[PlyRecord], seat: int | None
) -> Iterator[dict[str, Any]]:
    """Each position, as the page needs it. They end early, with an exception, if the rules fail."""
    draws_itself = pictures.has_own_board(game)
    for plies, position in retrace(game, record, log):
        shown = {"ply": plies, "seat": seat, "view": (view := view_of(game, position, seat))}
        if draws_itself:
            yield shown
        elif picture := pictures.for_the_page(game, decode(view), seat):
            yield shown | {"board": str(text_board(game, decode(view), seat)), "picture": picture}
        else:
            yield shown | {"board": str(game.board(decode(view)))}


def chance_for_wide_moves(game: Game[Any] | None, record: MatchRecord, plies: int) -> str | None:
    """What `survey` needs after so many plies. Nobody can work out the other seat's draw."""
    if not isinstance(game, WideMoves):
        return None
    return hmac.digest(bytes.fromhex(record.seed), b"wide%d" % plies, "sha256").hex()


class _Replay:
    def __init__(
        self, game: Game[Any], record: MatchRecord, first: Position, returned_to: set[int]
    ) -> None:
        self._game, self._record, self._returned_to = game, record, returned_to
        self._key = seeds.dice_key(record.seed, record.salts) if game.has_dice else None
        self.position, self._state = first, first.state
        self.owing = first.to_move
        """The seats whose moves must come before the next position."""
        self._standing: list[PlyRecord] = []
        self._before: dict[int, Position] = {}
        """By ply, for those plies that a take-back returns to."""

    def changed(self, mismatch: Mismatch, ply: int) -> RulesChanged:
        return RulesChanged(self._record.game, self._record.version, mismatch, ply)

    def play(self, entry: PlyRecord) -> bool:
        """Whether that leads to a position, which the first of two moves made at once does not."""
        if entry.ply in self._returned_to:
            self._before[entry.ply] = self.position
        if mismatch := _why_not_due(self._game, entry, self.position, self.owing):
            raise self.changed(mismatch, entry.ply)
        bare = PlyRecord(entry.match, entry.ply, entry.seat, entry.move)
        self._state, again = step(self._game, self._state, bare, seeds.dice(self._key, entry.ply))
        if again.public != entry.public:
            raise self.changed(Mismatch.SPELLING, entry.ply)
        if _facts_noticed(again) != _facts_noticed(entry):
            raise self.changed(Mismatch.NOTICES, entry.ply)
        self._standing.append(entry)
        self.owing = () if self.position.pace is Pace.OWN else self.owing[1:]
        if self.owing:
            return False
        self._survey(self._state, entry.ply + 1)
        return True

    def take_back(self, entry: PlyRecord) -> None:
        """What the other seat has played meanwhile, at its own pace, is played again."""
        first = bisect_left(self._standing, entry.undoes[0], key=attrgetter("ply"))
        later = self._standing[first + len(entry.undoes) :]
        del self._standing[first:]
        self._survey(self._before[entry.undoes[0]].state, entry.ply + 1)
        for each in later:
            if self.position.outcome:
                raise self.changed(Mismatch.OVER, entry.ply)
            self.play(each)

    def _survey(self, state: Any, plies: int) -> None:
        chance = chance_for_wide_moves(self._game, self._record, plies)
        self.position = survey(self._game, state, chance)
        self._state, self.owing = state, self.position.to_move


def _why_not_due(
    game: Game[Any], entry: PlyRecord, position: Position, owing: tuple[int, ...]
) -> Mismatch | None:
    """Of two moves made at once, seat 0's is first in the log."""
    if entry.seat not in (owing if position.pace is Pace.OWN else owing[:1]):
        return Mismatch.TURN
    if entry.move is None or not is_legal(game, position, entry.seat, entry.move):
        return Mismatch.ILLEGAL
    deadline = position.deadlines.get(entry.seat)
    return (
        Mismatch.NOT_LATE if entry.late and not (deadline and deadline.move == entry.move) else None
    )


def _facts_noticed(entry: PlyRecord) -> object:
    """A notice's text is left out, since a game may reword it within one version."""
    return [(notice.kind, notice.data, notice.to) for notice in entry.notices]


def _fits_result(outcome: Outcome | None, record: MatchRecord) -> bool:
    if (result := record.result) is None or result.reason != "rules":
        return True
    stated = result.winner, result.scores
    return outcome is not None and (outcome.winner, outcome.scores) == stated
