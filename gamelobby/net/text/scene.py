"""One match as one person sees it: its board, its players, and what to type."""

from collections.abc import Callable
from typing import Any

from attrs import define, field
from msgspec.json import decode

from gamelobby.common import logs
from gamelobby.common.text import harmless, some_of
from gamelobby.events import TurnDue
from gamelobby.match.clocks import control_of, spell_roughly
from gamelobby.match.faults import RULE_FAULTS, RulesStuck
from gamelobby.replies import Looked
from gamelobby.rules import Game
from gamelobby.rules.hosting import text_board

from ..hub import Hub
from .style import paint_symbols


@define
class Scene:
    game: Game[Any] | None
    players: tuple[str, str]
    seat: int | None
    match: int
    hub: Hub
    clock: str = "off"
    _last_board: int | None = field(default=None, init=False)
    """The hash of its text."""

    @property
    def is_slow(self) -> bool:
        return (control := control_of(self.clock)) is not None and control.is_slow

    def name(self, seat: int) -> str:
        return "You" if seat == self.seat else self.players[seat]

    def board(self, view: Any, colour: bool) -> str:
        lines = self._ask(view, lambda game, seen: text_board(game, seen, self.seat)).splitlines()
        drawn = "\n".join(map(harmless, lines)) or "(The board cannot be drawn.)"
        self._last_board = hash(drawn)
        return paint_symbols(drawn, self.game.colours) if colour and self.game else drawn

    def changed_board(self, view: Any, colour: bool) -> str | None:
        """None if it looks as it did when it was last drawn."""
        before, board = self._last_board, self.board(view, colour)
        return None if self._last_board == before else board

    def line_up(self, view: Any) -> str:
        return " against ".join(f"{self.players[seat]}{self._side(view, seat)}" for seat in (0, 1))

    def prompt(self, turn: TurnDue | Looked, prefix: str) -> str:
        seat, view = self.seat, turn.view
        assert seat is not None
        hint = self._ask(view, lambda game, seen: game.hint(seen, seat))
        what = hint or f"one of: {some_of(turn.legal, 60)}"
        more = " Not all moves are listed." * (turn.wide and not hint)
        more += " You can undo." * turn.can_undo
        return harmless(f"Your move{self._side(view, seat)}. Type {prefix}{what}.{more}")

    def clocks(self, clock_ms: tuple[int, int] | None) -> str:
        """A line to follow the board, with its leading line end, or nothing."""
        if clock_ms is None:
            return ""
        return "\nTime: " + ", ".join(map("{} {}".format, self.players, map(spell_time, clock_ms)))

    def _side(self, view: Any, seat: int) -> str:
        side = self._ask(view, lambda game, seen: game.side(seen, seat))
        return f" ({harmless(side)})" if side else ""

    def _ask(self, view: Any, question: Callable[[Game[Any], Any], str]) -> str:
        """A fault in drawing costs one picture. The match can still be played without it."""
        seen = None if view is None else decode(view)
        if self.game is None or seen is None:
            return ""
        try:
            answer = question(self.game, seen)
            if not isinstance(answer, str):
                raise TypeError(f"board, side and hint give one string, not {answer!r:.60}")
        except RULE_FAULTS as error:
            logs.failure("{game} could not draw a view", game=self.game.name)
            if isinstance(error, RulesStuck):
                self.game = None
                self.hub.drawing_got_stuck(self.match, error)
            return ""
        return answer


def spell_time(ms: int) -> str:
    if ms < 10_000:
        return f"{ms // 100 / 10} s"
    if ms >= 86_400_000:
        return spell_roughly(ms)
    minutes, seconds = divmod(ms // 1000, 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )
