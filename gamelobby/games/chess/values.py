"""What each piece is worth on each square, in hundredths of a pawn."""

from random import Random

import chess

MATERIAL = (0, 100, 320, 330, 500, 950, 0)
"""By python-chess's number for a piece."""
_ALL_OFFICERS = 2 * (2 * (320 + 330 + 500) + 950)
_PAWN_BY_RANK = (0, 0, 3, 10, 22, 45, 85, 0)
_CENTRE_PAWN_BY_RANK = (0, -12, 4, 24, 24, 20, 10, 0)
_KING_BY_FILE = (20, 35, 25, -5, 0, -5, 40, 20)

Tables = list[list[list[int]]]
"""By colour, piece and square."""


def tables_for(board: chess.Board, noise: int, rng: Random) -> Tables:
    """They are made for one search, so they can depend on its pawns and on how much is left.

    `noise` gives the bot a taste of its own for each move.
    """
    opening = min(
        1.0, (officers(board, chess.WHITE) + officers(board, chess.BLACK)) / _ALL_OFFICERS
    )
    return [
        [[]]
        + [
            [
                MATERIAL[piece]
                + int(_placement(board, colour, piece, square, opening) + noise * rng.random())
                for square in chess.SQUARES
            ]
            for piece in chess.PIECE_TYPES
        ]
        for colour in (chess.BLACK, chess.WHITE)
    ]


def officers(board: chess.Board, colour: chess.Color) -> int:
    """The worth of a side's pieces, without its pawns."""
    pieces = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
    return sum(MATERIAL[piece] * board.pieces_mask(piece, colour).bit_count() for piece in pieces)


def cornering(board: chess.Board, hunter: chess.Color) -> int:
    """How near a side is to mating a king: with it far from the middle, and its own king close."""
    prey = (board.kings & board.occupied_co[not hunter]).bit_length() - 1
    king = (board.kings & board.occupied_co[hunter]).bit_length() - 1
    apart = abs((prey & 7) - (king & 7)) + abs((prey >> 3) - (king >> 3))
    return -25 * _CENTRALITY[prey] - 10 * apart


_CENTRALITY = [min(s & 7, 7 - (s & 7)) + min(s >> 3, 7 - (s >> 3)) for s in chess.SQUARES]
"""From 0 in a corner to 6 in the middle."""


def _placement(
    board: chess.Board, colour: chess.Color, piece: int, square: int, opening: float
) -> float:
    """`opening` falls from 1 to 0 as the pieces leave the board."""
    file, centrality = square & 7, _CENTRALITY[square]
    rank = square >> 3 if colour == chess.WHITE else 7 - (square >> 3)
    match piece:
        case chess.PAWN:
            in_the_centre = (0, 0, 0.3, 1, 1, 0, 0, 0)[file] * _CENTRE_PAWN_BY_RANK[rank]
            is_a_shield = file not in (2, 3, 4) and rank == 1
            advance = _PAWN_BY_RANK[rank] * (1.6 - 1.3 * opening)
            return advance + opening * (in_the_centre + 10 * is_a_shield)
        case chess.KNIGHT:
            return 9 * centrality - 25 - 10 * (rank == 0)
        case chess.BISHOP:
            return 4 * centrality - 5 - 18 * (rank == 0)
        case chess.ROOK:
            is_open = not board.pieces_mask(chess.PAWN, colour) & chess.BB_FILES[file]
            return 18 * is_open + 18 * (rank == 6) + 6 * (file in (3, 4))
        case chess.QUEEN:
            return 3 * centrality * (1 - opening) - 10 * (opening > 0.9 and rank > 1)
    ending = min(1.0, 1.6 * (1 - opening))
    return (1 - ending) * (_KING_BY_FILE[file] - 30 * rank) + ending * 8 * centrality
