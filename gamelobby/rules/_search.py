"""The house bot of a game that brings none: Monte Carlo tree search over sampled states."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import log, sqrt
from random import Random
from typing import Any, Protocol

from attrs import Factory, define

from ._dice import Dice
from ._values import BOTH, EITHER, Level, Outcome, Seen

_BUDGET = {"easy": 200, "medium": 4_000, "hard": 40_000}  # Moves tried, playouts included.
_LONGEST_PLAYOUT = 400

Choices = Callable[[Any, int, Random], Sequence[str]]
"""The moves to choose from, given a state and a seat."""


class _Rules(Protocol):
    """What the search needs of a Game."""

    @property
    def has_secrets(self) -> bool: ...
    def sample(self, seen: Seen, rng: Random) -> Any: ...
    def outcome(self, state: Any) -> Outcome | None: ...
    def to_move(self, state: Any) -> int: ...
    def after(self, state: Any, seat: int, move: str, dice: Dice = ...) -> Any: ...


@define
class _Node:
    """A move, with the points that it earned the seat that made it."""

    visits: int = 0
    points: float = 0.0
    children: dict[tuple[int, str], _Node] = Factory(dict)

    def choose(self, seat: int, legal: Sequence[str], rng: Random) -> str:
        untried = [move for move in legal if (seat, move) not in self.children]
        if untried:
            return rng.choice(untried)
        spread = log(self.visits + 1)

        def promise(move: str) -> float:
            child = self.children[seat, move]
            return child.points / child.visits + sqrt(spread / child.visits)

        return max(legal, key=promise)


def search(game: _Rules, choices: Choices, seen: Seen, level: Level, rng: Random) -> str:
    """The move that did best within the level's budget."""
    if len(seen.legal) == 1:
        return seen.legal[0]
    root, budget = _Node(), _BUDGET[level]
    state = game.sample(seen, rng)
    while budget > 0:
        budget -= _simulate(game, choices, state, seen.seat, root, rng)
        if game.has_secrets:
            state = game.sample(seen, rng)
    tried = {move: node for (seat, move), node in root.children.items() if seat == seen.seat}
    return max(tried, key=lambda move: (tried[move].visits, tried[move].points))


def _simulate(
    game: _Rules, choices: Choices, state: Any, own_seat: int, root: _Node, rng: Random
) -> int:
    """Play one match out, credit the moves that chose its way, and count the moves made."""
    dice = Dice(rng.randbytes(16))
    node: _Node | None = root
    path: list[tuple[int, _Node]] = []
    moves = 0
    while (outcome := game.outcome(state)) is None and moves < _LONGEST_PLAYOUT:
        mover = game.to_move(state)
        chosen = []
        if mover == EITHER:  # The seat that searches goes first, since it must find a move now.
            mover = rng.getrandbits(1) if moves else own_seat
        for seat in (0, 1) if mover == BOTH else (mover,):
            legal = choices(state, seat, rng)
            chosen.append((seat, node.choose(seat, legal, rng) if node else rng.choice(legal)))
        for seat, move in chosen:
            state = game.after(state, seat, move, dice)
            moves += 1
        if node:
            path += [(step[0], node.children.setdefault(step, _Node())) for step in chosen]
            # Past moves made at once, or a move not tried before, the playout is random.
            node = path[-1][1] if mover != BOTH and path[-1][1].visits else None
    winner = outcome.winner if outcome else None
    root.visits += 1
    for seat, visited in path:
        visited.visits += 1
        visited.points += 0.5 if winner is None else winner == seat
    return max(moves, 1)
