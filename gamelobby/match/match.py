"""One match: its record, its log, and the position that replaying the log gives.

Every call into a game's rules during play starts here. An exception in one never escapes: it
is kept as `failure`, nobody is to move any more, and its room aborts the match.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Raw
from msgspec.json import decode
from msgspec.structs import replace

from gamelobby.common.steps import Steps, run_at_once
from gamelobby.replies import Ending
from gamelobby.rules import Deadline, Dice, Entry, Game, Outcome, Refusal
from gamelobby.rules.hosting import NO_DICE, standing

from . import seeds
from .faults import RULE_FAULTS, RulesStuck
from .histories import Histories
from .positions import Position, digest, step, survey, view_of
from .records import MatchRecord, PlyRecord
from .replay import last_position

_NO_VIEW = Raw(b"null")
_UNKNOWN = Position(None)


class Match:
    __slots__ = (
        "_dice_key",
        "_histories",
        "_replay",
        "_taken_back",
        "at",
        "failure",
        "game",
        "held",
        "id",
        "live",
        "log",
        "moved_at_once",
        "record",
    )

    def __init__(
        self, record: MatchRecord, game: Game[Any] | None, plies: Sequence[PlyRecord] = ()
    ) -> None:
        self.record = record
        self.id, self.live = record.id, record.result is None
        self.game = game
        self._dice_key = seeds.dice_key(record.seed, record.salts) if self.has_dice else None
        self.log = [ply for ply in plies if not ply.held]
        self.held = tuple(ply for ply in plies if ply.held)
        self.failure: BaseException | None = None
        self.moved_at_once = False
        self.at = _UNKNOWN
        """Ask `position`, unless that has replayed the log already."""
        self._histories: Histories | None = None
        self._replay: Steps[tuple[Position, bool]] | None = None
        self._taken_back: tuple[tuple[int, int], Position] | None = None
        """A length of the log and a seat, and where that seat's take-back then leads."""

    def finish(self, ending: Ending, ended_ms: int) -> None:
        self.record, self.live = replace(self.record, ended_ms=ended_ms, result=ending), False

    @property
    def has_its_rules(self) -> bool:
        return self.game is not None and self.game.version == self.record.version

    @property
    def is_replayed(self) -> bool:
        return self.at is not _UNKNOWN

    @property
    def has_dice(self) -> bool:
        return self.game is not None and self.game.has_dice

    @property
    def state(self) -> Any:
        """The game's state, for tools that test a game. It must never be sent or stored."""
        return self.position().state

    @property
    def deadlines(self) -> Mapping[int, Deadline]:
        return self.position().deadlines

    @property
    def outcome(self) -> Outcome | None:
        return self.position().outcome

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that are to move as others see it, which a held move does not change."""
        return self.position().to_move if self.live else ()

    def due_ply(self, seat: int) -> int | None:
        """The ply that a seat owes, if it owes one."""
        movers = self.at.to_move or self.position().to_move
        if seat not in movers or not self.live or (self.held and self.holds(seat)):
            return None
        return len(self.log) + (seat if len(movers) == 2 else 0)

    def holds(self, seat: int) -> bool:
        return any(entry.seat == seat for entry in self.held)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self.position().legal[seat]

    def canonical(self, seat: int, text: str) -> str | None:
        """The legal move that case-folded `text` spells, if the seat owes one."""
        legal = () if self.due_ply(seat) is None else self.legal(seat)
        return text if text in legal else next((m for m in legal if fold_move(m) == text), None)

    def view(self, viewer: int | None) -> Raw:
        if (known := self.at.views) and viewer in known:
            return known[viewer]
        position = self.position()
        if self.game and not self.failure:
            try:
                return view_of(self.game, position, viewer)
            except RULE_FAULTS as error:
                self.fail(error)
        return _NO_VIEW

    def forget_views(self) -> None:
        """Free the views once everyone has been told, since the match may now idle for long."""
        self.at.views = None

    @property
    def histories(self) -> Histories:
        self._histories = self._histories or Histories(self.log)
        return self._histories

    def history(self, viewer: int | None) -> tuple[Entry, ...]:
        return self.histories.of(viewer) if self.log else ()

    def sent(self, seat: int, ply: int, text: str) -> bool:
        """Whether this seat sent that move at that ply."""
        return any(
            (entry.ply, entry.seat, entry.late) == (ply, seat, False)
            and fold_move(entry.move or "") == text
            for entry in (*self.log[ply : ply + 1], *self.held)
        )

    def explain(self, seat: int, text: str) -> tuple[Refusal | None, str]:
        """The game's word on refused input, and its hint.

        It may raise, and that aborts nothing. Only rules that loop here fail the match.
        """
        assert self.game is not None
        view = decode(self.view(seat))
        try:
            return self.game.explain(view, seat, text), self.game.hint(view, seat)
        except RulesStuck as error:
            self.fail(error)
            return None, ""

    def play(self, seat: int, ply: int, move: str, *, early: bool, late: bool) -> list[PlyRecord]:
        """Take a move that the room has checked. The result is what must be stored.

        It is empty if the rules fail on the move.
        """
        entry, movers = PlyRecord(self.id, ply, seat, move, late=late), len(self.at.to_move)
        if movers == 2 or early:
            entry.held = True
            self.held += (entry,)
            return [entry] if early or len(self.held) < movers else self.release()
        game = self.game
        assert game is not None
        try:
            dice = seeds.dice(self._dice_key, ply) if self._dice_key else NO_DICE
            state, entry = step(game, self.at.state, entry, dice)
            self.at = survey(game, state)
        except RULE_FAULTS as error:
            self.fail(error)
            return []
        self._note_shown(game, entry)
        self.log.append(entry)
        return [entry]

    def release(self) -> list[PlyRecord]:
        """Play the held moves, once every seat that is to move has one."""
        assert self.game is not None
        self.moved_at_once |= len(self.held) == 2
        try:
            state, played = self.state, []
            for held in sorted(self.held, key=attrgetter("ply")):
                state, entry = step(
                    self.game, state, replace(held, held=False), self.dice(held.ply)
                )
                played.append(entry)
            self.at = survey(self.game, state)
        except RULE_FAULTS as error:
            self.fail(error)
            return []
        self._note_shown(self.game, played[-1])
        self.held = ()
        self.log += played
        return played

    def dice(self, label: object) -> Dice:
        return seeds.dice(self._dice_key, label)

    def change_dice(self, key: bytes) -> None:
        """For a variation, once the log is replayed: later plies take their dice from `key`."""
        self._dice_key = key if self.has_dice else None

    def plies_to_undo(self, seat: int) -> tuple[int, ...]:
        return plies_to_undo(standing(self.log), seat)

    def is_take_back_prepared(self, seat: int) -> bool:
        return self._taken_back is not None and self._taken_back[0] == (len(self.log), seat)

    def prepare_take_back(self, seat: int) -> Steps[None]:
        """Replay to where a take-back would lead, so that `take_back` need not."""
        occasion = len(self.log), seat
        log = [*self.log, self._take_back_entry(seat)]
        try:
            position, _ = yield from last_position(self.game, self.record, log)
        except RULE_FAULTS as error:
            position = self.fail(error)
        self._taken_back = occasion, position

    def take_back(self, seat: int) -> PlyRecord:
        if not self.is_take_back_prepared(seat):
            run_at_once(self.prepare_take_back(seat))
        assert self._taken_back is not None
        self.log.append(entry := self._take_back_entry(seat))
        self.at, self.held, self._taken_back = self._taken_back[1], (), None
        return entry

    def _take_back_entry(self, seat: int) -> PlyRecord:
        return PlyRecord(self.id, len(self.log), seat, None, undoes=self.plies_to_undo(seat))

    def _note_shown(self, game: Game[Any], entry: PlyRecord) -> None:
        try:
            entry.shown = digest(game, self.at)
        except RulesStuck as error:
            self.fail(error)
        except RULE_FAULTS:
            pass  # Whoever needs that view meets the fault again.

    def position(self) -> Position:
        if self.at is _UNKNOWN:
            run_at_once(self.replay())
        return self.at

    def replay(self) -> Steps[None]:
        """Work out the position from the log. All who wait for it advance the same replay."""
        while self.at is _UNKNOWN:
            self._replay = self._replay or last_position(self.game, self.record, self.log)
            try:
                next(self._replay)
            except StopIteration as end:
                (self.at, self.moved_at_once), self._replay = end.value, None
            except RULE_FAULTS as error:
                self.fail(error)
            yield

    def fail(self, error: BaseException) -> Position:
        self.failure, self.at, self._replay = error, Position(None), None
        return self.at


def plies_to_undo(moves: Sequence[PlyRecord], seat: int) -> tuple[int, ...]:
    """Of the moves that stand: the seat's latest, and those after it."""
    for latest in reversed(range(len(moves))):
        if moves[latest].seat == seat:
            return tuple(entry.ply for entry in moves[latest:])
    return ()


def fold_move(text: str) -> str:
    """A move without its letter case and extra spaces."""
    return " ".join(text.casefold().split())
