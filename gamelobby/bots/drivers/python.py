"""Python files and house bots, each of which runs in a worker."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from gamelobby.common.steps import Steps
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.rules import Options

from ..failures import BotFailed, RunStopped
from ..processes.confinement import Launch
from ..processes.pipes import Exited, Pipes
from ..python.wire import COMMAND, Answer, Choose, Load, Tell
from . import driver
from .driver import Driver, Question

HASH_SEED = {"PYTHONHASHSEED": "0"}
"""With one hash seed, a set has the same order in every run."""
_ANSWER = re.compile(rb'\{"type":"answer".*\n')
_TELLING_SECONDS = 0.2
"""A worker says at once where its bot hangs, unless that is in native code."""
_decode_answer = Decoder(Answer).decode


class PythonDriver(Driver):
    def _launcher(self) -> Launch:
        if not self._sandbox:
            return partial(self._setting.launcher.worker, self.spec.folder)
        settings = map("=".join, HASH_SEED.items())
        command = ["env", *settings, *COMMAND]
        return self._sandbox.worker(command, self.spec.folder, self._setting.core)

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:
        setting, is_house = self._setting, self.spec.kind == "house"
        self._level: Any = self.spec.words[0] if is_house else None
        file = None if is_house else self.spec.words[0]
        load = Load(setting.code, setting.game, setting.version, file, seed)
        load.parameters, load.house_code = self.spec.parameters, self._house_code
        pipes.send(encode(load) + b"\n")

    def _greet(self, pipes: Pipes) -> Steps[None]:
        try:
            yield from pipes.expect(_ANSWER, driver.START_SECONDS)
        except (Exited, TimeoutError) as error:
            self.stop()
            message = f"Python cannot be started for {self.spec.name}: it {str(error) or 'hangs'}"
            raise RunStopped(message, self.printout.take()) from error
        loaded = self._understood((yield from pipes.expect(_ANSWER, driver.START_SECONDS)))
        self._moments = loaded.moments

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        self._seed, self._plies_sent = seed, 0
        yield from ()

    def _tell(self, pipes: Pipes, news: MatchStart | MatchEnd) -> Steps[None]:
        start, end = (news, None) if isinstance(news, MatchStart) else (None, news)
        pipes.send(encode(Tell(start, end, self._seed)) + b"\n")
        self._understood((yield from pipes.expect(_ANSWER, driver.START_SECONDS)))

    def _put(self, question: Question) -> bytes:
        plies = len(question.history)
        known, self._plies_sent = min(self._plies_sent, plies), plies
        choose = Choose(
            question.table,
            question.match,
            question.ply,
            question.seat,
            question.players,
            dict(question.options),
            question.view,
            question.legal,
            tuple(question.history[known:]),
            known,
            question.clock_ms,
            question.deadline_ms,
            self._seed,
            self._level,
            None,
            question.clocks,
        )
        return encode(choose) + b"\n"

    def _hear(self, pipes: Pipes) -> str | None:
        found = pipes.answer(_ANSWER)
        return None if found is None else self._understood(found).move or ""

    def _whereabouts(self, pipes: Pipes) -> Steps[str]:
        pipes.end_input()
        with suppress(TimeoutError, Exited, DecodeError, UnicodeError):
            found = yield from pipes.expect(_ANSWER, _TELLING_SECONDS)
            return _decode_answer(found[0]).detail
        return ""

    def _understood(self, line: re.Match[bytes]) -> Answer:
        try:
            answer = _decode_answer(line[0])
        except (DecodeError, UnicodeError, RecursionError):
            raise BotFailed("crash", "broke the connection to its own process") from None
        if answer.house_code:
            self._note_house_code(answer.house_code)
        if answer.failure:
            raise BotFailed(answer.failure, answer.message, answer.detail)
        return answer
