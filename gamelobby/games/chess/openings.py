"""Openings of quiet moves, whose merits cancel out. benchmarks/openings measures them."""

from random import Random

import chess

# In centipawns, fitted to Stockfish's verdicts on quiet openings.
_TEMPO = 35
_PAWN_STEPS = ((21, 4, 20, 16, 18, -32, 10, 2), (9, -14, 30, 47, 54, -11, -49, 4))
"""For one square and for two, by file."""
_TOWARDS_THE_CENTRE = {chess.KNIGHT: 17, chess.BISHOP: -6}
_PIECE_MOVES = {
    chess.KNIGHT: -25,
    chess.BISHOP: 17,
    chess.ROOK: -42,
    chess.QUEEN: -13,
    chess.KING: -58,
}
_LEVEL, _MOST_ON_THE_WAY = 15, 60
_MATERIAL = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
    chess.KING: 99,
}


def quiet_moves(start: chess.Board, plies: int, rng: Random) -> list[str]:
    """In UCI. There are none if the draw leads to no level position."""
    board = start.copy(stack=False)
    lead = 0
    """White's, but for the tempo."""
    for left in reversed(range(plies)):
        sign = 1 if board.turn == chess.WHITE else -1
        moves = list(board.legal_moves)
        for move in rng.sample(moves, len(moves)):
            after = lead + sign * _merit(board, move)
            is_level = abs(after - sign * _TEMPO) <= (_MOST_ON_THE_WAY if left else _LEVEL)
            if is_level and _is_quiet(board, move):
                break
        else:
            return []
        board.push(move)
        lead = after
    return [move.uci() for move in board.move_stack]


def _merit(board: chess.Board, move: chess.Move) -> int:
    piece, origin, target = board.piece_type_at(move.from_square), move.from_square, move.to_square
    assert piece is not None
    if piece == chess.PAWN:
        return _PAWN_STEPS[chess.square_distance(origin, target) - 1][chess.square_file(target)]
    nearer = _off_centre(origin) - _off_centre(target)
    return _PIECE_MOVES[piece] + nearer * _TOWARDS_THE_CENTRE.get(piece, 0)


def _off_centre(square: chess.Square) -> int:
    return (abs(2 * chess.square_file(square) - 7) + abs(2 * chess.square_rank(square) - 7)) // 2


def _is_quiet(board: chess.Board, move: chess.Move) -> bool:
    """Whether it neither takes nor checks, and leaves nothing to be won by a capture."""
    if board.is_capture(move):
        return False
    board.push(move)
    captures = board.generate_legal_captures()
    is_quiet = not board.is_check() and not any(_wins_material(board, each) for each in captures)
    board.pop()
    return is_quiet


def _wins_material(board: chess.Board, capture: chess.Move) -> bool:
    taker, taken = (
        _MATERIAL[board.piece_type_at(square) or chess.PAWN]
        for square in (capture.from_square, capture.to_square)
    )
    return taken > taker or not board.is_attacked_by(not board.turn, capture.to_square)
