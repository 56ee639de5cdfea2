"""The process of one Python bot, or of the house bots of one game. See `wire` for its protocol.

The bot itself finds its standard input empty, and all that it prints goes to standard error.
"""

import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import dropwhile
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeVar

from msgspec.json import Decoder, encode

from gamelobby.catalog.discovery import LoadError
from gamelobby.rules import Entry, Game

from ..failures import BotFailed
from ..processes.hangup import wait_for_hangup
from ..specs import Spec
from .calling import SeededTurn, bots_frames, bots_traceback, house_move, load_bot, seed_random
from .house_guard import HouseGuard
from .wire import PATIENCE_SECONDS, TELL, Answer, Choose, Load, Tell

_Request = TypeVar("_Request")
_LONGEST_TEXT = 4000
decode_load, _decode_choose = Decoder(Load).decode, Decoder(Choose).decode
_decode_tell = Decoder(Tell).decode


def game_of(load: Load) -> Game[Any]:
    """Raises LoadError, or whatever the game's code raises."""
    game = load.code.load(load.game, load.version).at_version(load.game, load.version)
    if game is None:
        raise LoadError(f"version {load.version} of {load.game} is not installed")
    return game


class _Bot:
    def __init__(self) -> None:
        self._history: tuple[Entry, ...] = ()
        self.guard: HouseGuard | None = None

    def load(self, load: Load) -> Answer:
        self._game: Callable[[], Game[Any]] = cache(partial(game_of, load))
        if load.file is None:
            self._game()
            return Answer()
        with suppress(Exception):  # No clock runs yet, but the bot may never need the game.
            self._game()
            if load.house_code != "allowed":
                self.guard = HouseGuard(self._game(), refuses=load.house_code == "refused")
        seed_random(load.seed, None)
        self._own = load_bot(Spec("python", (load.file,), "", parameters=load.parameters))
        self._choose = self._own.choose
        return Answer(moments=self._own.moments)

    def tell(self, news: Tell) -> Answer:
        seed_random(news.seed, "start" if news.start else "end")
        if news.start:
            self._own.start(news.start)
        if news.end:
            self._own.end(news.end)
        return Answer()

    def move(self, turn: Choose) -> Answer:
        turn.history = self._history = self._history[: turn.known] + turn.history
        seed_random(turn.seed, turn.ply)
        began = time.perf_counter()
        move = house_move(self._game(), turn) if turn.level else self._choose(self._as_turn(turn))
        if move is None:
            return Answer(failure="illegal", message="returned None; is a `return` missing?")
        return Answer(_sendable(str(move)), time.perf_counter() - began)

    def _as_turn(self, turn: Choose) -> SeededTurn:
        return SeededTurn(
            table=turn.table,
            match=turn.match,
            ply=turn.ply,
            seat=turn.seat,
            players=turn.players,
            options=turn.options,
            view=turn.view,
            legal=turn.legal,
            history=turn.history,
            clock_ms=turn.clock_ms,
            deadline_ms=turn.deadline_ms,
            clocks=turn.clocks,
            find_game=self._game,
        )


class _Worker:
    def __init__(self) -> None:
        # A bot that reads its input must not get a request, nor what it prints pass for an answer.
        self._requests = _set_aside(0, "rb", os.open(os.devnull, os.O_RDONLY))
        self._answers = _set_aside(1, "wb", 2)
        self._streams = sys.stdout, sys.stderr = _text_stream(1), _text_stream(2)
        self._bot = _Bot()
        self._is_thinking = False
        self._set_alarm: Callable[[int], object] | None = None

    def serve(self) -> None:
        if not (line := self._requests.readline()):
            return
        load, bot = decode_load(line), self._bot
        if load.is_for_daemon:
            _give_way_to_the_daemon()
            self._set_alarm = getattr(signal, "alarm", None)  # Windows has none.
        else:
            thinker = threading.get_ident()
            threading.Thread(target=self._tell_where_it_hangs, args=[thinker], daemon=True).start()
        self._reply(Answer())
        self._answer(bot.load, load)
        for line in self._requests:
            if line.startswith(TELL):
                self._answer(bot.tell, _decode_tell(line))
            else:
                self._answer(bot.move, _decode_choose(line))

    def _answer(self, think: Callable[[_Request], Answer], request: _Request) -> None:
        self._is_thinking = True
        if self._set_alarm:  # The daemon ends a hung bot sooner, unless it has been killed.
            self._set_alarm(2 * PATIENCE_SECONDS)
        try:
            answer = think(request)
        except BaseException as error:
            answer = _crash(error)
        if self._set_alarm:
            self._set_alarm(0)
        self._is_thinking = False
        if guard := self._bot.guard:  # The bot may have caught the refusal.
            answer.house_code = guard.way
        self._reply(answer)

    def _reply(self, answer: Answer) -> None:
        for stream in self._streams:
            try:  # noqa: SIM105  `suppress` would cost more than the flush.
                stream.flush()
            except (OSError, ValueError):  # The bot may have closed it.
                pass
        self._answers.write(encode(answer) + b"\n")
        self._answers.flush()

    def _tell_where_it_hangs(self, thinker: int) -> None:
        wait_for_hangup(self._requests)
        if self._is_thinking:
            whole = traceback.extract_stack(sys._current_frames()[thinker])
            own = dropwhile(lambda frame: frame.filename != __file__, whole)  # Not a server's.
            frames = bots_frames(traceback.StackSummary.from_list(list(own)))
            stack = "".join(["Traceback (when the time ran out):\n", *frames.format()])
            self._reply(Answer(failure="timeout", detail=_sendable(stack)))


def _crash(error: BaseException) -> Answer:
    if isinstance(error, BotFailed):
        message, detail = error.message, ""
    elif isinstance(error, LoadError):
        message = f"cannot be loaded: {error}"
        detail = bots_traceback(error.__cause__) if error.__cause__ else ""
    else:
        message = f"raised {type(error).__name__}: {error}".removesuffix(": ")
        detail = bots_traceback(error)
    return Answer(failure="crash", message=_sendable(message), detail=_sendable(detail))


def _sendable(text: str) -> str:
    """Without its middle if it is long, and without what UTF-8 cannot hold."""
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 2]}\n[...]\n{text[-_LONGEST_TEXT // 2 :]}"
    return text.encode(errors="replace").decode()


def _set_aside(descriptor: int, mode: str, substitute: int) -> BinaryIO:
    own: Any = os.fdopen(os.dup(descriptor), mode)
    os.dup2(substitute, descriptor)
    return own  # type: ignore[no-any-return]


def _text_stream(descriptor: int) -> TextIO:
    """Each line is flushed, so that a crash loses none."""
    return open(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False)


def _give_way_to_the_daemon() -> None:
    """Leave it Ctrl-C, the processor and the memory, as far as the system can arrange that."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    if sys.platform == "linux":
        import resource

        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > half:
            resource.setrlimit(resource.RLIMIT_DATA, (half, hard))
        with suppress(OSError):  # When memory runs out, the kernel ends the largest bot first.
            Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    faulthandler.enable()
    _Worker().serve()


if __name__ == "__main__":
    main()
