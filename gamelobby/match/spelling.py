"""From what a person or a bot has typed to the move as its game spells it."""

from typing import Any

from msgspec.json import decode

from gamelobby.rules import Game, ReadsMoves

from .positions import Position, is_legal, view_of


def fold_move(text: str) -> str:
    """A move without its letter case and extra spaces."""
    return " ".join(text.casefold().split())


def as_the_game_gets_it(game: Game[Any] | None, text: str) -> str:
    """Only a game that reads moves is shown their letter case."""
    return " ".join(text.split()) if isinstance(game, ReadsMoves) else fold_move(text)


def spelling(game: Game[Any], position: Position, seat: int, text: str) -> str | None:
    """The legal move that `text` spells. Raises whatever the rules raise."""
    legal = position.legal[seat]
    if text in legal:
        return text
    text = as_the_game_gets_it(game, text)
    if isinstance(game, ReadsMoves):
        move = (
            text if text in legal else game.read(decode(view_of(game, position, seat)), seat, text)
        )
    else:
        move = next((each for each in legal if fold_move(each) == text), text)
    return move if move and is_legal(game, position, seat, move) else None
