"""Playing one match at a time: two connections to the server, each with a bot behind it.

A bot gets turns and nothing else, so it never has a token, the dice or the other seat's view.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from attrs import evolve
from msgspec import convert

from gamelobby.client import Lobby, Turn
from gamelobby.match.terms import own_options
from gamelobby.replies import Ending

from .bouts import Bout, Conditions
from .driver import Bot, BotFailed
from .records import Forfeit, Notes, Played, Thought
from .server import Server

_OUTPUT_PER_MATCH = 100_000


class _Seat:
    def __init__(self, seat: int, lobby: Lobby, bot: Bot, bout: Bout, terms: Conditions) -> None:
        self.lobby, self.thoughts = lobby, list[Thought]()
        self.forfeit: Forfeit | None = None
        self._seat, self._bot, self._bout, self._game = seat, bot, bout, terms.game
        self._options, self._room = own_options(terms.game, terms.options), _OUTPUT_PER_MATCH

    def get_ready(self) -> None:
        try:
            self._bot.begin(self._bout.number, self._options, self._bout.seeds[self._seat])
        except BotFailed as failure:
            self._bot.printout.take()
            self.blame(failure)

    def play(self, table: int) -> None:
        try:
            self.lobby.play_at(table, self._choose)
        except BotFailed as failure:
            self.blame(failure)

    def blame(self, failure: BotFailed) -> Forfeit:
        ply = self.thoughts[-1].ply if self.thoughts else None
        self.forfeit = Forfeit(self._seat, ply, failure.reason, failure.message, failure.detail)
        return self.forfeit

    def _choose(self, turn: Turn) -> str:
        bout = self._bout
        if turn.ply < len(bout.opening) and bout.opening[turn.ply] in turn.legal:
            return bout.opening[turn.ply]
        # The server's own numbers and names depend on how many matches run at once.
        turn = evolve(
            turn,
            table=bout.number,
            match=bout.number,
            players=(bout.bots[0].name, bout.bots[1].name),
            find_game=lambda: self._game,
        )
        began = time.monotonic()
        try:
            return self._bot.choose(turn)
        finally:
            ms = round(1000 * (time.monotonic() - began))
            self.thoughts.append(Thought(turn.ply, self._seat, ms, self._take_output()))

    def _take_output(self) -> str:
        output = self._bot.printout.take()
        if self._room < 0:
            return ""
        self._room -= len(output)
        return output if self._room >= 0 else f"{output}\n[no more is kept of this match]\n"


class Desk:
    """Each seat has a thread, since in some games both think at once."""

    def __init__(self, server: Server, conditions: Conditions) -> None:
        self._server, self._conditions = server, conditions
        self._lobbies = server.connect(), server.connect()
        self._threads = ThreadPoolExecutor(2)

    def close(self) -> None:
        self._threads.shutdown()
        for lobby in self._lobbies:
            lobby.close()

    def play(self, bout: Bout, bots: Sequence[Bot]) -> Played:
        began = time.monotonic()
        seats = [_Seat(n, self._lobbies[n], bots[n], bout, self._conditions) for n in (0, 1)]
        self._with_both(lambda seat: seat.get_ready(), seats)
        table = self._start(bout)
        if unready := next((seat for seat in seats if seat.forfeit), None):
            unready.lobby.resign(table=table)
        else:
            self._with_both(lambda seat: seat.play(table), seats)
        match = self._lobbies[0].look(table=table).match
        assert match is not None
        exported = self._lobbies[0].export(match)
        for lobby in self._lobbies:
            lobby.stand(table=table)
        result, forfeit = _verdict(convert(exported["result"], Ending), seats, bout)
        thoughts = sorted(seats[0].thoughts + seats[1].thoughts, key=lambda thought: thought.ply)
        fault = self._server.traceback(match) if result.reason == "aborted" else ""
        notes = Notes(bout.seeds, len(bout.opening), tuple(thoughts), forfeit, fault)
        return Played(bout, result, notes, time.monotonic() - began, exported)

    def _with_both(self, act: Callable[[_Seat], None], seats: list[_Seat]) -> None:
        # Even when one fails, the other's bot must not be closed while its thread uses it.
        done, _ = wait([self._threads.submit(act, seat) for seat in seats])
        for future in done:
            future.result()

    def _start(self, bout: Bout) -> int:
        (first, second), terms = self._lobbies, self._conditions
        table = first.create(terms.game.name, **terms.options, clock=terms.clock, seed=bout.dice)
        second.sit(table.table)
        for lobby in self._lobbies:
            lobby.ready(table=table.table)
        return table.table


def _verdict(ending: Ending, seats: list[_Seat], bout: Bout) -> tuple[Ending, Forfeit | None]:
    """The server knows only that a seat resigned or ran out of time, and not why."""
    if ending.winner is None or ending.reason == "rules":
        return ending, None
    loser = seats[1 - ending.winner]
    forfeit = loser.forfeit or loser.blame(BotFailed("timeout", "ran out of time"))
    detail = f"{bout.bots[forfeit.seat].name} {forfeit.message}"
    return Ending(ending.winner, forfeit.reason, detail), forfeit
