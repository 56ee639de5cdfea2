"""A match between two functions, in the process that calls it."""

import os
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted, some_of
from gamelobby.match import exports, seeds
from gamelobby.match.playthrough import checked_options
from gamelobby.match.room import Regulations, Room
from gamelobby.match.turn import Turn
from gamelobby.rules import Game

from .offline import new_match, turn_of

Choose = Callable[[Turn], object]
File = str | os.PathLike[str]


def load_game(name: File, *, rules: Iterable[File] = ()) -> Game[Any]:
    """An installed game, the game in a FILE.py, or one of those in `rules`. Raises LoadError."""
    return find_game(os.fspath(name), [os.fspath(file) for file in rules])


def play(
    game: Game[Any] | File,
    first: Choose,
    second: Choose,
    *,
    options: Mapping[str, object] | None = None,
    seed: int | str | None = None,
    players: tuple[str, str] = ("first", "second"),
) -> dict[str, Any]:
    """Play a match with `first` in seat 0, and return its record. No clock or deadline runs.

    A bad option or an illegal move raises ValueError. Whatever a bot or the rules raise passes on.
    """
    game = game if isinstance(game, Game) else load_game(game)
    try:
        table_options = checked_options(game, options or {})
    except Refused as refusal:
        raise ValueError(refusal.message) from None
    if seed is not None:
        table_options["seed"] = "fixed"
    dice = secrets.token_hex(seeds.SEED_BYTES) if seed is None else seeds.from_text(str(seed))
    match = new_match(game, 1, table_options, dice, players)
    room = Room(match, Regulations())
    update = room.begin()
    while update.verdict is None:
        seat = next(seat for seat in match.to_move if not match.holds(seat))
        turn = turn_of(game, match, seat)
        answer = (first, second)[seat](turn)
        move = None if answer is None else match.canonical(seat, str(answer))
        if move is None:
            raise ValueError(
                f"{players[seat]} chose {quoted(str(answer))} at ply {turn.ply}, "
                f"which is not one of: {some_of(turn.legal)}"
            )
        update = room.move(seat, move) or update
    if match.failure:
        raise match.failure
    match.finish(update.verdict, round(1000 * time.time()))  # A room with no time has no date.
    return exports.export(match)
