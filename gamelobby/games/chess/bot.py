"""The house bot: alpha-beta on material and placement, deepened until its budget is spent."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random

import chess

from gamelobby.rules import Level

from .position import Position
from .values import MATERIAL, cornering, officers, tables_for

_POSITIONS = {"easy": 400, "medium": 400, "hard": 4_000}
_NOISE = {"easy": 50, "medium": 16, "hard": 8}
_DEEPEST = 30
_MATE = 100_000
"""A mate scores this less the plies to it, so that the quickest scores best."""
_INFINITY = 2 * _MATE

_Key = tuple[int, ...]


class _BudgetSpent(Exception):
    pass


def choose_move(position: Position, level: Level, rng: Random) -> str:
    moves = [position.moves[spelling] for spelling in sorted(position.moves)]
    rng.shuffle(moves)
    search = _Search(position, level, rng)
    if level == "easy" and not search.is_hunting:
        # It looks at one move. A third of the time, it forgets that the opponent can capture.
        search.follows_captures = rng.random() > 1 / 3
        search.rank(moves, 1)
    elif len(moves) > 1:
        search.rank(moves, _DEEPEST)
    return next(spelling for spelling, move in position.moves.items() if move == moves[0])


def _key(board: chess.Board) -> _Key:
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens
    return (*pieces, *board.occupied_co, board.turn)


class _Search:
    """Values are for the side to move. `balance` is what the tables make of the board."""

    def __init__(self, position: Position, level: Level, rng: Random) -> None:
        self._board = board = position.board.copy(stack=False)
        self._tables = tables_for(board, _NOISE[level], rng)
        self._positions_left = _POSITIONS[level]
        self._earlier = {_key(chess.Board(fen)) for fen in position.earlier}
        self._quiet_plies = 2 * position.limits.quiet_moves
        self._best_moves: dict[_Key, chess.Move] = {}
        self._refutations: dict[int, chess.Move] = {}
        """By ply: the quiet move that last cut the search short."""
        self._side = board.turn
        self.is_hunting = not officers(board, not board.turn) and officers(board, board.turn) >= 500
        self.follows_captures = True

    def rank(self, moves: list[chess.Move], deepest: int) -> None:
        """Move the best of `moves` to the front."""
        board = self._board
        balance = sum(
            self._tables[piece.color][piece.piece_type][square]
            * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )
        moves.sort(key=self._gain, reverse=True)
        with suppress(_BudgetSpent):
            for depth in range(1, deepest + 1):
                best = -_INFINITY
                for move in tuple(moves):
                    value = self._try(move, balance + self._gain(move), depth - 1, best, _INFINITY)
                    if value > best:
                        best = value
                        moves.remove(move)
                        moves.insert(0, move)
                if abs(best) > _MATE // 2:
                    return

    def _try(self, move: chess.Move, balance: int, depth: int, low: int, high: int) -> int:
        """The value of a move to its player, whose balance it makes `balance`."""
        self._positions_left -= 1
        if self._positions_left < 0:
            raise _BudgetSpent
        self._board.push(move)
        value = -self._value(-balance, depth, -high, -low)
        self._board.pop()
        return value

    def _value(self, balance: int, depth: int, low: int, high: int) -> int:
        board, ply = self._board, len(self._board.move_stack)
        key, is_check = _key(board), board.is_check()
        is_drawn = key in self._earlier or board.halfmove_clock >= self._quiet_plies
        if is_drawn or (not board.pawns and board.is_insufficient_material()):
            return ply - _MATE if is_check and board.is_checkmate() else 0
        if depth <= 0 and not is_check:
            return self._after_captures(balance, low, high)
        if not is_check and self._is_too_good(balance, depth, high):
            return high
        moves = self._ordered(board.generate_legal_moves(), key, ply)
        if not moves:
            return ply - _MATE if is_check else 0
        if is_check and ply < 6:
            depth += 1
        gives_check = self._test_of_check()
        for number, (gain, move) in enumerate(moves):
            may_be_slow = not is_check and gain < 70 and not gives_check(move)
            if may_be_slow and depth == 1 and balance + gain <= low and not self.is_hunting:
                continue
            after = balance + gain
            is_late = may_be_slow and depth >= 2 and number >= 4 and not self.is_hunting
            if is_late and self._try(move, after, depth - 2, low, low + 1) <= low:
                continue
            if (value := self._try(move, after, depth - 1, low, high)) > low:
                low, self._best_moves[key] = value, move
                if low >= high:
                    if gain < 70:
                        self._refutations[ply] = move
                    break
        return low

    def _is_too_good(self, balance: int, depth: int, high: int) -> bool:
        """Whether the mover could even pass. With only pawns, having to move may be what loses."""
        board = self._board
        has_officers = board.occupied_co[board.turn] & ~board.pawns & ~board.kings
        if balance < high or self.is_hunting or not has_officers or not board.peek():
            return False
        if depth == 1:
            return balance >= high + 120
        return self._try(chess.Move.null(), balance, depth - 3, high - 1, high) >= high

    def _after_captures(self, balance: int, low: int, high: int) -> int:
        board, standing = self._board, balance
        if self.is_hunting:
            if board.is_stalemate():
                return 0
            standing += cornering(board, self._side) * (1 if board.turn == self._side else -1)
        if standing >= high or not self.follows_captures:
            return standing
        low, them = max(low, standing), not board.turn
        captures = [*board.generate_legal_moves(to_mask=board.occupied_co[them])]
        if (
            promoting := board.pieces_mask(chess.PAWN, board.turn)
            & chess.BB_RANKS[1 if them else 6]
        ):
            captures += board.generate_legal_moves(promoting, ~board.occupied & chess.BB_ALL)
        for gain, move in self._ordered(captures, (), -1):
            if standing + gain + 30 <= low or move.promotion not in (None, chess.QUEEN):
                continue
            risked = MATERIAL[board.piece_type_at(move.from_square) or 0]
            if risked > gain + 100 and board.is_attacked_by(them, move.to_square):
                continue
            low = max(low, self._try(move, balance + gain, 0, low, high))
            if low >= high:
                break
        return low

    def _ordered(
        self, moves: Iterable[chess.Move], key: _Key, ply: int
    ) -> list[tuple[int, chess.Move]]:
        """Each move with its gain, the likeliest first."""
        best, refutation = self._best_moves.get(key), self._refutations.get(ply)
        piece_at = self._board.piece_type_at

        def likelihood(gain_and_move: tuple[int, chess.Move]) -> int:
            gain, move = gain_and_move
            if best is not None and move == best:
                return _MATE
            if gain >= 70:
                return gain + 100 - 10 * (piece_at(move.from_square) or 0)
            return 70 if refutation is not None and move == refutation else gain

        return sorted([(self._gain(move), move) for move in moves], key=likelihood, reverse=True)

    def _gain(self, move: chess.Move) -> int:
        """What a move adds to its player's balance."""
        board, origin, target = self._board, move.from_square, move.to_square
        own, others = self._tables[board.turn], self._tables[not board.turn]
        piece = board.piece_type_at(origin) or 0
        if piece == chess.KING and board.is_castling(move):
            return own[piece][origin & 56 | (6 if target > origin else 2)] - own[piece][origin] + 15
        gain = own[move.promotion or piece][target] - own[piece][origin]
        if board.occupied >> target & 1:
            gain += others[board.piece_type_at(target) or 0][target]
        elif target == board.ep_square and piece == chess.PAWN:
            gain += others[piece][target ^ 8]
        return gain

    def _test_of_check(self) -> Callable[[chess.Move], bool]:
        """A quick test of whether a move gives check with the piece that moves."""
        board = self._board
        king = (board.kings & board.occupied_co[not board.turn]).bit_length() - 1
        slants = chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & board.occupied]
        lines = chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & board.occupied]
        lines |= chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & board.occupied]
        pawns, knights = chess.BB_PAWN_ATTACKS[not board.turn][king], chess.BB_KNIGHT_ATTACKS[king]
        squares = (0, pawns, knights, slants, lines, slants | lines, 0)
        return lambda move: bool(
            squares[board.piece_type_at(move.from_square) or 0] >> move.to_square & 1
        )
