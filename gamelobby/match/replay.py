"""The one replay: from a stored log back to its positions, each held against what was shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from gamelobby.common.steps import Steps
from gamelobby.rules import Game, Outcome
from gamelobby.rules.hosting import standing

from . import seeds
from .faults import Mismatch, RulesChanged, RulesMissing
from .positions import Position, digest, step, survey
from .records import MatchRecord, PlyRecord
from .terms import own_options


def retrace(
    game: Game[Any] | None, record: MatchRecord, log: Sequence[PlyRecord]
) -> Iterator[tuple[int, Position]]:
    """Each position, with the number of plies before it. Two moves made at once give one.

    Raises RulesMissing, RulesChanged, or whatever the rules raise.
    """
    if game is None or game.version != record.version:
        raise RulesMissing(record.game, record.version)

    def changed(mismatch: Mismatch, ply: int) -> RulesChanged:
        return RulesChanged(record.game, record.version, mismatch, ply)

    key = seeds.dice_key(record.seed, record.salts) if game.has_dice else None
    position = survey(game, game.start(own_options(game, record.options), seeds.dice(key, "start")))
    yield 0, position
    returned_to = {entry.undoes[0]: position for entry in log if entry.undoes}
    state, owed = position.state, position.choices
    for entry in log:
        if entry.ply in returned_to:
            returned_to[entry.ply] = position
        if position.outcome:
            raise changed(Mismatch.OVER, entry.ply)
        if entry.undoes:
            position = returned_to[entry.undoes[0]]
        else:
            if mismatch := _why_not_due(entry, position, owed):
                raise changed(mismatch, entry.ply)
            del owed[entry.seat]
            bare = PlyRecord(entry.match, entry.ply, entry.seat, entry.move)
            state, again = step(game, state, bare, seeds.dice(key, entry.ply))
            if again.public != entry.public:
                raise changed(Mismatch.SPELLING, entry.ply)
            if _facts_noticed(again) != _facts_noticed(entry):
                raise changed(Mismatch.NOTICES, entry.ply)
            if owed:
                continue
            position = survey(game, state)
            if entry.shown is not None and entry.shown != digest(game, position):
                raise changed(Mismatch.SHOWN, entry.ply)
        state, owed = position.state, position.choices
        yield entry.ply + 1, position
    if len(owed) < len(position.to_move):
        raise changed(Mismatch.HALF, log[-1].ply + 1)
    if not _fits_result(position.outcome, record):
        raise changed(Mismatch.RESULT, len(log))


def last_position(
    game: Game[Any] | None, record: MatchRecord, log: Sequence[PlyRecord]
) -> Steps[tuple[Position, bool]]:
    """Where a log leads, and whether both seats were ever to move at once."""
    was_at_once = False
    for _, position in retrace(game, record, standing(log)):
        was_at_once |= len(position.to_move) == 2
        yield
    position.views = None
    return position, was_at_once


def _why_not_due(
    entry: PlyRecord, position: Position, owed: dict[int, tuple[str, ...]]
) -> Mismatch | None:
    """Of two moves made at once, seat 0's is first in the log."""
    if entry.seat != min(owed):
        return Mismatch.TURN
    if entry.move not in owed[entry.seat]:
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
