"""A match in the terminal, with one person in both seats."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from gamelobby.common.files import read_line
from gamelobby.common.text import quoted, some_of
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.spelling import as_the_game_gets_it, fold_move
from gamelobby.rules import Game, Level
from gamelobby.rules.hosting import text_board

_HELP = """\
Type a move, or one of these. Where one is also a move, the move wins.
  legal   list the moves        undo    take back the latest move
  random  make any move         bot     let the house bot move
  view    this seat's JSON      other   the other seat's board
  watch   a watcher's board     quit    leave
  switch  take the other seat, where each moves at its own pace"""


class Hotseat:
    """A game's exceptions are let through, for their tracebacks."""

    def __init__(
        self, game: Game[Any], options: Mapping[str, object], seed: str, bot: Level | None
    ) -> None:
        self._game, self._bot, self._rng = game, bot, Random(seed)
        self._begin = partial(Playthrough, game, options, seed)
        self.moves: list[str] = []
        self._typed: list[int] = []
        """Where `undo` goes back to."""
        self._own_pace_seat = 1 if bot else 0

    def run(self, first_moves: Sequence[str]) -> None:
        self._match = self._begin()
        for move in first_moves:
            seat, text = self._match.unscripted(move)
            if seat is None or not (legal := self._match.canonical(seat, text)):
                print(
                    f"{quoted(move)}, move {len(self.moves) + 1}, is not legal, so it stops there."
                )
                break
            self._typed.append(len(self.moves))
            self._play(legal, seat)
        while self._match.outcome is None:
            if self._bot and self._seat == 1:
                self._play(self._house_move(), 1)
            elif not self._take_turn():
                return
        self._show_end()

    @property
    def _seat(self) -> int:
        return self._own_pace_seat if self._match.is_at_own_pace else self._match.to_move[0]

    def _take_turn(self) -> bool:
        """False if the person has left."""
        seat, game = self._seat, self._game
        view = self._match.view(seat)
        self._show(seat)
        hint = game.hint(view, seat) or f"one of: {some_of(self._match.legal(seat), 60)}"
        print(f"Type {hint}.")
        lookups: dict[str, Callable[[], object]] = {
            "help": lambda: print(_HELP),
            "legal": lambda: print(", ".join(self._match.legal(seat))),
            "view": lambda: print(json.dumps(view, ensure_ascii=False)),
            "other": lambda: self._show(1 - seat),
            "watch": lambda: self._show(None),
            "": lambda: None,
        }
        choosers = {
            "random": lambda: self._rng.choice(self._match.legal(seat)),
            "bot": self._house_move,
        }
        while True:
            try:
                typed = _typed_line(f"{self._name(seat)}> ")
            except EOFError:
                print()
                return False
            text, legal = fold_move(typed), self._match.canonical(seat, typed)
            if legal or text in choosers:
                self._typed.append(len(self.moves))
                self._play(legal or choosers[text](), seat)
                return True
            if text in lookups:
                lookups[text]()
            elif text == "quit":
                return False
            elif text == "undo":
                self._undo()
                return True
            elif text == "switch" and self._match.is_at_own_pace:
                self._own_pace_seat = 1 - seat
                return True
            else:
                why = game.explain(view, seat, as_the_game_gets_it(game, typed))
                print(why.message if why else f"{quoted(text)} is not a legal move.", "Try: help")

    def _house_move(self) -> str:
        return self._game.house_move(self._match.seen(self._seat), self._bot or "medium", self._rng)

    def _play(self, move: str, seat: int) -> None:
        self.moves.append(self._match.scripted(seat, move))
        for ply in self._match.play(move, seat):
            entry = ply.shown_to(0) if self._bot else ply
            shown = f" (others see: {ply.public})" if ply.public and not self._bot else ""
            print(f"{self._name(ply.seat)} played {entry.move}{shown}.")
            for notice in entry.notices:
                print(f"{_audience(notice.to)}{notice.text or f'{notice.kind}: {notice.data}'}")

    def _undo(self) -> None:
        del self.moves[self._typed.pop() if self._typed else len(self.moves) :]
        self._match = self._begin()
        for move in self.moves:
            self._match.play(move)

    def _show(self, viewer: int | None) -> None:
        print(f"\n{text_board(self._game, self._match.view(viewer), viewer)}\n")

    def _show_end(self) -> None:
        outcome = self._match.outcome
        assert outcome is not None
        self._show(0 if self._bot else None)
        verdict = "It is a draw" if outcome.winner is None else f"{self._name(outcome.winner)} wins"
        scores = " Scores: {:g} and {:g}.".format(*outcome.scores) if outcome.scores else ""
        print(f"{verdict}{': ' if outcome.detail else ''}{outcome.detail}.{scores}")

    def _name(self, seat: int) -> str:
        side = self._game.side(self._match.view(None), seat)
        return f"Seat {seat} ({side})" if side else f"Seat {seat}"


def _typed_line(prompt: str) -> str:
    """Raises EOFError or Unreadable. A terminal gets editing keys, and a pipe gets a limit."""
    if sys.stdin and sys.stdin.isatty():
        return input(prompt)
    print(prompt, end="", flush=True)
    if not (line := read_line()):
        raise EOFError
    return line.rstrip("\r\n")


def _audience(to: Sequence[int | None]) -> str:
    if {0, 1, None} <= set(to):
        return ""
    return f"[to {' and '.join('watchers' if n is None else f'seat {n}' for n in to)}] "
