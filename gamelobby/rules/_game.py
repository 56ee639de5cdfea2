"""The rule object."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic

from ._dice import NO_DICE, Dice
from ._options import Option, Options
from ._search import search
from ._values import Deadline, Level, Outcome, Refusal, Seen, State, Step, standing


class Game(ABC, Generic[State]):
    """The rules of one game. It keeps nothing itself, and never changes a state."""

    name: ClassVar[str]
    """What players type: lower-case letters, digits, `_`, `-` and `:`."""
    version: ClassVar[int] = 1
    """Raise it whenever the same options, seed and moves would lead to another state."""
    summary: ClassVar[str] = ""
    """One line for the list of games."""
    manual: ClassVar[str] = ""
    """The rules, as `help NAME` shows them."""
    options: ClassVar[Sequence[Option]] = ()
    has_secrets: ClassVar[bool] = False
    has_dice: ClassVar[bool] = False
    colours: ClassVar[Mapping[str, str]] = MappingProxyType({})
    """Symbols of the text board, each red, green, yellow, blue, magenta or cyan."""
    browser_files: ClassVar[Traversable | None] = None
    """A folder with a `board.js` that draws the game in a browser."""

    @abstractmethod
    def start(self, options: Options, dice: Dice) -> State:
        """The first state."""

    @abstractmethod
    def to_move(self, state: State) -> int:
        """The seat that moves in an unfinished state: 0, 1, BOTH or EITHER."""

    @abstractmethod
    def legal(self, state: State, seat: int) -> Sequence[str]:
        """The moves of a seat that is to move: at least one, distinct after case folding."""

    @abstractmethod
    def play(self, state: State, seat: int, move: str, dice: Dice) -> State | Step[State]:
        """The state after a move. Only legal moves ever get here."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, or None while play goes on."""

    @abstractmethod
    def view(self, state: State, viewer: int | None) -> Any:
        """What a seat, or a watcher (None), may see, as JSON data."""

    @abstractmethod
    def board(self, view: Any) -> str:
        """A view drawn as text: one string, with a newline between its lines."""

    def check_options(self, options: Options) -> Options:
        """The options in their one canonical form. Raises ValueError if they don't fit together."""
        return options

    def deadline(self, state: State, seat: int) -> Deadline | None:
        """How long the game waits for a seat that is to move, and what it plays for it then."""
        return None

    def side(self, view: Any, seat: int) -> str:
        """How a seat shows on the text board, such as "X"."""
        return ""

    def hint(self, view: Any, seat: int) -> str:
        """What a move looks like, to complete "Type ...". Without it, legal moves are listed."""
        return ""

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        """Why lower-case `text` is refused. It can be anything, and may come out of turn."""
        return None

    def sample(self, seen: Seen, rng: Random) -> State:
        """A state that fits what one seat has seen, with the rest drawn from `rng`.

        This one replays the moves, so a game with secrets or dice needs its own.
        """
        if self.has_secrets or self.has_dice:
            raise NotImplementedError(f"{self.name} has secrets or dice, so it needs a sample().")
        state = self.start(seen.options, NO_DICE)
        for entry in standing(seen.history):
            assert entry.move is not None
            state = self.after(state, entry.seat, entry.move)
        return state

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        """The house bot's move. Budget it in positions, not seconds, so that matches repeat."""
        return search(self, lambda state, seat, _: self.legal(state, seat), seen, level, rng)

    def after(self, state: State, seat: int, move: str, dice: Dice = NO_DICE) -> State:
        """`play` for a search, which wants the next state and not its notices."""
        result = self.play(state, seat, move, dice)
        return result.state if isinstance(result, Step) else result
