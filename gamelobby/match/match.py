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
from gamelobby.rules import Deadline, Dice, Entry, Game, Outcome, Refusal, Undoable, WideMoves
from gamelobby.rules.hosting import NO_DICE, standing

from . import pictures, seeds
from .faults import RULE_FAULTS, RulesChanged, RulesStuck
from .histories import Histories
from .positions import Pace, Position, digest, step, survey, view_of
from .records import MatchRecord, PlyRecord
from .replay import chance_for_wide_moves, first_position, last_position, position_before
from .spelling import as_the_game_gets_it, spelling

_NO_VIEW = Raw(b"null")
_UNKNOWN = Position(None)
_AT_ONCE = Pace.AT_ONCE
_UNUSUAL = (WideMoves, Undoable)


class Match:
    __slots__ = (
        "_dice_key",
        "_histories",
        "_replay",
        "_taken_back",
        "at",
        "failure",
        "game",
        "has_dice",
        "held",
        "id",
        "is_unusual",
        "live",
        "log",
        "pace",
        "record",
    )

    def __init__(
        self, record: MatchRecord, game: Game[Any] | None, plies: Sequence[PlyRecord] = ()
    ) -> None:
        self.record = record
        self.id, self.live = record.id, record.result is None
        self.game, self.has_dice = game, game is not None and game.has_dice
        self._dice_key = seeds.dice_key(record.seed, record.salts) if self.has_dice else None
        self.is_unusual = isinstance(game, _UNUSUAL)
        """Whether a turn has more to it than a list of moves."""
        self.log = [ply for ply in plies if not ply.held]
        self.held = tuple(ply for ply in plies if ply.held)
        self.failure: BaseException | None = None
        self.pace = Pace.IN_TURN
        """The freest that any of its positions has had."""
        self.at = _UNKNOWN
        """Ask `position`, unless that has replayed the log already."""
        self._histories: Histories | None = None
        self._replay: Steps[tuple[Position, Pace]] | None = None
        self._taken_back: tuple[PlyRecord, Position | None] | None = None
        """A take-back that has been prepared, and where it leads if it can be made."""

    def finish(self, ending: Ending, ended_ms: int) -> None:
        self.record, self.live = replace(self.record, ended_ms=ended_ms, result=ending), False

    @property
    def has_its_rules(self) -> bool:
        return self.game is not None and self.game.version == self.record.version

    @property
    def is_replayed(self) -> bool:
        return self.at is not _UNKNOWN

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
        if not self.live or (self.held and self.holds(seat)):
            return None
        if seat == self.at.plain_mover:
            return len(self.log)
        if seat not in self.position().to_move:
            return None
        return len(self.log) + (seat if self.at.pace is _AT_ONCE else 0)

    def is_due(self, seat: int, ply: int) -> bool:
        """Whether the seat still owes the move that it was asked for at that ply.

        The other seat's moves at its own pace raise the ply, but the question stands.
        """
        if (due := self.due_ply(seat)) is None or due == ply:
            return due is not None
        return self.pace is Pace.OWN and ply < due and self._answer_to(seat, ply) is None

    def _answer_to(self, seat: int, ply: int) -> PlyRecord | None:
        last = None if self.pace is Pace.OWN else ply + 1
        return next((entry for entry in self.log[ply:last] if entry.seat == seat), None)

    def holds(self, seat: int) -> bool:
        return any(entry.seat == seat for entry in self.held)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self.position().legal[seat]

    def canonical(self, seat: int, text: str) -> str | None:
        """The legal move that `text` spells, if the seat owes one."""
        if self.due_ply(seat) is None:
            return None
        assert self.game is not None
        try:
            return spelling(self.game, self.at, seat, text)
        except RulesStuck as error:
            self.fail(error)
        except RULE_FAULTS:
            pass  # Any text gets here, so a crash must not let a loser void the match.
        return None

    def can_undo(self, seat: int) -> bool:
        """Whether the game lets the seat undo its latest move, as a step of its turn."""
        game = self.game
        if not isinstance(game, Undoable) or self.due_ply(seat) is None:
            return False
        if self.at.pace is _AT_ONCE:
            return False
        try:
            return bool(game.can_undo(self.at.state, seat))
        except RULE_FAULTS as error:
            self.fail(error)
            return False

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

    def picture(self, viewer: int | None) -> dict[str, Any] | None:
        """The board that the game describes, for the page. Raises whatever the rules raise."""
        if self.game is None or (view := decode(self.view(viewer))) is None:
            return None
        legal = self.legal(viewer) if viewer is not None and self.live else ()
        return pictures.for_the_page(self.game, view, viewer, legal, wide=viewer in self.at.wide)

    def forget_views(self) -> None:
        """Free the views once everyone has been told, since the match may now idle for long."""
        self.at.views = None

    @property
    def histories(self) -> Histories:
        self._histories = self._histories or Histories(self.log)
        return self._histories

    def history(self, viewer: int | None) -> tuple[Entry, ...]:
        return self.histories.of(viewer) if self.log else ()

    def sent(self, seat: int, ply: int) -> PlyRecord | None:
        """The move that this seat sent when it was asked for that ply."""
        held = (entry for entry in self.held if (entry.ply, entry.seat) == (ply, seat))
        entry = self._answer_to(seat, ply) or next(held, None)
        return entry if entry and not entry.late else None

    def reads_as(self, text: str, entry: PlyRecord) -> Steps[bool]:
        """Whether the text spells a move of the log, in the position where that was made."""
        assert self.game is not None
        try:
            position = yield from position_before(self.game, self.record, self.log[:], entry.ply)
            return spelling(self.game, position, entry.seat, text) == entry.move
        except RULE_FAULTS:
            return False

    def explain(self, seat: int, text: str) -> tuple[Refusal | None, str]:
        """The game's word on refused input, and its hint.

        It may raise, and that aborts nothing. Only rules that loop here fail the match.
        """
        assert self.game is not None
        view, text = decode(self.view(seat)), as_the_game_gets_it(self.game, text)
        try:
            return self.game.explain(view, seat, text), self.game.hint(view, seat)
        except RulesStuck as error:
            self.fail(error)
            return None, ""

    def play_or_hold(self, entry: PlyRecord, *, is_early: bool) -> list[PlyRecord]:
        """As `play`, for a move that may have to wait for its time, or for the other seat's."""
        if not (is_early or self.at.pace is _AT_ONCE):
            return self.play(entry)
        entry.held = True
        self.held += (entry,)
        return [entry] if is_early or len(self.held) < len(self.at.to_move) else self.release()

    def play(self, entry: PlyRecord) -> list[PlyRecord]:
        """Take a move that the room has checked. The result is what must be stored.

        It is empty if the rules fail on the move.
        """
        game = self.game
        assert game is not None
        try:
            dice = self.dice(entry.ply) if self._dice_key else NO_DICE
            state, entry = step(game, self.at.state, entry, dice)
            self.at = self.survey(state, entry.ply + 1) if self.is_unusual else survey(game, state)
        except RULE_FAULTS as error:
            self.fail(error)
            return []
        if self.at.pace:
            self.pace = max(self.pace, self.at.pace)
        self._note_shown(game, entry)
        self.log.append(entry)
        return [entry]

    def release(self) -> list[PlyRecord]:
        """Play the held moves, once every seat that is to move has one."""
        assert self.game is not None
        try:
            state, played = self.state, []
            for held in sorted(self.held, key=attrgetter("ply")):
                state, entry = step(
                    self.game, state, replace(held, held=False), self.dice(held.ply)
                )
                played.append(entry)
            self.at = self.survey(state, played[-1].ply + 1)
        except RULE_FAULTS as error:
            self.fail(error)
            return []
        self._note_shown(self.game, played[-1])
        self.held, self.pace = (), max(self.pace, self.at.pace)
        self.log += played
        return played

    def survey(self, state: Any, plies: int) -> Position:
        """What the game says of a state after so many plies. Raises whatever the rules raise."""
        assert self.game is not None
        return survey(self.game, state, chance_for_wide_moves(self.game, self.record, plies))

    def dice(self, label: object) -> Dice:
        return seeds.dice(self._dice_key, label)

    def change_dice(self, key: bytes) -> None:
        """For a variation, once the log is replayed: later plies take their dice from `key`."""
        self._dice_key = key if self.has_dice else None

    def plies_to_undo(self, seat: int) -> tuple[int, ...]:
        return plies_to_undo(standing(self.log), seat)

    def is_take_back_prepared(self, seat: int, plies: tuple[int, ...]) -> bool:
        return self._taken_back is not None and self._taken_back[0] == self._undoing(seat, plies)

    def prepare_take_back(self, seat: int, plies: tuple[int, ...]) -> Steps[None]:
        """Replay to where a take-back would lead, so that `take_back` need not."""
        entry, position = self._undoing(seat, plies), None
        try:
            position, _ = yield from last_position(self.game, self.record, [*self.log, entry])
        except RULE_FAULTS as error:
            # The other seat's later moves may need the one that is undone.
            if not (isinstance(error, RulesChanged) and self.pace is Pace.OWN):
                position = self.fail(error)
        self._taken_back = entry, position

    def take_back(self, seat: int, plies: tuple[int, ...]) -> PlyRecord | None:
        """None if the moves after those plies could not have been made without them."""
        if not self.is_take_back_prepared(seat, plies):
            run_at_once(self.prepare_take_back(seat, plies))
        assert self._taken_back is not None
        (entry, position), self._taken_back = self._taken_back, None
        if position is None:
            return None
        self.log.append(entry)
        self.at, self.held = position, ()
        return entry

    def _undoing(self, seat: int, plies: tuple[int, ...]) -> PlyRecord:
        return PlyRecord(self.id, len(self.log), seat, None, undoes=plies)

    def _note_shown(self, game: Game[Any], entry: PlyRecord) -> None:
        try:
            entry.shown = digest(game, self.at)
        except RulesStuck as error:
            self.fail(error)
        except RULE_FAULTS:
            # A fault in a mover's view fails the match now. Any other waits until it is needed.
            for mover in self.at.to_move:
                self.view(mover)

    def position(self) -> Position:
        """Worked out on first use. A new match has nothing to replay."""
        if self.at is not _UNKNOWN:
            return self.at
        if self.log or not self.live:
            run_at_once(self.replay())
            return self.at
        try:
            self.at = first_position(self.game, self.record)
        except RULE_FAULTS as error:
            self.fail(error)
        self.pace = self.at.pace
        return self.at

    def replay(self) -> Steps[None]:
        """Work out the position from the log. All who wait for it advance the same replay."""
        while self.at is _UNKNOWN:
            self._replay = self._replay or last_position(self.game, self.record, self.log)
            try:
                next(self._replay)
            except StopIteration as end:
                (self.at, self.pace), self._replay = end.value, None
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
