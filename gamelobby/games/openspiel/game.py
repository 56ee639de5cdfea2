"""The rule objects: one for games of perfect information, and one for games with secrets."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise, takewhile
from random import Random
from typing import Any, ClassVar

import pyspiel  # type: ignore[import-not-found]
from attrs import evolve

from gamelobby.rules import Dice, Game, Level, Notice, Options, Outcome, Seen, Step

from . import bot
from .boards.board import Board
from .catalog import Secrets
from .clues import CHANCE, HIDDEN, clues_in
from .position import Position
from .sampling import Search

_PUBLIC = pyspiel.IIGObservationType(
    public_info=True, perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
)
NOTHING_SHOWN = "(OpenSpiel shows you nothing here.)"


def text_of(state: Position) -> str:
    """Chess and its kin print as one line of FEN, and keep their boards for debugging."""
    return str(getattr(state.spiel, "debug_string", state.spiel.to_string)())


class SpielGame(Game[Position]):
    """Chance is drawn as soon as it is due, so a state is always a seat's turn or the end."""

    spiel: ClassVar[Any]
    """The `pyspiel.Game`."""
    shown_as: ClassVar[type[Board]]

    def start(self, options: Options, dice: Dice) -> Position:
        return list(self._undealt().onward(dice))[-1]

    def to_move(self, state: Position) -> int:
        return int(state.spiel.current_player())

    def legal(self, state: Position, seat: int) -> Sequence[str]:
        return list(state.moves)

    def outcome(self, state: Position) -> Outcome | None:
        if not state.spiel.is_terminal():
            return None
        first, second = state.spiel.returns()
        if first == second:
            return Outcome(None, scores=(first, second), detail="equal scores")
        return Outcome(int(second > first), scores=(first, second), detail="the higher score")

    def board(self, view: Any) -> str:
        if not view["text"].strip():
            return NOTHING_SHOWN
        board = self.shown(view)
        text = "\n".join(map(str.rstrip, board.text_lines())).strip("\n")
        return f"{board.with_names(text)}\n{board.legend}".rstrip()

    def side(self, view: Any, seat: int) -> str:
        return self.shown(view).side(seat)

    def shown(self, view: Any) -> Board:
        position = cache(lambda: self.after_actions(view["actions"]))
        return self.shown_as(view["text"], view["to_move"], position)

    def after_actions(self, actions: Sequence[int]) -> Position:
        state = self.spiel.new_initial_state()
        for action in actions:
            state.apply_action(action)
        return Position(state)

    def _undealt(self) -> Position:
        return Position(self.spiel.new_initial_state())

    def _mover(self, state: Position) -> int | None:
        return None if state.spiel.is_terminal() else self.to_move(state)


class OpenGame(SpielGame):
    def play(self, state: Position, seat: int, move: str, dice: Dice) -> Step[Position]:
        steps = list(state.after(state.moves[move]).onward(dice))
        events = [a.spiel.action_to_string(b.spiel.history()[-1]) for a, b in pairwise(steps)]
        notices = [Notice("chance", event, text=f"Chance: {event}") for event in events]
        return Step(steps[-1], notices=notices)

    def view(self, state: Position, viewer: int | None) -> dict[str, Any]:
        actions = state.spiel.history()
        return {"text": text_of(state), "to_move": self._mover(state), "actions": actions}

    def sample(self, seen: Seen, rng: Random) -> Position:
        return self.after_actions(seen.view["actions"])

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        return bot.by_tree_search(self.sample(seen, rng), level, rng)


class SecretGame(SpielGame):
    """A seat gets OpenSpiel's text for it after each action, and `sample` has nothing else."""

    has_secrets = True
    secrets: ClassVar[Secrets]

    def __init__(self) -> None:
        kind = self.spiel.get_type()
        self._has_information_state = kind.provides_information_state_string
        # Otherwise each seat can work out the other's score from its own.
        self._has_secret_scores = kind.utility == pyspiel.GameType.Utility.GENERAL_SUM

    def play(self, state: Position, seat: int, move: str, dice: Dice) -> Step[Position]:
        steps = list(state.after(state.moves[move]).onward(dice))
        # A person has the board, and would be shown the data of a notice with no text at all.
        notices = [
            Notice("seen", [self._text(step, viewer) for step in steps], text=" ", to=(viewer,))
            for viewer in (0, 1)
        ]
        is_public = self.secrets.public is not None and re.match(self.secrets.public, move)
        return Step(steps[-1], notices=notices, public=None if is_public else HIDDEN)

    def outcome(self, state: Position) -> Outcome | None:
        outcome = super().outcome(state)
        return evolve(outcome, scores=None) if outcome and self._has_secret_scores else outcome

    def view(self, state: Position, viewer: int | None) -> dict[str, Any]:
        if viewer is None:
            return {"text": self._public_text(state), "to_move": self._mover(state), "deal": []}
        deal = [self._text(step, viewer) for step in self._deal(state)]
        return {"text": self._text(state, viewer), "to_move": self._mover(state), "deal": deal}

    def sample(self, seen: Seen, rng: Random) -> Position:
        def ends_well(state: Position) -> bool:
            if state.spiel.is_chance_node() or self._mover(state) != seen.view["to_move"]:
                return False
            return not seen.legal or tuple(state.moves) == tuple(seen.legal)

        search = Search(self._undealt(), seen.seat, clues_in(seen), self._text, ends_well)
        return search.run(self.secrets.guess, rng)

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        worlds = [self.sample(seen, rng) for _ in range(bot.WORLDS[level])]
        return bot.by_playouts(worlds, level, rng)

    def _deal(self, state: Position) -> list[Position]:
        """The position after each chance event that came before the first move."""
        events = takewhile(lambda each: each.player == CHANCE, state.spiel.full_history())
        actions = (event.action for event in events)
        return list(accumulate(actions, Position.after, initial=self._undealt()))[1:]

    def _text(self, state: Position, seat: int) -> str:
        spiel, texts = state.spiel, []
        if self._has_information_state:
            texts.append(spiel.information_state_string(seat))
        if self.secrets.needs_observation or not texts:
            texts.append(spiel.observation_string(seat))
        if spiel.is_terminal():
            texts.append(f"Your score: {spiel.player_return(seat):g}")
        elif self.secrets.has_retries and state.moves_again:
            texts.append(f"Player {spiel.current_player()} chose a taken cell, and tries again.")
        return "\n".join(texts)

    def _public_text(self, state: Position) -> str:
        if not self.secrets.has_public_observer:
            return ""
        observation = pyspiel._Observation(self.spiel, self.spiel.make_observer(_PUBLIC, {}))
        return str(observation.string_from(state.spiel, 0))
