"""A match that no server holds, and its turns."""

import time
from typing import Any

from msgspec.json import decode

from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord
from gamelobby.match.terms import own_options
from gamelobby.match.turn import Turn
from gamelobby.rules import Game


def new_match(
    game: Game[Any], number: int, options: dict[str, Any], seed: str, names: tuple[str, str]
) -> Match:
    """One that no server has stored, and that starts now."""
    record = MatchRecord(
        id=number,
        table_id=number,
        game=game.name,
        version=game.version,
        options=options,
        seed=seed,
        players=(1, 2),
        names=names,
        started_ms=round(1000 * time.time()),
    )
    return Match(record, game)


def turn_of(game: Game[Any], match: Match, seat: int) -> Turn:
    ply = match.due_ply(seat)
    assert ply is not None
    return Turn(
        table=match.id,
        match=match.id,
        ply=ply,
        seat=seat,
        players=match.record.names,
        options=own_options(game, match.record.options),
        view=decode(match.view(seat)),
        legal=match.legal(seat),
        history=match.history(seat),
        clock_ms=None,
        find_game=lambda: game,
    )
