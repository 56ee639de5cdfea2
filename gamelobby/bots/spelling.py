"""Judging a bot's answer where there is a turn, and no match to ask."""

from gamelobby.match.spelling import fold_move
from gamelobby.match.turn import Turn
from gamelobby.rules import ReadsMoves, WideMoves


def for_server(turn: Turn, text: str) -> str | None:
    """What to send for this answer. None if the server is sure to refuse it."""
    if text in turn.legal or _takes_unlisted_moves(turn):
        return text
    folded = fold_move(text)
    return next((move for move in turn.legal if fold_move(move) == folded), None)


def _takes_unlisted_moves(turn: Turn) -> bool:
    try:
        return isinstance(turn.game, ReadsMoves | WideMoves)
    except Exception:  # A remote server's game need not be installed here, and may be either.
        return True
