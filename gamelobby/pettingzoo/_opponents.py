"""The bot in the other seat: a function or a house bot in this process, or any other in its own."""

import os
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random

from gamelobby.arena.offline import turn_of
from gamelobby.bots.failures import BotFailed, Resigned
from gamelobby.bots.output import as_text, indented
from gamelobby.common.text import quoted, some_of
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.match.match import Match
from gamelobby.match.terms import own_options
from gamelobby.match.turn import Turn
from gamelobby.rules import Level
from gamelobby.rules.hosting import LEVELS

from ._setup import File, Setup

Opponent = Callable[[Turn], object] | File
_HOUSE_BOTS = {f"house:{level}": level for level in LEVELS}


class OpponentFailed(RuntimeError):
    """The opponent crashed or chose an illegal move. A reward for that would teach nothing."""


class Rival(ABC):
    name: str

    def begin(self, match: Match, seat: int, seed: int) -> None:  # noqa: B027
        """`seed` is for the bot's own chance."""

    def move(self, match: Match, seat: int) -> str:
        """A legal move, spelled as the game does. Raises OpponentFailed and Resigned."""
        assert match.game is not None
        turn = turn_of(match.game, match, seat)
        answer = self._choose(turn)
        move = None if answer is None else match.canonical(seat, str(answer))
        if move is None:
            raise OpponentFailed(
                f"{self.name} chose {quoted(str(answer))} at ply {turn.ply}, "
                f"which is not one of: {some_of(turn.legal)}"
            )
        return move

    def end(self, match: Match, seat: int) -> None:  # noqa: B027
        """The match has a result."""

    def close(self) -> None:  # noqa: B027
        """It is harmless to say so twice."""

    @abstractmethod
    def _choose(self, turn: Turn) -> object: ...


class _Function(Rival):
    def __init__(self, choose: Callable[[Turn], object]) -> None:
        self.name, self._function = "opponent", choose

    def _choose(self, turn: Turn) -> object:
        return self._function(turn)


class _HouseBot(Rival):
    """A pipe to another process would take longer than an easy bot's move."""

    def __init__(self, level: Level) -> None:
        self.name, self._level, self._rng = f"house-{level}", level, Random()

    def begin(self, match: Match, seat: int, seed: int) -> None:
        self._rng.seed(seed)

    def _choose(self, turn: Turn) -> object:
        return turn.game.house_move(turn, self._level, self._rng)


class _Process(Rival):
    def __init__(self, name: str, setup: Setup) -> None:
        """Raises LoadError and OpponentFailed."""
        from gamelobby.bots.solo import open_bot

        game, self._game = setup.game, setup.game
        with ExitStack() as stack:
            opened = open_bot(name, game.name, rules=setup.rule_files, version=game.version)
            self._bot = stack.enter_context(opened)
            self.name = self._bot.name
            with self._reporting():
                self._bot.start()
            # It also runs if the environment is dropped, or Python ends, without a `close`.
            self._stop = weakref.finalize(self, stack.pop_all().close)

    def begin(self, match: Match, seat: int, seed: int) -> None:
        options = own_options(self._game, match.record.options)
        players = match.record.names
        self._start = MatchStart(match=match.id, seat=seat, players=players, options=options)
        with self._reporting():
            self._bot.begin(match.id, options, seed)

    def end(self, match: Match, seat: int) -> None:
        with self._reporting():
            self._bot.part(self._start, MatchEnd.of(match, seat))

    def close(self) -> None:
        self._stop()

    def _choose(self, turn: Turn) -> object:
        with self._reporting():
            return self._bot.choose(turn)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Resigned:
            raise
        except BotFailed as failure:
            lines = [f"{self.name} failed: {failure.message}", *indented(failure.detail)]
            raise OpponentFailed(as_text(lines)) from None
        finally:
            self._bot.take_output()


def rival_for(opponent: Opponent, setup: Setup) -> Rival:
    """Raises LoadError and OpponentFailed."""
    if callable(opponent):
        return _Function(opponent)
    name = os.fspath(opponent)
    return _HouseBot(_HOUSE_BOTS[name]) if name in _HOUSE_BOTS else _Process(name, setup)
