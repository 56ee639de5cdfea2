"""From a view and its legal moves to arrays. Environments, bots and records all come this way."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.text import quoted
from gamelobby.match.turn import Turn
from gamelobby.rules import Encoded, Game, Options

Observation = dict[str, NDArray[Any]]
_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


class Codec:
    """One game's encoding under one set of options. It is given views, and never a state."""

    def __init__(self, game: Game[Any], options: Options) -> None:
        """Raises LoadError."""
        if not isinstance(game, Encoded):
            raise LoadError(
                f"{game.name} does not say how it is encoded. "
                "Make it a subclass of gamelobby.rules.Encoded: see docs/learning.md."
            )
        self.game = game
        self.actions = tuple(game.actions(options))
        self._shape = tuple(game.shape(options) or ())
        """If the game states none, it is empty until the first view has been encoded."""
        self._size = prod(self._shape) if self._shape else -1
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        if not self.actions or len(self._numbers) < len(self.actions):
            raise LoadError(f"{game.name}: actions must give one or more moves, and none twice.")

    def moves(self, view: Any, seat: int, legal: Sequence[str]) -> dict[int, str]:
        """The legal moves, by action."""
        names, numbers = self.game.action_names(view, seat, legal), self._numbers
        try:
            moves = dict(zip(map(numbers.__getitem__, names), legal))  # noqa: B905  Checked below.
        except KeyError as error:
            raise self._fault(f"actions lacks the legal move {quoted(error.args[0])}") from None
        if len(moves) < len(legal):
            raise self._fault("action_names must give each legal move a name of its own")
        return moves

    def observation(self, view: Any, seat: int, legal_actions: Iterable[int]) -> Observation:
        mask = bytearray(len(self.actions))
        for action in legal_actions:
            mask[action] = 1
        return {"observation": self.array(view, seat), "action_mask": np.frombuffer(mask, _BYTE)}

    def array(self, view: Any, seat: int) -> NDArray[np.float32]:
        numbers = self.game.encode(view, seat)
        # What `planes` gives is checked and converted the short way.
        if (
            isinstance(numbers, bytearray)
            and len(numbers) == self._size
            and not numbers.translate(None, b"\0\1")
        ):
            return np.ndarray(self._shape, _BYTE, numbers).astype(_FLOAT)
        array = np.array(bytearray(numbers) if isinstance(numbers, bytes) else numbers, _FLOAT)
        if not (array.size and array.min() >= 0 and array.max() <= 1):
            raise self._fault("encode must give numbers from 0 to 1")
        if not self._shape:
            self._shape, self._size = array.shape, array.size
        if array.size != self._size:
            raise self._fault(f"encode gave {array.size} numbers for the shape {self._shape}")
        return array.reshape(self._shape)

    def number_of(self, action: SupportsIndex) -> int:
        """Raises ValueError for what is no action of this game in any position."""
        try:
            if 0 <= (number := index(action)) < len(self.actions):
                return number
        except TypeError:
            pass
        last = len(self.actions) - 1
        raise ValueError(f"An action is a whole number from 0 to {last}, not {action!r:.60}.")

    def _fault(self, cause: str) -> ValueError:
        return ValueError(f"{self.game.name}: {cause}.")


def observe(turn: Turn) -> Observation:
    """What an environment would show the seat that has this turn."""
    codec = codec_for(turn.game, turn.options)
    return codec.observation(turn.view, turn.seat, codec.moves(turn.view, turn.seat, turn.legal))


def move_for(turn: Turn, action: SupportsIndex) -> str:
    """The move that an action stands for in this turn. Raises ValueError if it is not legal."""
    codec = codec_for(turn.game, turn.options)
    number = codec.number_of(action)
    if (move := codec.moves(turn.view, turn.seat, turn.legal).get(number)) is None:
        raise ValueError(f"Action {number}, {quoted(codec.actions[number])}, is not legal now.")
    return move


def codec_for(game: Game[Any], options: Options) -> Codec:
    """`options` may be a table's, which has the lobby's too."""
    own = tuple((each.name, options.get(each.name, each.default)) for each in game.options)
    return _kept_codec(game, own)


@lru_cache(maxsize=16)
def _kept_codec(game: Game[Any], options: tuple[tuple[str, object], ...]) -> Codec:
    return Codec(game, dict(options))
