"""A played match as examples to learn from."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from attrs import frozen
from msgspec import convert
from msgspec.json import decode
from msgspec.structs import asdict

from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.common.text import quoted
from gamelobby.match.exports import Export
from gamelobby.match.faults import RulesBroken
from gamelobby.match.positions import view_of
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.replay import retrace
from gamelobby.rules import Game
from gamelobby.rules.hosting import standing

from ._codec import Observation, codec_for
from ._episode import reward_of


@frozen(eq=False)
class Decision:
    """What a seat was shown, the action that it took, and its reward at the end of the match."""

    seat: int
    observation: Observation
    action: int
    reward: float


def decisions(record: Mapping[str, Any], game: Game[Any] | None = None) -> list[Decision]:
    """The moves of a record that its players chose, without those taken back or made for them.

    `game` is for one that is not installed. Raises LoadError, and ValueError for a bad record.
    """
    export = convert(record, Export)
    game = game or _installed(export.game)
    if (game.name, game.version) != (export.game, export.version):
        raise LoadError(
            f"The record is of version {export.version} of {export.game}, "
            f"not version {game.version} of {game.name}."
        )
    try:
        return list(_replayed(export, game))
    except RulesBroken as error:
        raise ValueError(f"Match {export.match} cannot be replayed: {error}.") from error


def _replayed(export: Export, game: Game[Any]) -> Iterator[Decision]:
    codec = codec_for(game, export.options)
    match = MatchRecord(
        export.match,
        export.match,
        export.game,
        export.version,
        export.options,
        export.seed,
        (1, 2),
        export.players,
        export.started_ms,
        salts=export.salts,
    )
    log = standing(PlyRecord(export.match, **asdict(move)) for move in export.moves)
    positions = retrace(game, match, log)
    _, before = next(positions)
    pending = log[::-1]
    for plies, position in positions:
        while pending and pending[-1].ply < plies:
            ply = pending.pop()
            view = decode(view_of(game, before, ply.seat))
            moves = codec.moves(view, ply.seat, before.legal[ply.seat])
            action = next((action for action, move in moves.items() if move == ply.move), None)
            if action is not None and not ply.late:
                observation = codec.observation(view, ply.seat, moves)
                yield Decision(ply.seat, observation, action, reward_of(export.result, ply.seat))
        before = position


@cache
def _installed(name: str) -> Game[Any]:
    """A record names no file: its game is a stranger's text, and must not be run as one."""
    if game := discover().games.get(name):
        return game
    raise LoadError(f"{quoted(name)} is not installed. Give decisions the game too.")
