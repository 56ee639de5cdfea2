"""`uci:` bots: chess engines that speak the Universal Chess Interface."""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen
from msgspec import Struct
from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.common.text import some_of
from gamelobby.rules import Options
from gamelobby.rules.hosting import standing

from ..failures import BotFailed, Resigned, RunStopped
from ..parameters import as_flag, unfit, unknown
from ..processes.pipes import Pipes
from . import driver
from .driver import Question
from .engine import LINES_AT_A_TIME, MOVE_MS_WITHOUT_A_CLOCK, EngineDriver, as_lines, text_of

_GREETING = re.compile(
    rb"(?m)^[ \t]*(?:(?P<ok>uciok)[ \t]*"
    rb"|option[ \t]+name[ \t](?P<name>.{1,200}?)[ \t]type[ \t]+(?P<type>\w+)(?P<range>.*))\n"
)
_READY = re.compile(rb"(?m)^[ \t]*readyok[ \t]*\n")
_SEARCH = re.compile(rb"(?m)^(?:[ \t]*bestmove\b[ \t]*(?P<move>\S*).*\n|(?:info (?!string).*\n)+)")
_END = re.compile(r"m(?:in|ax)\s+(-?\d{1,20})")
_NO_MOVE = ("", "0000", "(none)", "none", "null", "resign")
_LIMITS = ("depth", "nodes", "movetime")
"""Parameters that every engine has. They are words of `go`, and no options."""
_CHESS960 = "uci_chess960"
_FIRST_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_MOST_MARGIN_MS = 50
"""An engine uses all of `movetime`, and only then winds up its search."""


class _View(Struct):
    first_fen: str
    chess960: bool


@frozen
class _Option:
    name: str
    type: str
    range: str

    def command(self, value: str) -> str:
        """An engine ignores a value that it cannot take, and says little. Raises BotFailed."""
        if self.type == "button":
            return f"setoption name {self.name}"
        return f"setoption name {self.name} value {self._checked(value)}"

    def _checked(self, value: str) -> str:
        if self.type == "check":
            if (flag := as_flag(value)) is not None:
                return str(flag).lower()
            allowed = "yes or no"
        elif self.type == "combo":
            choices = [choice.strip() for choice in re.split(r"\svar\s", self.range)[1:]]
            for choice in choices:
                if choice.casefold() == value.casefold():
                    return choice
            allowed = f"one of {some_of(choices)}"
        elif self.type == "spin" and len(ends := _END.findall(self.range)) == 2:
            least, most = sorted(map(int, ends))
            if re.fullmatch(r"-?[0-9]{1,20}", value) and least <= int(value) <= most:
                return value
            allowed = f"a whole number from {least} to {most}"
        else:
            return value
        raise BotFailed("crash", unfit(self.name, allowed, value))


class UciDriver(EngineDriver):
    _ready_hint = ": it must answer uci with uciok, and isready with readyok"

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:
        self._send(pipes, b"uci\n")

    def _greet(self, pipes: Pipes) -> Steps[None]:
        declared = yield from driver.matches_until(pipes, _GREETING, "ok")
        self.printout.take()  # Its name and its authors are no part of a match.
        options = (_Option(*map(text_of, line.group("name", "type", "range"))) for line in declared)
        self._options = {option.name.casefold(): option for option in options}
        self._limits: dict[str, str] = {}
        yield from self._have_done(pipes, list(self._settings()))

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        commands = ["ucinewgame"]
        if variant := self._options.get(_CHESS960):
            commands.insert(0, variant.command(str(options["chess960"])))
        elif options["chess960"]:
            raise BotFailed("crash", "cannot play Chess960, since it has no option UCI_Chess960")
        self._line: _Line | None = None
        yield from self._have_done(pipes, commands)

    def _put(self, question: Question) -> bytes:
        moves = [entry.move for entry in standing(question.history) if entry.move]
        if self._line is None or not self._line.leads_to(moves):
            self._line = _Line(decode(question.view, type=_View))
        self._thought = b""
        return as_lines([self._line.position_after(moves), self._go(question)])

    def _hear(self, pipes: Pipes) -> str | None:
        """Of a search's reports, only the last with a score is kept. All would fill a record."""
        for _ in range(LINES_AT_A_TIME):
            if not (found := pipes.answer(_SEARCH)):
                break
            if found["move"] is None:
                scored = (
                    line for line in reversed(found[0].splitlines(True)) if b" score " in line
                )
                self._thought = next(scored, self._thought)
                continue
            self.printout.add(self._thought)
            if (move := text_of(found["move"])).casefold() in _NO_MOVE:
                raise Resigned
            return move
        return None

    def _say_goodbye(self, pipes: Pipes) -> None:
        pipes.send(b"quit\n")

    def _settings(self) -> Iterator[str]:
        for name, value in self.spec.parameters:
            if option := self._options.get(name.casefold()):
                yield option.command(value)
            elif name.casefold() not in _LIMITS:
                known = [*(option.name for option in self._options.values()), *_LIMITS]
                raise BotFailed("crash", unknown(name, known))
            elif re.fullmatch("[1-9][0-9]{0,17}", value):
                self._limits[name.casefold()] = value
            else:
                raise BotFailed("crash", unfit(name, "a whole number from 1 up", value))

    def _have_done(self, pipes: Pipes, commands: Sequence[str]) -> Steps[None]:
        self._send(pipes, as_lines([*commands, "isready"]))
        yield from pipes.expect(_READY, driver.START_SECONDS)

    def _go(self, question: Question) -> str:
        control, words = question.control(question.seat), dict[str, object](self._limits)
        if question.clock_ms is None:
            words = words or {"movetime": MOVE_MS_WITHOUT_A_CLOCK}
        elif control and control.increment_ms is None:
            left = question.clock_ms[question.seat]
            most = max(1, left - min(_MOST_MARGIN_MS, left // 10))
            words["movetime"] = min(most, int(self._limits.get("movetime", most)))
        else:
            for seat, colour in enumerate("wb"):
                words[f"{colour}time"] = max(1, question.clock_ms[seat])
                if (own := question.control(seat)) and own.increment_ms:
                    words[f"{colour}inc"] = own.increment_ms
        return " ".join(["go", *(f"{word} {value}" for word, value in words.items())])


class _Line:
    """The moves of a match in UCI's notation. An engine needs them all, to see a repetition."""

    def __init__(self, view: _View) -> None:
        try:
            import chess
        except ImportError as error:
            raise RunStopped("a UCI engine needs python-chess: install gamelobby[chess]") from error
        self._board = chess.Board(view.first_fen, chess960=view.chess960)
        is_usual = view.first_fen == _FIRST_POSITION and not view.chess960
        self._start = "startpos" if is_usual else f"fen {self._board.fen(shredder=view.chess960)}"
        self._spelled: list[str] = []
        self._in_uci: list[str] = []

    def leads_to(self, moves: Sequence[str]) -> bool:
        return self._spelled == moves[: len(self._spelled)]

    def position_after(self, moves: Sequence[str]) -> str:
        for move in moves[len(self._spelled) :]:
            self._in_uci.append(self._board.push_san(move).uci())
            self._spelled.append(move)
        return " ".join(["position", self._start, *(["moves", *self._in_uci] if moves else [])])
