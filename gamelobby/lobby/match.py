"""One match: its record, its log, and the position that replaying the log gives.

Every call into a game's rules during play starts here. An exception in one never escapes: it
is kept as `failure`, nobody is to move any more, and the referee aborts the match.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode

from gamelobby.rules import Deadline, Dice, Entry, Game, Outcome, Refusal
from gamelobby.rules._dice import NO_DICE
from gamelobby.rules._values import standing

from . import seeds
from .clocks import Clock, control_of
from .journal import MatchRecord, PlyRecord
from .outbox import Timer
from .positions import Position, RulesBroken, step, survey
from .terms import own_options

_NO_VIEW = Raw(b"null")


class Match:
    __slots__ = (
        "_at",
        "clock",
        "countdowns",
        "failure",
        "game",
        "held",
        "log",
        "moved_at_once",
        "offers",
        "ratings",
        "record",
    )

    def __init__(
        self, record: MatchRecord, game: Game[Any] | None, plies: Sequence[PlyRecord] = ()
    ) -> None:
        self.record = record
        self.game = game
        self.log = [ply for ply in plies if not ply.held]
        self.held = tuple(ply for ply in plies if ply.held)
        control = control_of(record.options["clock"])
        self.clock = Clock(control, self._stored_times()) if control else None
        self.countdowns: dict[int, tuple[float, Timer]] = {}
        """By seat, for each deadline that runs: when it passes, and its timer."""
        self.failure: Exception | None = None
        self.moved_at_once = False
        self.ratings: tuple[tuple[int, int], tuple[int, int]] | None = None
        """By seat, before and after, if it was rated since the last restart."""
        self.offers: dict[tuple[str, int], bool] = {}
        """By kind and offering seat: whether it still stands. A declined one stays, as False."""
        self._at: Position | None = None

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def live(self) -> bool:
        return self.record.result is None

    @property
    def has_its_rules(self) -> bool:
        return self.game is not None and self.game.version == self.record.version

    @property
    def has_dice(self) -> bool:
        return self.game is not None and self.game.has_dice

    @property
    def state(self) -> Any:
        """For tools that test a game. It must never be sent or stored."""
        return self._position().state

    @property
    def deadlines(self) -> dict[int, Deadline]:
        return self._position().deadlines

    @property
    def outcome(self) -> Outcome | None:
        return self._position().outcome

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that are to move as others see it, which a held move does not change."""
        return tuple(self._position().legal) if self.live else ()

    def due_ply(self, seat: int) -> int | None:
        """The ply that a seat owes, if it owes one."""
        legal = self._position().legal
        if seat not in legal or not self.live or (self.held and self.holds(seat)):
            return None
        return len(self.log) + (seat if len(legal) == 2 else 0)

    def holds(self, seat: int) -> bool:
        return any(entry.seat == seat for entry in self.held)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self._position().legal.get(seat, ())

    def canonical(self, seat: int, text: str) -> str | None:
        """The legal move that case-folded `text` spells."""
        legal = self.legal(seat)
        return text if text in legal else next((m for m in legal if fold_move(m) == text), None)

    def view(self, viewer: int | None) -> Raw:
        """A view as JSON. Encoding it here proves that it is JSON, and freezes it."""
        position = self._position()
        if viewer not in position.views and self.game and not self.failure:
            try:
                position.views[viewer] = Raw(encode(self.game.view(position.state, viewer)))
            except Exception as error:
                self._fail(error)
        return position.views.get(viewer, _NO_VIEW)

    def history(self, viewer: int | None, first: int = 0) -> tuple[Entry, ...]:
        return tuple(ply.shown_to(viewer) for ply in self.log[first:])

    def sent(self, seat: int, ply: int, text: str) -> bool:
        """Whether this seat sent that move at that ply."""
        return any(
            (entry.ply, entry.seat, entry.late) == (ply, seat, False)
            and fold_move(entry.move or "") == text
            for entry in (*self.log[ply : ply + 1], *self.held)
        )

    def offer_from(self, seat: int) -> str | None:
        """The kind of the seat's standing offer."""
        return next((kind for kind in ("draw", "takeback") if self.offers.get((kind, seat))), None)

    def explain(self, seat: int, text: str) -> tuple[Refusal | None, str]:
        """The game's word on refused input, and its hint. May raise, and that aborts nothing."""
        assert self.game is not None
        view = decode(self.view(seat))
        return self.game.explain(view, seat, text), self.game.hint(view, seat)

    def play(
        self, seat: int, move: str, *, early: bool = False, late: bool = False
    ) -> list[PlyRecord]:
        """Take a legal move from a seat that owes one. The result is what must be stored."""
        ply = self.due_ply(seat)
        assert ply is not None
        entry = PlyRecord(self.id, ply, seat, move, held=True, late=late)
        self.held += (entry,)
        return [entry] if early or len(self.held) < len(self.to_move) else self.release()

    def release(self) -> list[PlyRecord]:
        """Play the held moves, once every seat that is to move has one."""
        assert self.game is not None
        try:
            state, played = self.state, []
            for held in sorted(self.held, key=lambda entry: entry.ply):
                state, entry = step(self.game, state, held, self.dice(held.ply))
                played.append(entry)
            self._at = self._survey(state)
        except Exception as error:
            self._fail(error)
            return []
        self.held = ()
        self.log += played
        return played

    def dice(self, label: object) -> Dice:
        if self.has_dice:
            return Dice(seeds.dice_key(self.record.seed, self.record.salts), str(label))
        return NO_DICE

    def plies_to_undo(self, seat: int) -> tuple[int, ...]:
        """The seat's latest move, and those after it."""
        moves = standing(self.log)
        own = [index for index, entry in enumerate(moves) if entry.seat == seat]
        return tuple(entry.ply for entry in moves[own[-1] :]) if own else ()

    def take_back(self, seat: int) -> PlyRecord:
        entry = PlyRecord(self.id, len(self.log), seat, None, undoes=self.plies_to_undo(seat))
        self.log.append(entry)
        self._at, self.held = None, ()
        return entry

    def _stored_times(self) -> tuple[int, int] | None:
        times = [entry.clock_ms for entry in self.held or self.log[-1:] if entry.clock_ms]
        return (min(ms[0] for ms in times), min(ms[1] for ms in times)) if times else None

    def _position(self) -> Position:
        if self._at is None:
            try:
                self._at = self._replay()
            except Exception as error:
                return self._fail(error)
        return self._at

    def _replay(self) -> Position:
        record, game = self.record, self.game
        if game is None or not self.has_its_rules:
            raise RulesBroken(f"version {record.version} of {record.game} is not installed")
        state = game.start(own_options(game, record.options), self.dice("start"))
        owed: dict[int, tuple[str, ...]] = {}
        for entry in standing(self.log):
            owed = owed or survey(game, state).legal
            self.moved_at_once |= len(owed) == 2
            if entry.move is None or entry.move not in owed.pop(entry.seat, ()):
                raise RulesBroken(f"the stored move at ply {entry.ply} is not legal")
            state, _ = step(game, state, entry, self.dice(entry.ply))
        return self._survey(state)

    def _survey(self, state: Any) -> Position:
        assert self.game is not None
        position = survey(self.game, state)
        self.moved_at_once |= len(position.legal) == 2
        return position

    def _fail(self, error: Exception) -> Position:
        self.failure = error
        self._at = Position(None, None, {})
        return self._at


def fold_move(text: str) -> str:
    """A move without its letter case and extra spaces."""
    return " ".join(text.casefold().split())
