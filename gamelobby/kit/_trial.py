"""One match under watch: the promises of the contract that do not concern secrets."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any

from gamelobby.common.text import harmless
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.positions import digest, step
from gamelobby.match.records import PlyRecord
from gamelobby.match.spelling import as_the_game_gets_it, fold_move
from gamelobby.rules import Game, ReadsMoves, Refusal, Undoable
from gamelobby.rules.hosting import text_board

from ._fault import Fault, blamed
from ._leaks import LeakTest
from ._opt_ins import UndoWatch, try_forfeits, try_reading
from ._shapes import shape

VIEWERS = (0, 1, None)
_WATCHED_PLIES = 300
"""After these, only a step from an examined position is checked for changes and replayed."""
_MOVES_TRIED = 12
_WIDTH = 79
_JUNK = ("x", "0", "-1", "99999999999999999999", "1.5", "a0 b0", "?", "²", "é ß", "{0} %s \\")


@cache
def _what_can_be_typed() -> tuple[Mapping[str, bool], int]:
    """A server's verbs, each with whether it goes before a move; and its longest move.

    The rest of the kit starts without the server.
    """
    from gamelobby.lobby.commands.registry import COMMANDS, VERBS_BEFORE_MOVES
    from gamelobby.lobby.limits import Limits

    return {verb: verb in VERBS_BEFORE_MOVES for verb in COMMANDS}, Limits().max_line_bytes - 100


class Findings:
    """What is worth telling of a game that passes."""

    def __init__(self) -> None:
        self.notes: dict[str, str] = {}
        """By topic, so that each is said once."""
        self.has_redrawn = False


class Trial:
    """Whatever is wrong is raised as a Fault, with `moves` as the way there."""

    def __init__(
        self,
        game: Game[Any],
        options: Mapping[str, object],
        seed: int,
        findings: Findings,
        *,
        is_watched: bool = True,
    ) -> None:
        self.game, self.options, self.seed = game, options, seed
        self.moves: list[str] = []
        """As `Playthrough.scripted` spells them."""
        self.played: list[tuple[int, str]] = []
        self._findings, self._is_watched = findings, is_watched
        self._shape: object = None
        """That of the state, while it is watched for changes."""

    def start(self) -> None:
        with blamed():
            self.match = Playthrough(self.game, self.options, self.seed)
            self._undos = UndoWatch(self.match) if isinstance(self.game, Undoable) else None
            if self._is_watched:
                self._shape = shape(self.match.state)
                if shape(Playthrough(self.game, self.options, self.seed).state) != self._shape:
                    raise _inexact("start gives two different states for one seed")
            self._glance()

    def play(self, seat: int, move: str) -> None:
        self._note(seat, move)
        before = self.match.state
        with blamed():
            seen = self.match.seen(seat) if self._undos else None
            if not (played := self.match.play(move, seat)):
                return
            if self._shape is not None:
                self._check_unchanged(before, "play")
                self._shape = shape(self.match.state)
                self._check_replay(before, played)
            if len(self.moves) > _WATCHED_PLIES:
                self._shape = None
            self._glance()
            if self._undos and seen and len(played) == 1:
                self._undos.after_step(before, seen, played[0])

    def _note(self, seat: int, move: str) -> None:
        self.moves.append(self.match.scripted(seat, move))
        self.played.append((seat, move))

    def examine(self, next_move: str | None) -> None:
        """The slower checks, of a position in which no move is held."""
        rng = Random(f"{self.seed}:{len(self.moves)}")
        self._shape = shape(self.match.state)
        with blamed():
            for viewer in VIEWERS:
                self._draw(viewer)
            if self.match.outcome:
                return
            for seat in (0, 1):
                self._try_other_input(seat, rng)
            try_forfeits(self.match)
        if len(self.match.to_move) == 1 or self.match.is_at_own_pace:
            self._try_moves(self.match.next_seat(rng), rng)
        if self.game.has_secrets or self.game.has_dice:
            with blamed("in sample, which is asked for both seats, or in a state from it, "):
                test = LeakTest(self.match, rng, next_move)
                test.run()
                self._findings.has_redrawn |= test.has_redrawn

    def ask_house(self) -> None:
        seen = self.match.seen(self.match.to_move[0])
        with blamed("in the house bot, "):
            move = self.game.house_move(seen, "easy", Random(self.seed))
            if not isinstance(move, str) or self.match.canonical(seen.seat, move) != move:
                raise Fault("bot", f"the easy house bot chose {move!r}, which is not legal")

    def _glance(self) -> None:
        match = self.match
        views = [match.view(viewer) for viewer in VIEWERS]
        self._check_unchanged(match.state, "view")
        for seat in match.to_move:
            self._check_spellings(match.legal(seat))
        latest = match.log[-1:]
        if not self.game.has_secrets and (
            views != [views[0]] * 3
            or any(ply.shown_to(0) != ply.shown_to(viewer) for ply in latest for viewer in VIEWERS)
        ):
            self._findings.notes["unequal"] = (
                "Viewers are shown different things. If any of them is a secret, set has_secrets."
            )

    def _check_unchanged(self, state: Any, culprit: str) -> None:
        if self._shape is not None and shape(state) != self._shape:
            raise _mutation(culprit)

    def _check_replay(self, state: Any, played: list[PlyRecord]) -> None:
        for ply in played:
            state, again = step(self.game, state, ply, self.match.dice(ply.ply))
            if again != ply:
                raise _inexact("play gives different notices or spellings for the same move")
        fresh = shape(state)
        position = self.match.match.survey(state, len(self.match.log))
        if shape(state) != fresh:
            raise _mutation("to_move, legal or outcome")
        if played[-1].shown is not None:  # The match has asked for these views of its own state.
            digest(self.game, position)
        if shape(state) != fresh:
            raise _mutation("view")
        if fresh != self._shape:
            raise _inexact("play gives two different states for the same move")
        legal = {seat: self.match.legal(seat) for seat in self.match.to_move}
        if (position.choices, position.outcome) != (legal, self.match.outcome):
            raise _inexact("to_move, legal or outcome gives two answers for one state")

    def _check_spellings(self, legal: tuple[str, ...]) -> None:
        typed: dict[str, str] = {}
        verbs, longest_move = _what_can_be_typed()
        for move in legal:
            folded = fold_move(move)
            key = move if isinstance(self.game, ReadsMoves) else folded
            if key in typed:
                advice = ". To let letter case count, subclass ReadsMoves" * (typed[key] != move)
                clash = f"the moves {typed[key]!r} and {move!r} are typed the same{advice}"
                raise Fault("legal", clash)
            typed[key] = move
            is_typeable = folded and move.isprintable() and len(move.encode()) < longest_move
            if not is_typeable or re.search("(^| )(ply|match)=", folded):
                raise Fault("legal", f"the move {move!r:.60} cannot be typed, so it is refused")
            if (verb := folded.partition(" ")[0]) in verbs or verb[0] == "#":
                way = f"people must type: move {move}"
                if verbs.get(verb) is False:
                    way = f"while {move!r} is legal, typing it makes the move instead"
                topic = f"verb {'#' if verb[0] == '#' else verb}"
                self._findings.notes.setdefault(topic, f"{verb!r} begins a command too, so {way}")

    def _draw(self, viewer: int | None) -> None:
        game, view = self.game, self.match.view(viewer)
        self.match.match.picture(viewer)
        texts = {"board": text_board(game, view, viewer)} | {
            f"side {n}": game.side(view, n) for n in (0, 1)
        }
        if viewer in self.match.to_move:
            texts["hint"] = game.hint(view, viewer)
        for name, text in texts.items():
            if not isinstance(text, str) or (name == "board" and not text.strip()):
                raise Fault("board", f"{name.split()[0]} must give one string, not {text!r:.60}")
        lines = texts["board"].splitlines()
        if any(harmless(line) != line for line in lines):
            raise Fault("board", "the board has a tab or an escape, which is shown as a space")
        if (width := max(map(len, lines))) > _WIDTH:
            self._findings.notes["width"] = f"A board is {width} wide, and a terminal may have 80."

    def _try_other_input(self, seat: int, rng: Random) -> None:
        """Junk, old moves, and legal ones cut short or run on must all get a refusal."""
        match = self.match
        near = [move for _, move in self.played[-4:]]
        near += (move for each in (0, 1) for move in match.legal(each)[:99])
        near = rng.sample(near, min(len(near), 4))
        slips = [slip for move in near for slip in (move, move[:-1], f"{move}9", f"{move} x")]
        view = match.view(seat)
        for text in filter(None, (as_the_game_gets_it(self.game, t) for t in (*_JUNK, *slips))):
            if seat in match.to_move:
                try_reading(match, seat, view, text)
            if match.canonical(seat, text) is None:
                try:
                    why = self.game.explain(view, seat, text)
                except Exception as error:
                    raise Fault("explain", f"explain fails when {text!r} is typed") from error
                if not (why is None or _is_refusal(why)):
                    raise Fault("explain", f"explain gave {why!r:.60}, not a Refusal or None")

    def _try_moves(self, seat: int, rng: Random) -> None:
        match, ply = self.match, len(self.match.log)
        legal = match.legal(seat)
        for move in rng.sample(legal, min(len(legal), _MOVES_TRIED)):
            self._note(seat, move)
            with blamed():
                asked = PlyRecord(0, ply, seat, move)
                state, _ = step(self.game, match.state, asked, match.dice(ply))
                match.match.survey(state, ply + 1)
                self._check_unchanged(match.state, "play")
            del self.moves[-1], self.played[-1]


def _is_refusal(why: object) -> bool:
    return (
        isinstance(why, Refusal)
        and isinstance(why.message, str)
        and isinstance(why.reason, int | None)
    )


def _mutation(culprit: str) -> Fault:
    return Fault("mutation", f"{culprit} changed the state that it was given. Copy it first")


def _inexact(what: str) -> Fault:
    return Fault("replay", f"{what}. Draw only from dice, and keep nothing outside the state")
