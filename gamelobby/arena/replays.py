"""A saved match, and any position in it."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import asdict
from msgspec import ValidationError, convert

from gamelobby.bots.output import indented
from gamelobby.bots.python.calling import SeededTurn
from gamelobby.catalog.discovery import discover
from gamelobby.common.refusals import Refused
from gamelobby.common.text import some_of
from gamelobby.match import verdicts
from gamelobby.match.annotations import Annotations, annotations_of, clocks_of
from gamelobby.match.clocks import control_of
from gamelobby.match.exports import Export, Move
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.terms import own_options, spell_value
from gamelobby.match.turn import Turn
from gamelobby.match.verification import BadRecord, verify
from gamelobby.rules.hosting import text_board

from .records import FIELD, Notes, Thought


class Replay:
    def __init__(self, document: dict[str, Any], rule_files: Iterable[str]) -> None:
        """Raises BadRecord."""
        games = discover(rule_files).games
        try:
            self.record = verify(document, games)
            annotations = annotations_of(document)
            self._is_timed = FIELD in document or bool(annotations.spent_ms)
            self.notes = (
                convert(document[FIELD], Notes)
                if FIELD in document
                else _as_notes(self.record, annotations)
            )
        except ValidationError as error:
            raise BadRecord(str(error)) from error
        game = games.at_version(self.record.game, self.record.version)
        assert game is not None  # Otherwise the record would not have verified.
        self.game = game
        self._options = own_options(self.game, self.record.options)
        self._clocks = clocks_of(document, self.record)
        self._thoughts = {thought.ply: thought for thought in self.notes.turns}

    @property
    def critical_ply(self) -> int:
        """Where a bot failed, or else the last one at which a move was asked for."""
        if self.notes.forfeit and self.notes.forfeit.ply is not None:
            return self.notes.forfeit.ply
        plies = len(self.record.moves)
        return plies - 1 if self._before(plies).outcome else plies

    def read(self, ply: int, text: str) -> str | None:
        """The legal move that `text` spells at this ply."""
        match, seat = self._position(ply)
        return None if seat is None else match.canonical(seat, text)

    def turn(self, ply: int) -> Turn:
        """As its mover got it."""
        match, seat = self._position(ply)
        if seat is None:
            raise Refused("bad_argument", f"The match is over at ply {ply}, so nobody is to move.")
        deadline = match.match.deadlines.get(seat)
        return SeededTurn(
            **asdict(match.seen(seat), recurse=False),
            table=self.record.match,
            match=self.record.match,
            ply=ply,
            players=self.record.players,
            clock_ms=self._clock(len(match.log)),
            deadline_ms=deadline.ms if deadline else None,
            clocks=self._clocks,
            find_game=lambda: self.game,
        )

    def whole(self) -> Iterator[str]:
        yield from self._heading()
        for move in self.record.moves:
            yield from self._move(move)
        yield from self._board(self._before(len(self.record.moves)), None)
        yield verdicts.result(self.record.result, self.record.players, None)
        if self.notes.forfeit and self.notes.forfeit.ply is not None:
            yield f"That was at ply {self.notes.forfeit.ply}."
        yield from self._failure()
        yield from indented(self.notes.rules_traceback, None)
        for afterword in self.notes.afterwords:
            name = self.record.players[afterword.seat % 2]
            yield f"After the match, {name} {afterword.failure or 'printed'}:"
            yield from indented(afterword.output, None)
            if afterword.detail != afterword.output:
                yield from indented(afterword.detail, None)

    def last_board(self, seat: int) -> tuple[str, str]:
        """As that seat saw it, and how the seat shows on it."""
        view = self._before(len(self.record.moves)).view(seat)
        return text_board(self.game, view, seat), self.game.side(view, seat)

    def position(self, ply: int) -> Iterator[str]:
        """As its mover saw it."""
        match, seat = self._position(ply)
        yield from self._heading()[:1]
        yield from self._board(match, seat)
        if seat is None:
            yield verdicts.result(self.record.result, self.record.players, None)
            return
        side = self.game.side(match.view(seat), seat)
        mover = f"{self.record.players[seat]} (seat {seat}{side and f', {side}'})"
        yield f"Ply {ply}: {mover} is to move. Legal: {some_of(match.legal(seat), 40)}"

    def sequel(self, ply: int) -> Iterator[str]:
        """What happened at that ply."""
        if ply < len(self.record.moves):
            yield "In the match:"
            yield from self._move(self.record.moves[ply])
        elif self.notes.forfeit:
            yield f"In the match, {self.record.result.detail}"
            yield from self._failure()

    def _heading(self) -> list[str]:
        record = self.record
        options = (f"{n}={spell_value(n, v)}" for n, v in self._options.items() if v != "")
        terms = " ".join([record.game, *options])
        if self._clocks[0] != self._clocks[1]:
            terms += f", clocks {' and '.join(self._clocks)}"
        return [f"Match {record.match}, {terms}: {' against '.join(record.players)}", ""]

    def _board(self, match: Playthrough, viewer: int | None) -> list[str]:
        return ["", *text_board(self.game, match.view(viewer), viewer).splitlines(), ""]

    def _move(self, move: Move) -> Iterator[str]:
        thought, names = self._thoughts.get(move.ply), [n[:255] for n in self.record.players]
        name, text = names[move.seat].ljust(max(map(len, names))), move.move or "(takes back)"
        remark = "opening" * (move.ply < self.notes.opening)
        if thought and self._is_timed:
            remark = _times(thought)
        yield f"{move.ply:>4}  {name}  {text:<8}  {'late' if move.late else remark}".rstrip()
        yield from indented(thought.output if thought else "", None)
        yield from (f"      {notice.text}" for notice in move.notices if notice.text)

    def _failure(self) -> Iterator[str]:
        if forfeit := self.notes.forfeit:
            thought = self._thoughts.get(-1 if forfeit.ply is None else forfeit.ply)
            if thought and thought.output != forfeit.detail:
                yield from indented(thought.output, None)
            yield from indented(forfeit.detail, None)

    def _position(self, ply: int) -> tuple[Playthrough, int | None]:
        match = self._before(ply)
        # Where either seat may move, the record tells which of them did.
        movers = [move.seat for move in self.record.moves[ply : ply + 1]]
        seat = next((seat for seat in (*movers, 0, 1) if match.match.due_ply(seat) == ply), None)
        if seat is None and ply > len(self.record.moves):
            last = len(self.record.moves)
            raise Refused("bad_argument", f"There is no ply {ply}. This match has 0 to {last}.")
        return match, seat

    def _before(self, ply: int) -> Playthrough:
        match = Playthrough(self.game, self._options, self.record.seed, self.record.salts)
        for move in self.record.moves[:ply]:
            if move.move is None:
                match.take_back(move.seat, move.undoes)
            else:
                match.play(move.move, move.seat)
        return match

    def _clock(self, plies: int) -> tuple[int, int] | None:
        if plies:
            return self.record.moves[plies - 1].clock_ms
        first, second = map(control_of, self._clocks)
        return (first.start_ms, second.start_ms) if first and second else None


def _as_notes(record: Export, annotations: Annotations) -> Notes:
    """An imported record's times and comments are shown as a bot's would be."""
    times = dict(enumerate(annotations.spent_ms))
    thoughts = (
        Thought(move.ply, move.seat, times.get(move.ply, 0), annotations.comment(move.ply))
        for move in record.moves
        if times or annotations.comment(move.ply)
    )
    return Notes((0, 0), 0, tuple(thoughts))


def _times(thought: Thought) -> str:
    return f"{thought.ms} ms" + ("" if thought.cpu_ms is None else f", CPU {thought.cpu_ms} ms")
